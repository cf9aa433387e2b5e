"""The CPU that one order costs, chosen, checked and resolved, against the `diplomacy` package.

python -m pip install diplomacy==1.1.2
python -m benchmarks.peer
"""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import diplomacy

from benchmarks.load.plan import LoadRow
from benchmarks.stopwatch import timed
from engine import Game

TURNS = 25
PHASES = 200  # of one game of Diplomacy, at the most
THEIR_GAMES = 5  # for each of ours, so that each side runs for some seconds
SEEDS = ("peer-1", "peer-2", "peer-3")
MOST = 0.9


def ours(seed: str) -> int:
    game, orders = Game("hyboria", seed), 0
    for _ in range(TURNS):
        sheets = game.sheets()
        orders += sum(len(sheet.orders) for sheet in sheets.values())
        game.resolve(sheets)
    return orders


def theirs(seed: str) -> int:
    """Every legal order is listed, and each unit is given one at random."""
    dice, orders = Random(seed), 0
    for _ in range(THEIR_GAMES):
        game = diplomacy.Game()
        for _ in range(PHASES):
            if game.is_game_done:
                break
            possible = game.get_all_possible_orders()
            for power in game.powers:
                places = (each for each in game.get_orderable_locations(power) if possible[each])
                chosen = [dice.choice(sorted(possible[each])) for each in places]
                game.set_orders(power, chosen)
                orders += len(chosen)
            game.process()
    return orders


def each_order(play: Callable[[], int]) -> float:
    """In milliseconds."""
    counts: list[int] = []
    return 1000 * timed(lambda: counts.append(play())).cpu / counts[0]


def main() -> int:
    diplomacy.Game()  # loads its map
    pairs = [[each_order(partial(side, seed)) for side in (ours, theirs)] for seed in SEEDS]
    times = median(own / peer for own, peer in pairs)
    rows = [
        LoadRow("Hyboria", f"{median(own for own, _ in pairs):.3f} ms"),
        LoadRow("`diplomacy`", f"{median(peer for _, peer in pairs):.3f} ms"),
        LoadRow("Ours against theirs", f"{times:.1f} times", f"{MOST:g} times", times <= MOST),
    ]
    print("| One order | CPU | Target | |\n|---|---|---|---|", *rows, sep="\n")
    return 0 if times <= MOST else 1


if __name__ == "__main__":
    sys.exit(main())
