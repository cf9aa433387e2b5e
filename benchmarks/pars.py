"""Fit each player kingdom's pars to what the hard computer ruler achieves with it.

python manage.py simulate --games 60 --level hard --json > hard.json
python -m benchmarks.pars hard.json [normal.json short.json ...] [--write]

No ruler reads its pars, so the same games can be rated again under others without replaying them.
"""

import argparse
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, prod, sqrt
from pathlib import Path
from statistics import fmean, median, pstdev
from typing import NamedTuple

import msgspec

from engine.realm.rating import scaled_pars, starting_point, victory_rating
from engine.rulers.levels import Level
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
LEAST = {Measure.WEALTH: 150, Measure.IMPERIAL: 20, Measure.BATTLES: 8, Measure.COURT: 130}
LEAST_GROWTH = 1.5  # times the provinces, or the cities, that it starts with
UNBEATEN = 0.75  # of those, that it must end with for a game to count
FEWEST = 0.3  # of the games count in any case
STEP = {Measure.WEALTH: 10, Measure.IMPERIAL: 5, Measure.COURT: 5}
HIGHEST_IMPERIAL = 80  # percent of the turns
FAVOURITE = 2.7  # times an even chance of winning, at any level or length, that is too much
HANDICAP, HANDICAPS = 2, 10  # points off a favourite's fine game in a round, and the most rounds
HARD_AND_FULL = (Level.HARD, "full")
DEMANDS = [number / 100 for number in range(40, 200, 2)]


class Simulated(msgspec.Struct):
    games: list[GameStatistics]
    level: Level
    length: str


class Sample(NamedTuple):
    """One kingdom's results in games of one level and length."""

    results: Sequence[KingdomResult]
    tuning: Tuning


def ratings(scenario: Scenario, realm: Realm, pars: Pars, sample: Sample) -> list[float]:
    results, tuning = sample
    aims = scaled_pars(scenario, tuning, realm.code, pars)
    return [
        victory_rating(realm, tuning, each.measures, aims) * bool(each.provinces)
        for each in results
    ]


def fit(
    scenario: Scenario, realm: Realm, hard: Sample, *others: Sample, fine: float = FINE_RATING
) -> Pars:
    """Of the pars in proportion to what a good game gains, those that rate a fine game fairly.

    If it does better at another level, or in the short game, they are raised to suit.
    """
    samples = [_unbeaten(scenario, realm, sample) for sample in (hard, *others)]
    good = {}
    for measure in realm.victory:
        reached = [each.measures[measure] for each in samples[0].results]
        good[measure] = fmean(reached) + pstdev(reached)

    def error(pars: Pars) -> float:
        rated = (ratings(scenario, realm, pars, each) for each in samples)
        return abs(max(map(_fine_rating, rated)) - fine)

    candidates = (
        {measure: _par(scenario, realm, measure, each * demand) for measure, each in good.items()}
        for demand in DEMANDS
    )
    return min(candidates, key=error)


def fit_all(
    scenario: Scenario, samples: Mapping[KingdomCode, Sequence[Sample]]
) -> dict[KingdomCode, Pars]:
    """Fit each kingdom to its samples, the hard one first, and then ask more of the favourites."""
    realms, fine = scenario.realms, dict.fromkeys(samples, FINE_RATING)
    fitted = {code: fit(scenario, realms[code], *its) for code, its in samples.items()}
    for _ in range(HANDICAPS):
        favourites = set()
        for batch in zip(*samples.values(), strict=True):
            pairs = zip(samples, batch, strict=True)
            rated = {c: ratings(scenario, realms[c], fitted[c], sample) for c, sample in pairs}
            favourites |= {c for c, p in chances(rated).items() if p * len(rated) > FAVOURITE}
        for code in favourites:
            fine[code] -= HANDICAP
            fitted[code] = fit(scenario, realms[code], *samples[code], fine=fine[code])
    return fitted


