"""Plays games on the small scenario with numbers at their bounds, and names whatever breaks.

    python -m benchmarks.tunings FIRST_SEED GAMES

Run it after adding a number to the tuning, or widening one in `engine/scenarios/tuning_bounds.py`.
"""

import argparse
import os
import sys
import time
import traceback
from collections import Counter

import django

from engine.world.dice import Dice
from tests.support.odd_tunings import checked, fight_by, odd_numbers, play_by

SHARES = (0.05, 0.2, 0.5, 1.0)  # of the numbers, that are at a bound in one game
TURNS, BATTLES = 12, 12
SLOW = 2.0  # seconds, for one turn


def main(first: int, games: int) -> int:
    failures: Counter[str] = Counter()
    for seed in range(first, first + games):
        tuning = checked(odd_numbers(Dice(seed), SHARES[seed % len(SHARES)]))
        try:
            fight_by(tuning, seed, BATTLES)
            began = time.process_time()
            for game, _ in play_by(tuning, seed, TURNS):
                if (took := time.process_time() - began) > SLOW:
                    print(f"Seed {seed}: turn {game.turn - 1} took {took:.1f} s.", flush=True)
                began = time.process_time()
        except Exception as error:  # noqa: BLE001 (any failure is what is sought)
            last = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{last.filename}:{last.lineno}: {last.line}"
            if not failures[place]:
                print(f"Seed {seed}: {error!r:.300} at {place}", flush=True)
            failures[place] += 1
    print(f"{failures.total()} of {games} games broke.")
    return bool(failures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("first_seed", type=int)
    parser.add_argument("games", type=int)
    given = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    sys.exit(main(given.first_seed, given.games))
