"""Fit each player kingdom's pars to what the computer ruler achieves with it.

python manage.py simulate --games 60 --json > games.json
python -m benchmarks.pars games.json [--write]

No ruler reads its pars, so the same games can be rated again under others without replaying them.
"""

import argparse
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from pathlib import Path
from statistics import fmean, median, pstdev

import msgspec

from engine.realm.rating import scaled_pars, starting_point, victory_rating
from engine.scenarios import HYBORIA, load_scenario, scenario_folder
from engine.simulation.record import GameStatistics, KingdomResult
from engine.world.scenario import Measure, Realm, Scenario
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning

Pars = dict[Measure, int]

FINE_GAME = 2  # spreads above a kingdom's median rating: about one game in 36
FINE_RATING = 120  # what such a game should earn, for every kingdom
TYPICAL_SPREAD = 17  # of ratings; a few games say little of a kingdom's own, so this is mixed in
TRUST = 0.65  # in its own
LEAST = {Measure.WEALTH: 100, Measure.IMPERIAL: 20, Measure.BATTLES: 3, Measure.COURT: 105}
STEP = {Measure.WEALTH: 10, Measure.IMPERIAL: 5, Measure.COURT: 5}
HIGHEST_IMPERIAL = 80  # percent of the turns
DEMANDS = [number / 100 for number in range(40, 200)]


class Simulated(msgspec.Struct):
    games: list[GameStatistics]


def ratings(
    scenario: Scenario, realm: Realm, pars: Pars, results: Sequence[KingdomResult]
) -> list[float]:
    tuning = Tuning()
    aims = scaled_pars(scenario, tuning, realm.code, pars)
    return [
        victory_rating(realm, tuning, each.measures, aims) * bool(each.provinces)
        for each in results
    ]


def fit(scenario: Scenario, realm: Realm, results: Sequence[KingdomResult]) -> Pars:
    """Of the pars in proportion to what a good game gains, those that rate a fine game fairly."""
    good = {}
    for measure in realm.victory:
        reached = [each.measures[measure] for each in results]
        good[measure] = fmean(reached) + pstdev(reached)

    def error(pars: Pars) -> float:
        rated = ratings(scenario, realm, pars, results)
        middle = median(rated)
        # Only the better half counts: how badly a kingdom can lose says nothing of its wins.
        upside = sqrt(2 * fmean(max(0, rating - middle) ** 2 for rating in rated))
        spread = TRUST * upside + (1 - TRUST) * TYPICAL_SPREAD
        return abs(middle + FINE_GAME * spread - FINE_RATING)

    candidates = (
        {measure: _par(scenario, realm, measure, each * demand) for measure, each in good.items()}
        for demand in DEMANDS
    )
    return min(candidates, key=error)


def _par(scenario: Scenario, realm: Realm, measure: Measure, wanted: float) -> int:
    """A round number, which always asks for more than the kingdom starts with."""
    if measure is Measure.HOME:
        return 100
    start = starting_point(scenario, Tuning(), realm.code).get(measure, 0)
    step = STEP.get(measure, 1)
    par = max(LEAST.get(measure, 0), start + step, step * round(wanted / step))
    return min(par, HIGHEST_IMPERIAL) if measure is Measure.IMPERIAL else par


def write(file: Path, pars: Pars) -> None:
    text = file.read_text(encoding="utf-8")
    for measure, par in pars.items():
        line = rf"(?m)^({measure.value} = \{{ weight = \d+, par = )\d+"
        text, found = re.subn(line, rf"\g<1>{par}", text)
        if found != 1:
            raise SystemExit(
                f"{file}: write the aim as {measure.value} = {{ weight = W, par = P }}"
            )
    file.write_text(text, encoding="utf-8")


def winners(rated: Mapping[KingdomCode, Sequence[float]]) -> Counter[KingdomCode]:
    games = (dict(zip(rated, game, strict=True)) for game in zip(*rated.values(), strict=True))
    return Counter(max(game, key=game.__getitem__) for game in games)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit pars to simulated games.")
    parser.add_argument("files", type=Path, nargs="+", help="from `simulate --json`")
    parser.add_argument("--scenario", type=scenario_folder, default=HYBORIA, metavar="WORLD")
    parser.add_argument("--write", action="store_true", help="change the kingdoms' files")
    given = parser.parse_args()
    scenario = load_scenario(given.scenario)
    batches = (msgspec.json.decode(file.read_bytes(), type=Simulated) for file in given.files)
    games = [game for batch in batches for game in batch.games if game.winner]
    if not games:
        parser.error("no game was played to its end; simulate without --turns")
    results = {code: [game.kingdoms[code] for game in games] for code in games[0].kingdoms}
    realms = [scenario.realms[code] for code in results]
    fitted = {realm.code: fit(scenario, realm, results[realm.code]) for realm in realms}
    rated = {r.code: ratings(scenario, r, fitted[r.code], results[r.code]) for r in realms}
    wins = winners(rated)
    for code, pars in fitted.items():
        shown = ", ".join(f"{measure.value} {par}" for measure, par in pars.items())
        spread = f"{fmean(rated[code]):3.0f} ± {pstdev(rated[code]):2.0f}"
        print(f"{code}  rating {spread}  wins {wins[code]:2}  {shown}")
        if given.write:
            write(given.scenario / "kingdoms" / f"{code}.toml", pars)
    print(f"{len(wins)} different winners of {len(games)} games; confirm on other seeds.")


if __name__ == "__main__":
    main()
