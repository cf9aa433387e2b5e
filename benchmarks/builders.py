"""Whether a ruler who never builds does worse than one who does.

python -m benchmarks.builders [--scenario WORLD] [--games N] [--seed S] [--turns N]

Each seed is played by hard rulers, and then once for each of two halves of the kingdoms, who are
kept from building. So every kingdom is compared with itself in the same world.
"""

import argparse
from collections.abc import Collection, Sequence
from math import sqrt
from statistics import fmean, stdev

from benchmarks.strategies.script import Tactic, any_of, write_sheet
from engine import Game
from engine.optional.building.works import Build
from engine.rulers.levels import Level
from engine.scenarios import open_scenario
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode

NEVER_BUILD = Tactic(overrules=any_of(Build))


def ratings(
    scenario: Scenario, seed: str, idle: Collection[KingdomCode], turns: int | None
) -> dict[str, int]:
    game = Game(scenario, seed, level=Level.HARD, tuning=scenario.tuning.with_building())
    while not game.over and (turns is None or game.turn <= turns):
        orders = {code: write_sheet(game.context(code), [NEVER_BUILD]).orders for code in idle}
        game.resolve(game.sheets(orders))
    return dict(game.standings())


def losses(scenario: Scenario, seed: str, turns: int | None = None) -> list[int]:
    """The points of rating that each playable kingdom loses by never building."""
    codes = sorted(code for code, realm in scenario.realms.items() if realm.playable)
    usual, lost = ratings(scenario, seed, (), turns), []
    for idle in (codes[::2], codes[1::2]):
        without = ratings(scenario, seed, idle, turns)
        lost += [usual[code] - without[code] for code in idle]
    return lost


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="What a ruler loses by never building.")
    parser.add_argument("--scenario", default="moros", metavar="WORLD", help="default: moros")
    parser.add_argument("--games", type=int, default=10, help="seeds, of three games each")
    parser.add_argument("--seed", default="builders", metavar="S")
    parser.add_argument("--turns", type=int, metavar="N", help="default: to the end of each game")
    given = parser.parse_args(arguments)
    if given.games < 2:
        parser.error("--games: give 2 or more, or the error cannot be reckoned")
    scenario = open_scenario(given.scenario)
    seeds = [losses(scenario, f"{given.seed}-{n}", given.turns) for n in range(given.games)]
    # The kingdoms of one seed share their luck, so the error is taken between seeds.
    means, cases = [fmean(each) for each in seeds], [lost for each in seeds for lost in each]
    error = stdev(means) / sqrt(len(means))
    print(f"Never building costs {fmean(means):.1f} ± {error:.1f} points of rating.")
    print(f"It did worse in {sum(lost > 0 for lost in cases)} of {len(cases)} cases.")
    return int(fmean(means) <= 2 * error)


if __name__ == "__main__":
    raise SystemExit(main())
