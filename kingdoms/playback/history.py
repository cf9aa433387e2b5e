"""Who held each province after each turn of a game, which all the world knows."""

from collections.abc import Iterator

from msgspec import Struct

from battles.narration.wording import capital
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode, ProvinceId
from games.models import Game
from kingdoms.narration import when
from kingdoms.reporting.running_index import running_index
from kingdoms.storage import scenario_of
from kingdoms.storage.archive import PartialReport

Ownership = dict[ProvinceId, KingdomCode]


class TurnOfHistory(Struct, frozen=True):
    date: str  # "Spring 1204"
    owners: Ownership  # those that changed; at the start, all. Maps colour no seazone


def history_of(game: Game) -> list[TurnOfHistory]:
    """From the start, which is turn 0. Each report is read once, and not at every request."""
    scenario = scenario_of(game)
    homes = {province: land.home for province, land in scenario.lands.items() if not land.sea}

    def add(history: list[TurnOfHistory], report: PartialReport) -> None:
        before = {key: owner for turn in history for key, owner in turn.owners.items()}
        after = {key: report.view.conquered.get(key, home) for key, home in homes.items()}
        changed = {key: owner for key, owner in after.items() if before.get(key) != owner}
        date = capital(when(report.played)) if report.played else str(report.view.today.year)
        history.append(TurnOfHistory(date, changed))

    # Every kingdom's View has the same owners and dates, so one index serves all readers.
    return running_index("history", game, scenario.recommended, list, add)


def names_in(scenario: Scenario, history: list[TurnOfHistory]) -> dict[KingdomCode, str]:
    return {code: scenario.power(code).name for turn in history for code in turn.owners.values()}


def owners_by_turn(history: list[TurnOfHistory]) -> Iterator[Ownership]:
    owners: Ownership = {}
    for turn in history:
        owners = owners | turn.owners
        yield owners
