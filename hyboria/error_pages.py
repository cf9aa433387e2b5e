"""The answer to a request that failed. In an outage it says so, and hands back what was typed."""

import sys
from typing import NamedTuple
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults
from msgspec.structs import asdict

from games.downtime import note_refusal
from games.former_rulers import SeatGone
from games.outages import Outage, outage_behind
from hyboria.api.errors import Problem
from hyboria.lobby.closed_doors import way_into_game
from hyboria.lobby.organiser.views import NotOrganiser

SECONDS_TO_WAIT = 30


class Typed(NamedTuple):
    name: str
    value: str
    is_prose: bool


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_behind(sys.exception()):
        return _unavailable(request, outage)
    return defaults.server_error(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SeatGone):
        context = {"why": str(exception), "game": exception.game}
        return render(request, "lobby/seat_gone.html", context, status=404)
    if isinstance(exception, NotOrganiser):
        return render(request, "organiser/not_yours.html", {"game": exception.game}, status=404)
    return way_into_game(request) or defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it could not save for one that was signed out meanwhile."""
    if outage := outage_behind(exception):
        return _unavailable(request, outage)
    return defaults.bad_request(request, exception)


def _unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    if outage.disk_full or outage.disk_failing:
        note_refusal()
    # The sheet's script shows the header, and keeps what was typed by itself.
    headers = {"Retry-After": str(SECONDS_TO_WAIT), "Hyboria-Outage": quote(outage.summary)}
    if request.path.startswith("/api/"):
        code = "disk-full" if outage.disk_full else "unavailable"
        problem = Problem(code, f"{outage.summary} Try again later.")
        return JsonResponse(asdict(problem), status=503, headers=headers)
    # Drawn without the request, whose user and notices would need the database.
    page = render_to_string("503.html", {"outage": outage, "typed": _typed(request)})
    return HttpResponse(page, status=503, headers=headers | {"Cache-Control": "no-store"})


def _typed(request: HttpRequest) -> list[Typed]:
    """The form as it came, to be sent again. A password or a file is never handed back."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [
        Typed(name, value, is_prose=len(value.split()) > 1)
        for name, values in request.POST.lists()
        for value in values
    ]
