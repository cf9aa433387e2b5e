"""Whether any trick beats the hard rulers, and whether each level beats the one below.

python -m benchmarks.strategies [PART ...] [--seed S] [--pairs N] [--jobs N]
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.strategies.playing import play
from benchmarks.strategies.schedule import PAIRS, PARTS, BenchmarkPlan
from benchmarks.strategies.verdicts import HEADING, Results, rows
from engine.scenarios import HYBORIA, ScenarioError, open_scenario
from engine.simulation.targets import TargetStatus


def _count(given: str) -> int:
    if not given.isdecimal() or int(given) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, not {given!r}")
    return int(given)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.strategies", description="Scripted players against the rulers."
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    add("--seed", default="trial", metavar="S", help="default: trial")
    add("--pairs", type=_count, metavar="N", help=f"default: {PAIRS}; for levels, every kingdom")
    add("--thrones", type=_count, metavar="N", help="scripted in one game; default: a third")
    add("--turns", type=_count, metavar="N", help="default: to the end of each game")
    add("--jobs", type=_count, metavar="N", help="games at once; default: one for each core")
    add("--scenario", default=HYBORIA, metavar="WORLD", help="a world's name or a folder")
    add("--count", action="store_true", help="say how many games it would play, and stop")
    return parser


def _play_all(plan: BenchmarkPlan, jobs: int | None) -> Results:
    matchups, results = plan.matchups(), {}
    with ProcessPoolExecutor(jobs) as pool:
        played = pool.map(partial(play, plan.scenario), matchups)
        for matchup, result in zip(matchups, played, strict=True):
            results[matchup] = result
            print(f"\rPlayed {len(results)} of {len(matchups)}", end="", file=sys.stderr)
    print(file=sys.stderr)
    return results


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    given = parser.parse_args(arguments)
    if unknown := [part for part in given.parts if part not in PARTS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(PARTS)}")
    try:
        scenario = open_scenario(given.scenario)
    except ScenarioError as error:
        parser.error(f"--scenario: {error.faults[0]}")
    plan = BenchmarkPlan(
        scenario, given.parts or PARTS, given.seed, given.pairs, given.turns, given.thrones
    )
    if given.count:
        print(f"{len(plan.matchups())} games")
        return 0
    table = rows(plan, _play_all(plan, given.jobs))
    print(HEADING, *table, sep="\n")
    return int(any(row.verdict is TargetStatus.MISSED for row in table))


if __name__ == "__main__":
    sys.exit(main())
