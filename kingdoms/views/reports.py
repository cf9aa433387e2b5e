"""A kingdom's reports, and its map. The kingdom is always that of the player's own seat."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.access import seat_or_404
from games.models import Game, Seat
from kingdoms.playback import past_map_context, playback_context
from kingdoms.reporting.page import page_context
from kingdoms.reporting.stored import load_report, report_json, report_text
from kingdoms.storage import NoReport, report_turns, view_of

NO_REPORT = "There is no report of that turn."
private = cache_control(private=True, no_cache=True)


@require_safe
@login_required
@private
def report(request: HttpRequest, game_id: int, turn: int | None = None) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    try:
        report_context = load_report(seat.game, seat.kingdom, turn)
    except NoReport:
        raise Http404(NO_REPORT) from None
    number, turns = report_context.report.turn, report_turns(seat.game, seat.kingdom)
    whole = f"{reverse('kingdoms:report', args=[game_id, number])}?whole"
    context = {
        "seat": seat,
        "game": seat.game,
        **page_context(seat.game, report_context, "" if "whole" in request.GET else whole),
        "number": number,
        "turns": turns,
        "earlier": number - 1 if number - 1 in turns else None,
        "later": number + 1 if number + 1 in turns else None,
        "may_order": number == turns[-1] and not seat.game.is_finished,
        # A game that a vote or its GM has ended has no report of its end.
        "cut_short": seat.game.is_finished and not report_context.view.ending,
        **playback_context(seat, report_context),
    }
    return render(request, "kingdoms/report.html", context)


@require_safe
@login_required
@private
def as_text(request: HttpRequest, game_id: int, turn: int) -> HttpResponse:
    return text_response(seat_or_404(request, game_id), turn)


@require_safe
@login_required
@private
def as_json(request: HttpRequest, game_id: int, turn: int) -> HttpResponse:
    return json_response(seat_or_404(request, game_id), turn)


@require_safe
@login_required
@private
def world_map(request: HttpRequest, game_id: int, turn: int | None = None) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    try:
        report_context = load_report(seat.game, seat.kingdom, turn)
    except NoReport:
        raise Http404(NO_REPORT) from None
    # Today's map shows what the GM has edited since the report.
    view = view_of(seat.game, seat.kingdom) if turn is None else report_context.view
    context = {
        "seat": seat,
        "game": seat.game,
        "past": turn,
        **past_map_context(seat, report_context, view),
    }
    return render(request, "kingdoms/map.html", context)


def text_response(seat: Seat, turn: int) -> HttpResponse:
    return _file(seat, turn, report_text, "txt", "text/plain; charset=utf-8")


def json_response(seat: Seat, turn: int) -> HttpResponse:
    return _file(seat, turn, report_json, "json", "application/json")


def _file(
    seat: Seat,
    turn: int,
    write: Callable[[Game, str, int], str],
    suffix: str,
    content_type: str,
) -> HttpResponse:
    try:
        response = HttpResponse(write(seat.game, seat.kingdom, turn), content_type)
    except NoReport:
        raise Http404(NO_REPORT) from None
    name = f"game-{seat.game_id}-{seat.kingdom.lower()}-turn-{turn}.{suffix}"
    response["Content-Disposition"] = f'inline; filename="{name}"'
    return response
