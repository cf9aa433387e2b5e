"""Every page tells the time in its reader's own zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.time_zones import time_zone_names


class LocalTimeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.user.time_zone if request.user.is_authenticated else None
        # A stored zone may have left the time zone database since it was chosen.
        with timezone.override(zone if zone and zone in time_zone_names() else None):
            return self.get_response(request)
