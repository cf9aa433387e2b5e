"""Middleware that notes the version from which a live page starts."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from hyboria.live.versions import version_for

VERSION = "hyboria.live"  # in `request.META`
PERSONAL_PAGES = ("lobby:my_games", "mail:notices")


class LiveMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        """Before the view reads anything, so that a change made meanwhile is not missed."""
        route, game_id = request.resolver_match, kwargs.get("game_id")
        for_a_browser = "text/html" in request.headers.get("Accept", "")
        if for_a_browser and route and (game_id or route.view_name in PERSONAL_PAGES):
            request.META[VERSION] = version_for(request.user.pk or 0, game_id)
