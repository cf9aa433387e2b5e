"""The team's page, and team-mates' reports and marks. Nothing here changes anything."""

from dataclasses import replace

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.access import seat_or_404
from games.teams import mate_or_404, mates_open_to, team_seat_or_404
from hyboria.lobby.game_page import SeatStatus, thrones_of
from kingdoms.playback import playback_context
from kingdoms.reporting.page import page_context
from kingdoms.reporting.stored import load_report
from kingdoms.storage import NoReport, report_turns
from kingdoms.views.playback import steps_response
from kingdoms.views.reports import NO_REPORT, json_response, private, text_response
from orders.table.team_drafts import team_drafts, team_marks

FALLEN = SeatStatus.CONQUERED, SeatStatus.ABDICATED


@require_safe
@login_required
@private
def team(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = team_seat_or_404(request, game_id)
    game, turn = seat.game, seat.game.current_turn()
    drafts = {code: draft.marks() for code, draft in team_drafts(seat, turn).items()}
    mates = [
        (throne, {mark.label: mark.province for mark in drafts.get(throne.realm.code, ())})
        for throne in thrones_of(game, turn, seat.player)
        if throne.team == seat.team and not throne.mine
    ]
    context = {"seat": seat, "game": game, "turn": turn, "mates": mates, "fallen": FALLEN}
    return render(request, "teams/team.html", context)


@require_safe
@login_required
@private
def marks(request: HttpRequest, game_id: int) -> HttpResponse:
    """The war table fetches them, so that a large team adds nothing to the page's weight."""
    found = team_marks(team_seat_or_404(request, game_id))
    return HttpResponse(msgspec.json.encode(found), "application/json")


@require_safe
@login_required
@private
def report(
    request: HttpRequest, game_id: int, kingdom: str, turn: int | None = None
) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    game, mate = seat.game, mate_or_404(seat, kingdom)
    try:
        read = load_report(game, kingdom, turn)
    except NoReport:
        raise Http404(NO_REPORT) from None
    # Names link to nothing: the reader's own dossiers may not know them.
    read = replace(read, writer=replace(read.writer, game_id=None))
    number, turns = read.report.turn, report_turns(game, kingdom)
    whole = f"{reverse('teams:report', args=[game_id, kingdom, number])}?whole"
    context = {
        "seat": seat,
        "game": game,
        "mate": mate,
        "mates": mates_open_to(seat),
        **page_context(game, read, "" if "whole" in request.GET else whole),
        "number": number,
        "turns": turns,
        "earlier": number - 1 if number - 1 in turns else None,
        "later": number + 1 if number + 1 in turns else None,
        **playback_context(mate, read, shown_in="teams"),
    }
    return render(request, "teams/report.html", context)


@require_safe
@login_required
@private
def as_text(request: HttpRequest, game_id: int, kingdom: str, turn: int) -> HttpResponse:
    return text_response(mate_or_404(seat_or_404(request, game_id), kingdom), turn)


@require_safe
@login_required
@private
def as_json(request: HttpRequest, game_id: int, kingdom: str, turn: int) -> HttpResponse:
    return json_response(mate_or_404(seat_or_404(request, game_id), kingdom), turn)


@require_safe
@login_required
@private
def turn_steps(request: HttpRequest, game_id: int, kingdom: str, turn: int) -> HttpResponse:
    mate = mate_or_404(seat_or_404(request, game_id), kingdom)
    return steps_response(mate.game, mate.kingdom, turn)