def chances(rated: Mapping[KingdomCode, Sequence[float]]) -> dict[KingdomCode, float]:
    """Each kingdom's chance of winning, if any of its games might meet any of another's."""
    ranked = {code: sorted(each) for code, each in rated.items()}

    def beats_all(code: KingdomCode, rating: float) -> float:
        rivals = (each for rival, each in ranked.items() if rival != code)
        return prod(bisect_left(each, rating) / len(each) for each in rivals)

    return {code: fmean(beats_all(code, r) for r in each) for code, each in rated.items()}


def _fine_rating(rated: Sequence[float]) -> float:
    middle = median(rated)
    # Only the better half counts: how badly a kingdom can lose says nothing of its wins.
    upside = sqrt(2 * fmean(max(0, rating - middle) ** 2 for rating in rated))
    return middle + FINE_GAME * (TRUST * upside + (1 - TRUST) * TYPICAL_SPREAD)


def _unbeaten(scenario: Scenario, realm: Realm, sample: Sample) -> Sample:
    """Without its worst defeats, or a kingdom that often falls would win by standing still."""
    results = sample.results
    ranked = sorted(results, key=lambda each: -each.provinces)
    kept = sum(each.provinces >= UNBEATEN * len(scenario.homelands[realm.code]) for each in results)
    return sample._replace(results=ranked[: max(kept, round(FEWEST * len(results)))])


def _par(scenario: Scenario, realm: Realm, measure: Measure, wanted: float) -> int:
    """A round number, which always asks for more than the kingdom starts with."""
    if measure is Measure.HOME:
        return 100
    start = starting_point(scenario.tuning, scenario, realm.code).get(measure, 0)
    step = STEP.get(measure, 1)
    grows = measure in (Measure.LAND, Measure.CITIES)
    least = ceil(start * LEAST_GROWTH) if grows else LEAST.get(measure, 0)
    par = max(least, start + step, step * round(wanted / step))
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


def _batches(files: Sequence[Path]) -> dict[tuple[Level, str], list[GameStatistics]]:
    """The games that were played to their end, by level and length."""
    found = defaultdict(list)
    for file in files:
        batch = msgspec.json.decode(file.read_bytes(), type=Simulated)
        for game in batch.games:
            if game.winner:
                found[batch.level, batch.length].append(game)
    return found


def _sample(
    usual: Tuning, code: KingdomCode, length: str, games: Sequence[GameStatistics]
) -> Sample:
    tuning = usual.short() if length == "short" else usual
    return Sample([game.kingdoms[code] for game in games], tuning)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit pars to simulated games.")
    parser.add_argument("files", type=Path, nargs="+", help="from `simulate --json`")
    parser.add_argument("--scenario", type=scenario_folder, default=HYBORIA, metavar="WORLD")
    parser.add_argument("--write", action="store_true", help="change the kingdoms' files")
    given = parser.parse_args()
    scenario = load_scenario(given.scenario)
    batches = _batches(given.files)
    if not (hard := batches.pop(HARD_AND_FULL, None)):
        parser.error("give whole games of hard rulers: simulate --level hard, without --turns")
    every = [("full", hard), *((length, games) for (_, length), games in batches.items())]
    samples = {
        code: [_sample(scenario.tuning, code, *batch) for batch in every]
        for code in hard[0].kingdoms
    }
    fitted = fit_all(scenario, samples)
    rated = {c: ratings(scenario, scenario.realms[c], fitted[c], samples[c][0]) for c in fitted}
    wins = winners(rated)
    for code, pars in fitted.items():
        shown = ", ".join(f"{measure.value} {par}" for measure, par in pars.items())
        spread = f"{fmean(rated[code]):3.0f} ± {pstdev(rated[code]):2.0f}"
        print(f"{code}  rating {spread}  wins {wins[code]:2}  {shown}")
        if given.write:
            write(given.scenario / "kingdoms" / f"{code}.toml", pars)
    print(f"{len(wins)} different winners of {len(hard)} hard games; confirm on other seeds.")


if __name__ == "__main__":
    main()
