"""python -m benchmarks.floor [--world W] [--turn N] [--smallest] [--keep FILE] [--verbose]"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.load.parts import make_sample
from benchmarks.load.plan import LoadRow
from benchmarks.sites import hosted_site, in_own_process


def on_postgresql(file: Path, smallest: bool, verbose: bool) -> list[LoadRow]:
    with hosted_site() as site:
        site.adopt()
        from benchmarks.floor.measuring import measure

        return measure(file, smallest, verbose)


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks.floor", description="Pages and turns, in floors.")
    parser.add_argument("--world", default="hyboria")
    parser.add_argument("--turn", type=int, default=20, help="at which the timing begins")
    parser.add_argument("--seed", default="floor")
    parser.add_argument("--smallest", action="store_true", help="kingdom, and not the largest")
    parser.add_argument("--keep", type=Path, help="a file in which the sample game is kept")
    parser.add_argument("--verbose", action="store_true", help="list every page")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        game = (given.keep or Path(folder, "sample.hyboria")).resolve()
        if not game.exists():
            in_own_process(make_sample, game, given.turn, given.world, given.seed)
        rows = on_postgresql(game, given.smallest, given.verbose)
    print("| Work | Floors | Target | |\n|---|---|---|---|", *rows, sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
