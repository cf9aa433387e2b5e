"""A game's record pages: its seed's hash while it runs, and all its secrets once it is over."""

import shlex
from collections.abc import Iterable
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Act, Game, Seat
from games.motions import MotionKind
from games.votes.models import VoteState
from hyboria.archive import hall
from hyboria.archive.access import finished_or_404, started_games
from hyboria.archive.reigns import thrones_of
from hyboria.archive.true_world import land_held, troops_of, true_overlay, world_after
from kingdoms.atlas import Overlay
from kingdoms.playback import playback_context
from kingdoms.playback.time_lapse import LARGEST, lapse_context
from kingdoms.reporting.maps import map_round, whole_map
from kingdoms.reporting.page import page_context
from kingdoms.reporting.stored import load_report
from kingdoms.storage import scenario_of
from kingdoms.views.playback import steps_response


@require_safe
def record(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(started_games(request).select_related("setting"), pk=game_id)
    acts = game.acts.filter(kind__in=Act.INTERVENTIONS).order_by("id")
    if not game.is_finished:
        seat = game.seats.filter(player=request.user.pk or 0).first()
        context = {"game": game, "seat": seat, "acts": acts.values("turn", "text")}
        return render(request, "archive/sealed.html", context)
    hall.record_results()
    scenario, frame = scenario_of(game), _frame(game)
    thrones, ranks = thrones_of(game), hall.ranks_in(game)
    world = world_after(game, game.chronicles.count())
    overlay = true_overlay(world, scenario, None)
    outcome = {
        "scenario": scenario,
        "division": hall.division_of(game),
        "quoted_seed": shlex.quote(game.published_seed),
        "ending": world.ending,
        "by_vote": world.ending is None and _was_ended_by_vote(game),
        "acts": acts.values("turn", "text", "secret"),
        "standings": [
            (placing, thrones[placing["kingdom"]], ranks.get(placing["kingdom"]))
            for placing in game.standings
        ],
        "map": map_round(
            game,
            (),
            Overlay(
                owners=overlay.owners,
                capitals=overlay.capitals,
                overlords=overlay.overlords,
                turn=overlay.turn,
                buildings=overlay.buildings,
            ),
        ),
    }
    return render(request, "archive/record.html", frame | outcome)


@require_safe
def true_map(request: HttpRequest, game_id: int, turn: int) -> HttpResponse:
    game = finished_or_404(request, game_id)
    frame, scenario = _frame(game, turn), scenario_of(game)
    world = world_after(game, turn)
    before = world_after(game, turn - 1) if turn else None
    land, land_before = land_held(world, scenario), land_held(before or world, scenario)
    powers = [
        {
            "realm": realm,
            "land": land[code],
            "gain": land[code] - land_before[code],
            "troops": troops_of(world, code),
            "treasury": world.kingdoms[code].treasury,
            "allies": [scenario.realms[ally].name for ally in world.kingdoms[code].allies],
            "overlord": scenario.realms[world.overlords[code]] if code in world.fealties else None,
        }
        for code, realm in sorted(scenario.realms.items(), key=lambda item: -land[item[0]])
        if realm.playable
    ]
    context = {
        "date": world.calendar.date(turn or 1),
        "powers": powers,
        "has_vassals": scenario.tuning.rules.vassals,
        "map": whole_map(game, true_overlay(world, scenario, before)),
    }
    return render(request, "archive/map.html", frame | context)


@require_safe
def report(request: HttpRequest, game_id: int, code: str, turn: int) -> HttpResponse:
    game = finished_or_404(request, game_id)
    frame, seats = _frame(game, turn), list(game.seats.all())
    seat = _seat_of(seats, code)
    report_context = load_report(game, code, turn)
    # Names link to nothing: a dossier belongs to the player who holds the seat.
    report_context = replace(report_context, writer=replace(report_context.writer, game_id=None))
    context = {
        "code": code,
        "seats": seats,
        **page_context(game, report_context),
        **playback_context(seat, report_context, shown_in="archive"),
    }
    return render(request, "archive/report.html", frame | context)


@require_safe
def steps(request: HttpRequest, game_id: int, code: str, turn: int) -> HttpResponse:
    game = finished_or_404(request, game_id)
    return steps_response(game, _seat_of(game.seats.all(), code).kingdom, turn)


@require_safe
def time_lapse(request: HttpRequest, game_id: int) -> HttpResponse:
    game = finished_or_404(request, game_id)
    own = game.seats.filter(player=request.user.pk or 0).values_list("kingdom", flat=True).first()
    context = lapse_context(game) | {
        "own": own,
        "standings": [
            each for each in game.standings if each["place"] <= LARGEST or each["kingdom"] == own
        ],
    }
    return render(request, "archive/time_lapse.html", _frame(game) | context)


def _seat_of(seats: Iterable[Seat], code: str) -> Seat:
    for seat in seats:
        if seat.kingdom == code:
            return seat
    raise Http404("No such kingdom could be played in this game.")


def _frame(game: Game, turn: int = 0) -> dict[str, object]:
    """What every page of the record needs to lead to the others."""
    last = game.chronicles.count()
    if turn > last:
        raise Http404("The game did not last so long.")
    return {
        "game": game,
        "winner": game.standings[0],
        "number": turn,
        "last": last,
        "turns": range(last + 1),
    }


def _was_ended_by_vote(game: Game) -> bool:
    return game.votes.filter(kind=MotionKind.END, state=VoteState.CARRIED).exists()
