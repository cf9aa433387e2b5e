"""The site under load, as a Markdown table.

python -m benchmarks.load [rush] [rush-embedded] [due] [growth] [length]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.load.parts import PARTS, make_sample
from benchmarks.load.plan import Plan
from benchmarks.sites import in_own_process


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("benchmarks.load", description="The site under load.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    for name, default, meaning in (
        ("--turn", 20, "the sample game is played to the first war season from this turn on"),
        ("--seconds", 60, "how long before the deadline the rush begins"),
        ("--games", 1000, "how many games are due at once"),
        ("--copies", 50, "of the small site, before it is made ten times the size"),
    ):
        parser.add_argument(
            name, type=count, default=default, help=f"{meaning}; default: {default}"
        )
    parser.add_argument("--keep", type=Path, help="a file in which the sample game is kept")
    parser.add_argument("--verbose", action="store_true", help="add a row for each kind of page")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(PARTS)}")
    return arguments


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main() -> int:
    asked, met = read_arguments(), True
    parts = asked.parts or list(PARTS)
    with tempfile.TemporaryDirectory() as folder:
        game = asked.keep or Path(folder, "sample.hyboria")
        plan = Plan(game.resolve(), asked.seconds, asked.games, asked.copies, asked.verbose)
        if set(parts) - {"growth", "length"} and not game.exists():
            in_own_process(make_sample, plan.game, asked.turn)
        print("| Measure | Figure | Target | |\n|---|---|---|---|", flush=True)
        for part in parts:
            rows = in_own_process(PARTS[part], plan)
            print(*rows, sep="\n", flush=True)
            met &= all(row.met for row in rows)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
