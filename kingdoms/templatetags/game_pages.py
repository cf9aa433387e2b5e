"""What the pages of a game share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django import template
from django.template.context import Context
from django.urls import reverse

from engine.view.standing import Milestone
from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId
from games.models import Game, Seat, Turn
from kingdoms.models import Guide
from kingdoms.narration import when
from kingdoms.page_cache import cached
from kingdoms.reporting.graphs import Graph, graphs_of
from kingdoms.reporting.guide import GuideStage, Progress, lesson_for
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.storage import can_take_back, scenario_of, tuning_of, view_of
from kingdoms.storage.archive import partial_reports_of

register = template.Library()


@dataclass(frozen=True)
class Clock:
    turn: Turn
    date: str


@register.simple_tag(takes_context=True)
def game_clock(context: Context) -> Clock:
    """The open turn of the context's `seat`, and its date."""
    seat: Seat = context["seat"]
    turn = seat.game.current_turn()

    def date() -> str:
        report = next(partial_reports_of(seat.game, seat.kingdom, [turn.number - 1]), None)
        return when(report.view.today) if report else ""

    # A turn has one date for every kingdom, and one that is taken back is opened anew.
    return Clock(turn, cached("date", (seat.game_id, turn.number, turn.opened_at), date))


@register.inclusion_tag("kingdoms/guide.html")
def guide(
    seat: Seat, sheet: Progress | None = None, *, at_table: bool = False
) -> dict[str, object]:
    """The next step to a first conquest, if the seat's player is being guided."""
    if not (seat.game.solo and Guide.objects.filter(seat=seat).exists()):
        return {}
    scenario, view = scenario_of(seat.game), view_of(seat.game, seat.kingdom)
    lesson, writer = lesson_for(view, scenario), ProseWriter(scenario, view.kingdom, seat.game_id)
    return {
        "seat": seat,
        "on_sheet": sheet,
        "at_table": at_table,
        "lesson": lesson,
        "stages": list(GuideStage),
        "turn": view.today.turn,
        "place": lesson and lesson.province and writer.province(lesson.province),
        "proposed": sheet and writer.provinces(sheet.proposed),
        "declared": sheet and writer.provinces(sheet.declared),
        "defending": writer.provinces(p for p, b in view.wars.battles.items() if not b.attacking),
        "main_castle": _is_a_main_castle(scenario, lesson.province if lesson else None),
        "has_vassals": scenario.tuning.rules.vassals,
        "offered": bool(view.dealings.waiting),
        "least": tuning_of(seat.game).war.invasion_least,
    }


def _is_a_main_castle(scenario: Scenario, province: ProvinceId | None) -> bool:
    capitals = {realm.capital for realm in scenario.realms.values()}
    return scenario.tuning.rules.vassals and province in capitals


@register.filter
def may_take_back(game: Game, number: int) -> bool:
    """Whether its player can take back the turn before this one, which is open."""
    return game.solo and can_take_back(game, number)


@register.filter
@lru_cache(maxsize=4096)  # a report links to every other, and reversing a URL is slow
def report_address(game_id: int, turn: int) -> str:
    return reverse("kingdoms:report", args=[game_id, turn])


@register.filter
def graphs(history: Sequence[Milestone], score: str) -> list[Graph]:
    return graphs_of(history, score)
