"""Middleware that notes the version from which a live page starts, and answers idle polls."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from hyboria.live.versions import version_for
from hyboria.live.views import poll_answer

VERSION = "hyboria.live"  # in `request.META`
PERSONAL_PAGES = ("lobby:my_games", "mail:notices")
POLL = re.compile(r"(?:/games/([0-9]{1,9}))?/live/")


class IdlePollMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Says that nothing has changed, before the session and its account are loaded.

        Only a reader who was let in can hold the present version, so that needs no other check.
        """
        poll = POLL.fullmatch(request.path_info) if request.method == "GET" else None
        if poll and re.fullmatch("[0-9]{1,9}", reader := request.GET.get("reader", "")):
            version = version_for(int(reader), int(poll[1]) if poll[1] else None)
            if constant_time_compare(str(version), request.GET.get("seen", "")):
                return poll_answer(changed=[])
        return None


class LiveMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        """Before the view reads anything, so that a change made meanwhile is not missed."""
        route, game_id = request.resolver_match, kwargs.get("game_id")
        for_a_browser = "text/html" in request.headers.get("Accept", "")
        if for_a_browser and route and (game_id or route.view_name in PERSONAL_PAGES):
            request.META[VERSION] = version_for(request.user.pk or 0, game_id)
