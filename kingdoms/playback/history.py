"""Who held each province after each turn of a game, which all the world knows."""

from collections.abc import Iterator

from msgspec import Struct

from battles.narration.wording import capital
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode, ProvinceId
from games.models import Game
from kingdoms.atlas import Overlay
from kingdoms.atlas.colours import colour_kingdoms
from kingdoms.narration import when
from kingdoms.reporting.overlord_hues import hues_after
from kingdoms.reporting.running_index import running_index
from kingdoms.storage import NoReport, scenario_of, view_after
from kingdoms.storage.archive import PartialReport

Ownership = dict[ProvinceId, KingdomCode]


class TurnOfHistory(Struct, frozen=True, omit_defaults=True):
    date: str  # "Spring 1204"
    owners: Ownership  # those that changed; at the start, all. Maps colour no seazone
    colours: dict[KingdomCode, int]  # likewise: a conquest may set a kingdom beside its twin
    overlords: dict[KingdomCode, KingdomCode] = {}  # every vassal's, changed or not


def history_of(game: Game) -> list[TurnOfHistory]:
    """From the start, which is turn 0. Each report is read once, and not at every request."""
    scenario = scenario_of(game)
    homes = {province: land.home for province, land in scenario.lands.items() if not land.sea}

    def add(history: list[TurnOfHistory], report: PartialReport) -> None:
        before = {key: owner for turn in history for key, owner in turn.owners.items()}
        after = {key: report.view.conquered.get(key, home) for key, home in homes.items()}
        changed = {key: owner for key, owner in after.items() if before.get(key) != owner}
        date = capital(when(report.played)) if report.played else str(report.view.today.year)
        worn = {code: colour for turn in history for code, colour in turn.colours.items()}
        owners = Overlay(owners=report.view.conquered).all_owners(scenario)
        hues = hues_after(game, len(history)) if report.view.overlords else {}
        colours = colour_kingdoms(scenario, owners, report.view.overlords, hues)
        fresh = {code: colour for code, colour in colours.items() if worn.get(code) != colour}
        history.append(TurnOfHistory(date, changed, fresh, report.view.overlords))

    # Every kingdom's View has the same owners and dates, so one index serves all readers.
    return running_index("history", game, scenario.recommended, list, add)


def public_overlay(game: Game, turn: int) -> Overlay:
    """What every View has alike after a turn. Raises `NoReport`."""
    kingdom = scenario_of(game).recommended
    if (view := view_after(game, kingdom, turn)) is None:
        raise NoReport(kingdom, turn)
    return Overlay(
        owners=view.conquered,
        capitals=view.capitals,
        overlords=view.overlords,
        turn=turn,
        castles=view.castles,
        buildings=view.buildings,
        dragon=view.dragon.seen_in,
    )


def names_in(scenario: Scenario, history: list[TurnOfHistory]) -> dict[KingdomCode, str]:
    return {code: scenario.power(code).name for turn in history for code in turn.owners.values()}


def owners_by_turn(history: list[TurnOfHistory]) -> Iterator[Ownership]:
    owners: Ownership = {}
    for turn in history:
        owners = owners | turn.owners
        yield owners
