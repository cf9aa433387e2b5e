"""Whether generated worlds are fair and quickly made, as a Markdown table.

python -m benchmarks.worlds [--worlds 120] [--players 6] [--seed 1] [--level normal] [--peoples]
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import fsum
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.load.plan import LoadRow
from benchmarks.stopwatch import timed
from engine.realm.economy.yields import base_wealth, caravan_wealth
from engine.rulers.levels import Level
from engine.scenarios import load_scenario
from engine.scenarios.files import write_folder
from engine.scenarios.making import make_world
from engine.simulation.record import GameStatistics
from engine.world.scenario import Land, Scenario
from engine.world.terms import KingdomCode, Terrain
from turns.simulating import Batch

MOST_WINS = 30  # percent, for one rank
SECONDS = {8: 5, 36: 20}  # to make a world for so many players
TIMED_WORLDS = 10


class WorldTrial(NamedTuple):
    scenario: Scenario
    game: GameStatistics


def _home(world: Scenario, code: KingdomCode) -> list[Land]:
    return [world.lands[each] for each in world.homelands[code]]


def _beside(world: Scenario, code: KingdomCode, *, sea: bool = False) -> list[Land]:
    numbers = {each for land in _home(world, code) for each in land.neighbours}
    lands = (world.lands[each] for each in numbers)
    return [land for land in lands if land.home != code and land.sea == sea]


def _income(world: Scenario, lands: list[Land]) -> float:
    sources = (base_wealth, caravan_wealth)
    return fsum(source(world, world.tuning, land.id) for land in lands for source in sources)


def _powers(world: Scenario, code: KingdomCode) -> set[KingdomCode]:
    return {land.home for land in _beside(world, code)} & world.realms.keys()


MEASURES: dict[str, Callable[[Scenario, KingdomCode], float]] = {
    "land": lambda world, code: len(_home(world, code)),
    "wealth": lambda world, code: _income(world, _home(world, code)),
    "neighbouring kingdoms": lambda world, code: len(_powers(world, code)),
    "neighbouring players": lambda world, code: sum(
        world.realms[each].playable for each in _powers(world, code)
    ),
    "neighbouring provinces": lambda world, code: len(_beside(world, code)),
    "the wealth of those": lambda world, code: _income(world, _beside(world, code)),
    "seazones in reach": lambda world, code: len(_beside(world, code, sea=True)),
    "hills and mountains": lambda world, code: sum(
        land.terrains.get(kind, 0)
        for land in _home(world, code)
        for kind in (Terrain.HILLS, Terrain.MOUNTAINS)
    ),
}


def try_world(players: int, level: Level, seed: int) -> WorldTrial:
    with tempfile.TemporaryDirectory() as folder:
        write_folder(Path(folder), make_world(players, str(seed)))
        scenario = load_scenario(Path(folder))
    batch = Batch(scenario, scenario.tuning, [seed], level=level)
    return WorldTrial(scenario, batch.play(0, lambda turn: None))


def wins_by_rank(
    trials: list[WorldTrial], measure: Callable[[Scenario, KingdomCode], float]
) -> list[float]:
    """Percentages, from the greatest start down. Starts that tie share the win."""
    wins = [0.0] * len(trials[0].game.kingdoms)
    for world, game in trials:
        ladder = sorted((measure(world, code) for code in game.kingdoms), reverse=True)
        winners = measure(world, game.winner) if game.winner else None
        for rank, figure in enumerate(ladder):
            if figure == winners:
                wins[rank] += 100 / ladder.count(figure) / len(trials)
    return wins


def fairness(trials: list[WorldTrial]) -> Iterator[LoadRow]:
    games = [trial.game for trial in trials]
    refused, won = sum(e.refused_orders for e in games), sum(bool(e.winner) for e in games)
    orders = sum(each.orders for each in games)
    yield LoadRow("Orders refused", f"{refused} of {orders:,}", "none", not refused)
    yield LoadRow("Games with a winner", f"{won} of {len(games)}", "all", won == len(games))
    for name, measure in MEASURES.items():
        wins = wins_by_rank(trials, measure)
        figure = " / ".join(f"{share:.0f}" for share in wins) + "%"
        yield LoadRow(f"Wins by {name}", figure, f"{MOST_WINS}%", max(wins) <= MOST_WINS)
    results = [result for game in games for result in game.kingdoms.values()]
    winners = [game.kingdoms[game.winner] for game in games if game.winner]
    yield LoadRow("Mean length", f"{fmean(game.turns for game in games):.0f} turns")
    for who, group in (("A player", results), ("A winner", winners)):
        rating, land = median(e.rating for e in group), median(e.provinces for e in group)
        yield LoadRow(f"{who}'s median rating and provinces", f"{rating:.0f} and {land:.0f}")
    empires = 100 * fmean(each.was_empire for each in results)
    yield LoadRow("Players who were ever an empire", f"{empires:.0f}%")


def by_people(trials: list[WorldTrial]) -> Iterator[LoadRow]:
    ratings: dict[str, list[int]] = {}
    wins = Counter(world.realms[game.winner].name for world, game in trials if game.winner)
    for world, game in trials:
        for code, result in game.kingdoms.items():
            ratings.setdefault(world.realms[code].name, []).append(result.rating)
    for name, its in sorted(ratings.items(), key=lambda each: -fmean(each[1])):
        yield LoadRow(name, f"rated {fmean(its):.0f}, and won {wins[name]} of {len(its)}")


def speed(first_seed: int) -> Iterator[LoadRow]:
    for players, most in SECONDS.items():
        seeds = map(str, range(first_seed, first_seed + TIMED_WORLDS))
        took = [timed(partial(make_world, players, seed)).cpu for seed in seeds]
        figure = f"{median(took):.1f} / {max(took):.1f} s"
        measure = f"Making one for {players}: median / slowest"
        yield LoadRow(measure, figure, f"{most} s", max(took) <= most)


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks.worlds", description="Generated worlds.")
    parser.add_argument("--worlds", type=int, default=120, help="one game is played in each")
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1, help="of the first world")
    parser.add_argument("--level", type=Level.named, default=Level.NORMAL)
    parser.add_argument("--peoples", action="store_true", help="add a row for each people")
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        seeds = range(given.seed, given.seed + given.worlds)
        trials = list(pool.map(partial(try_world, given.players, given.level), seeds))
    rows = [*fairness(trials), *speed(given.seed), *(by_people(trials) if given.peoples else ())]
    print("| Measure | Figure | Target | |\n|---|---|---|---|", *rows, sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
