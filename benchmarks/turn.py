"""What a turn costs, as a Markdown table. docs/performance.md explains each row.

python -m benchmarks.turn [rules] [scaling] [sqlite] [postgresql] [--level easy|normal|hard]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from benchmarks.stopwatch import Time, mean, middling, timed
from benchmarks.stored_game import LENGTH, SEED, Costs
from benchmarks.tiling import tile
from engine import Game
from engine.rulers.levels import Level
from engine.scenarios import default_scenario
from engine.world.calendar import draw_calendar
from engine.world.dice import Dice
from engine.world.scenario import Scenario
from engine.world.tuning import Tuning
from turns.simulating import Batch

TUNING = replace(Tuning(), calendar=replace(Tuning().calendar, ice_age=(LENGTH, LENGTH)))
EARLY, MIDDLE, LATE = range(3, 8), range(20, 27), range(LENGTH - 4, LENGTH + 1)
COPIES = 10  # of the world
MOST_QUERIES = 100  # a query for each kingdom, province, army or character would pass it
MEGABYTE = 1_000_000


class CostRow(NamedTuple):
    work: str
    cpu: str
    wall: str = ""
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = "" if not self.target else "met" if self.met else "**missed**"
        return f"| {self.work} | {self.cpu} | {self.wall} | {self.target} | {verdict} |"


def seconds(work: str, took: Time, most: float) -> CostRow:
    return CostRow(
        work, f"{took.cpu:.2f} s", f"{took.wall:.2f} s", f"{most:g} s", took.wall <= most
    )


def ratio(work: str, times: Time, most: int) -> CostRow:
    cpu, wall = times
    return CostRow(work, f"{cpu:.1f} times", f"{wall:.1f} times", f"{most} times", cpu <= most)


def size(work: str, used: int, most: int) -> CostRow:
    return CostRow(work, f"{used / MEGABYTE:.0f} MB", "", f"{most} MB", used <= most * MEGABYTE)


def queries(work: str, made: int) -> CostRow:
    return CostRow(work, str(made), "", str(MOST_QUERIES), made <= MOST_QUERIES)


def war_seasons(turns: range) -> list[int]:
    calendar = draw_calendar(Dice(SEED, "calendar"), TUNING.calendar, 0)
    return [turn for turn in turns if not calendar.date(turn).peace]


def during(turns: range, times: Mapping[int, Time]) -> Time:
    return middling(times[turn] for turn in war_seasons(turns))


@dataclass
class TimedGame:
    """By turn: the rules' time, without the computer rulers', and the orders given."""

    times: dict[int, Time]
    orders: dict[int, int]


def play(scenario: Scenario, turns: int, level: Level) -> TimedGame:
    run, game = TimedGame({}, {}), Game(scenario, SEED, level=level, tuning=TUNING)
    for turn in range(1, turns + 1):
        sheets = game.sheets()
        run.times[turn] = timed(partial(game.resolve, sheets))
        run.orders[turn] = sum(len(sheet.orders) for sheet in sheets.values())
    return run


def rules(level: Level) -> Iterator[CostRow]:
    scenario = default_scenario()
    run = play(scenario, MIDDLE[-1], level)
    took, orders = (
        during(MIDDLE, run.times),
        median(map(run.orders.__getitem__, war_seasons(MIDDLE))),
    )
    yield seconds(f"The rules alone, for {orders:.0f} orders", took, 0.3)
    each = [f"{1000 * part / orders:.2f} ms" for part in took]
    yield CostRow("The rules, for each order", each[0], each[1])
    game = partial(Batch(scenario, TUNING, [SEED], level=level).play, 0, lambda turn: None)
    yield seconds(f"A game of {LENGTH} turns in `simulate`", timed(game), 45)


def scaling(level: Level) -> Iterator[CostRow]:
    """Ten copies of the world played as one, against the mean of the same ten played singly."""
    scenario, copies, half = default_scenario(), range(COPIES), COPIES // 2
    singles = [tile(scenario, [copy]) for copy in copies]
    # The large world goes in the middle, so that a drift in the machine's speed cancels out.
    before = [in_mid_game(each, level) for each in singles[:half]]
    large = in_mid_game(tile(scenario, copies), level)
    after = [in_mid_game(each, level) for each in singles[half:]]
    yield ratio("The rules in a world ten times the size", large.over(mean([*before, *after])), 12)


def in_mid_game(scenario: Scenario, level: Level) -> Time:
    return during(MIDDLE, play(scenario, MIDDLE[-1], level).times)


def stored(database_url: str, turns: int, level: Level) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        ours = {key: value for key, value in os.environ.items() if not key.endswith("_URL")}
        settings = ours | {"HYBORIA_DATA": folder, "DATABASE_URL": database_url}
        command = [sys.executable, "-m", "benchmarks.stored_game", str(turns), level]
        done = subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True)
    return msgspec.json.decode(done.stdout, type=Costs)


def whole_turn(database: str, costs: Costs) -> Iterator[CostRow]:
    yield seconds(f"A whole turn on {database}", during(MIDDLE, costs.times), 2)
    most = max(costs.queries[turn] for turn in war_seasons(MIDDLE))
    yield queries("Its queries", most)
    yield queries("The queries when 36 players all miss a turn", costs.queries_with_players)


def sqlite(level: Level) -> Iterator[CostRow]:
    costs = stored("", LENGTH, level)
    yield from whole_turn("SQLite", costs)
    late, early = during(LATE, costs.times), during(EARLY, costs.times)
    yield ratio(f"A whole turn {LENGTH} against turn 5", late.over(early), 2)
    yield size("A worker's memory, at its peak", costs.peak_memory, 250)
    yield size("A finished game's storage", costs.storage, 50)


def postgresql(level: Level) -> Iterator[CostRow]:
    from tests.support.services import private_postgres  # only this part needs pytest

    with private_postgres() as server:
        yield from whole_turn("PostgreSQL", stored(server.url, MIDDLE[-1], level))


PARTS: dict[str, Callable[[Level], Iterator[CostRow]]] = {
    part.__name__: part for part in (rules, scaling, sqlite, postgresql)
}


def main() -> int:
    parser = argparse.ArgumentParser(description="What a turn costs.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    given = parser.parse_args()
    parts, met = given.parts or list(PARTS), True
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(PARTS)}")
    print("| Work | CPU, or amount | Wall | At most | |\n|---|---|---|---|---|")
    for part in parts:
        for row in PARTS[part](given.level):
            print(row, flush=True)
            met &= row.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
