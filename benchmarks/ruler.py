"""How fast and how well the computer rules.

python -m benchmarks.ruler speed [--level easy|normal|hard]
python -m benchmarks.ruler strength [--seeds N] [--together N] [--against idle|chance]

For strength, each seed is played once with the computer on every throne, and again with some of the
player kingdoms idle, or giving legal orders by chance. Each such kingdom makes one pair of ratings.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from engine import Game
from engine.rulers.levels import Level
from engine.scenarios import HYBORIA, load_scenario, scenario_folder
from engine.world.dice import Dice
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from tests.support.players import WEAK_PLAYERS, final_ratings

TARGET_SECONDS = 0.3
WHOLE_TURN_SECONDS = 2
TARGET_SHARE = 0.9


class RulerMatch(NamedTuple):
    seed: str
    weak_player: str = ""
    kingdoms: tuple[KingdomCode, ...] = ()


def speed(scenario: Scenario, turns: int | None, level: Level) -> bool:
    """CPU time, so that other work on the machine does not count."""
    game, ruling, whole = Game(scenario, "speed", level=level), list[float](), list[float]()
    while not game.over and (turns is None or game.turn <= turns):
        began = time.process_time()
        sheets = game.sheets()
        ruling.append(time.process_time() - began)
        game.resolve(sheets)
        whole.append(time.process_time() - began)
    # Hard rulers may think for longer, and are held only to the target for a whole turn.
    target = "" if level is Level.HARD else f"; the target is {TARGET_SECONDS} s"
    print(
        f"{len(scenario.realms)} {level} rulers over {len(ruling)} turns: "
        f"{fmean(ruling):.2f} s a turn, {max(ruling):.2f} s at worst{target}"
    )
    print(
        f"With the rules: {fmean(whole):.2f} s a turn, {max(whole):.2f} s at worst; "
        f"the target for the worst is {WHOLE_TURN_SECONDS} s"
    )
    quick = level is Level.HARD or fmean(ruling) <= TARGET_SECONDS
    return quick and max(whole) <= WHOLE_TURN_SECONDS


def play(
    scenario: Scenario, turns: int | None, level: Level, game: RulerMatch
) -> dict[KingdomCode, int]:
    players = (
        dict.fromkeys(game.kingdoms, WEAK_PLAYERS[game.weak_player]) if game.weak_player else {}
    )
    return final_ratings(Game(scenario, game.seed, level=level), players, turns)


def games_of(scenario: Scenario, seed: str, together: int, against: list[str]) -> list[RulerMatch]:
    playable = Dice(seed).shuffled(code for code, each in scenario.realms.items() if each.playable)
    groups = [tuple(playable[n : n + together]) for n in range(0, len(playable), together)]
    return [
        RulerMatch(seed),
        *(RulerMatch(seed, name, group) for group in groups for name in against),
    ]


def strength(scenario: Scenario, given: argparse.Namespace) -> bool:
    seeds = [f"{given.seed}-{number}" for number in range(given.seeds)]
    against = given.against or list(WEAK_PLAYERS)
    games = [game for seed in seeds for game in games_of(scenario, seed, given.together, against)]
    ruled, won = {}, {name: list[bool]() for name in against}
    with ProcessPoolExecutor(given.workers) as pool:
        results = pool.map(partial(play, scenario, given.turns, given.level), games)
        for game, ratings in zip(games, results, strict=True):
            if not game.weak_player:
                ruled = ratings
            for code in game.kingdoms:
                won[game.weak_player].append(ruled[code] > ratings[code])
                pair = f"ruler {ruled[code]}, {game.weak_player} {ratings[code]}"
                print(f"{game.seed} {code}: {pair}", flush=True)
    for name, pairs in won.items():
        print(f"Higher than {name} in {sum(pairs)} of {len(pairs)} pairs ({fmean(pairs):.0%})")
    return all(fmean(pairs) >= TARGET_SHARE for pairs in won.values())


def main() -> int:
    parser = argparse.ArgumentParser(description="How fast and how well the computer rules.")
    parser.add_argument("measure", choices=("speed", "strength"))
    parser.add_argument("--scenario", type=scenario_folder, default=HYBORIA, metavar="WORLD")
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    parser.add_argument("--turns", type=int, help="default: to the end of each game")
    parser.add_argument("--seed", default="trial")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--together", type=int, default=1, help="kingdoms changed in each game")
    parser.add_argument("--against", action="append", choices=WEAK_PLAYERS, help="default: both")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    given = parser.parse_args()
    scenario = load_scenario(given.scenario)
    if given.measure == "speed":
        return 0 if speed(scenario, given.turns, given.level) else 1
    return 0 if strength(scenario, given) else 1


if __name__ == "__main__":
    sys.exit(main())
