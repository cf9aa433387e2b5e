"""What the slider under a map fetches: every turn's owners, and one turn's steps and labels."""

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.access import games_visible_to, seat_or_404
from games.models import Game
from kingdoms.playback.history import history_of, names_in, public_overlay
from kingdoms.playback.steps import turn_on_map
from kingdoms.reporting.maps import labels_json
from kingdoms.reporting.stored import load_report
from kingdoms.storage import NoReport, scenario_of
from kingdoms.views.reports import NO_REPORT, private


@require_safe
@private
def history(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _begun_or_404(request, game_id)
    turns = history_of(game)
    return _json({"turns": turns, "names": names_in(scenario_of(game), turns)})


@require_safe
@private
def turn_labels(request: HttpRequest, game_id: int, turn: int) -> HttpResponse:
    game = _begun_or_404(request, game_id)
    try:
        return HttpResponse(labels_json(game, public_overlay(game, turn)), "application/json")
    except NoReport:
        raise Http404(NO_REPORT) from None


@require_safe
@login_required
@private
def turn_steps(request: HttpRequest, game_id: int, turn: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    return steps_response(seat.game, seat.kingdom, turn)


def steps_response(game: Game, kingdom: str, turn: int) -> HttpResponse:
    try:
        return _json(turn_on_map(load_report(game, kingdom, turn)))
    except NoReport:
        raise Http404(NO_REPORT) from None


def _begun_or_404(request: HttpRequest, game_id: int) -> Game:
    """Like the chronicle, the borders are open to whoever may open the game's page."""
    begun = games_visible_to(request).exclude(status=Game.Status.FORMING)
    return get_object_or_404(begun.select_related("setting"), pk=game_id)


def _json(value: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), "application/json")
