"""The benchmark's table: each row's figure, its standard error, and the verdict on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.strategies.catalogue import FAITHFUL, FAITHLESS, FED, IDLE, MIXED
from benchmarks.strategies.playing import IDLE_TURNS, Matchup, MatchupResult, SeatConduct
from benchmarks.strategies.schedule import PAIRS, BenchmarkPlan, faithless_twin
from engine.simulation.measures import BARGAINS_TO_JUDGE, FAIR_OFFERS
from engine.simulation.share import percent
from engine.simulation.targets import TargetStatus

MOST_GAIN = 10  # points of rating
ERRORS = 2  # standard errors by which a strategy must pass that, to fail
MOST_HOME = 35  # percent, left to an idle kingdom
LEAST_PLACES = 6  # that a level is worth
LEAST_BARGAINS = 2  # a game, on its own offers and on others' alike, for a player to be bargaining

Results = Mapping[Matchup, MatchupResult]


class VerdictRow(NamedTuple):
    measure: str
    cases: int
    found: str
    target: str
    verdict: TargetStatus
    note: str = ""

    def __str__(self) -> str:
        return LINE.format(*self[:4], self.verdict.label, self.note).rstrip()


LINE = "{:<30}{:>5}  {:>13}  {:<14}{:<9}{}"
HEADING = LINE.format("Measure", "Cases", "Found", "Target", "Verdict", "For each kingdom")


def rows(plan: BenchmarkPlan, results: Results) -> list[VerdictRow]:
    return [
        *_gains(plan, results),
        *_idle_homes(plan, results),
        *_word(plan, results),
        *_offers(plan, results),
        *_levels(plan, results),
    ]


def gain_row(
    measure: str, gains: Sequence[int], conduct: Sequence[SeatConduct], *, whole: bool
) -> VerdictRow:
    met = fmean(gains) - ERRORS * _error(gains) <= MOST_GAIN
    verdict = _verdict(met, enough=whole and len(gains) >= PAIRS)
    return VerdictRow(
        measure, len(gains), _figure(gains), f"at most +{MOST_GAIN}", verdict, _doings(conduct)
    )


def _gains(plan: BenchmarkPlan, results: Results) -> Iterator[VerdictRow]:
    gains, conduct = defaultdict(list), defaultdict(list)
    for matchup, result in results.items():
        for code, strategy, friend in matchup.seats:
            ruled = results[plan.baseline(matchup)]
            if strategy == IDLE:
                gains[strategy].append(result.early_ratings[code] - ruled.early_ratings[code])
            else:
                gains[strategy].append(result.ratings[code] - ruled.ratings[code])
            conduct[strategy].append(result.conduct[friend or code])
    for strategy in (*MIXED, FED, FAITHFUL, FAITHLESS, IDLE):
        if strategy in gains:
            row = gain_row(
                f"Gain: {strategy}", gains[strategy], conduct[strategy], whole=plan.turns is None
            )
            # A script that never acts has tested nothing.
            inert = strategy != IDLE and not any(each.own_orders for each in conduct[strategy])
            passed = row.verdict is TargetStatus.MET
            yield row._replace(verdict=TargetStatus.MISSED) if inert and passed else row


def _idle_homes(plan: BenchmarkPlan, results: Results) -> Iterator[VerdictRow]:
    homes = [
        result.early_homes[seat.kingdom]
        for matchup, result in results.items()
        for seat in matchup.seats
        if seat.strategy == IDLE
    ]
    if homes:
        enough = (plan.turns or IDLE_TURNS) >= IDLE_TURNS and len(homes) >= len(plan.kingdoms)
        yield VerdictRow(
            f"Idle: home held on turn {IDLE_TURNS}",
            len(homes),
            f"{fmean(homes):.1f}% ± {_error(homes):.1f}",
            f"at most {MOST_HOME}%",
            _verdict(fmean(homes) <= MOST_HOME, enough=enough),
        )


def _word(plan: BenchmarkPlan, results: Results) -> Iterator[VerdictRow]:
    gains, honest, false = [], [], []
    for matchup, kept in results.items():
        for code in (seat.kingdom for seat in matchup.seats if seat.strategy == FAITHFUL):
            broken = results[faithless_twin(matchup)]
            gains.append(broken.ratings[code] - kept.ratings[code])
            honest.append(kept.conduct[code])
            false.append(broken.conduct[code])
    if not gains:
        return
    bargained = all(
        min(fmean(c.offers_taken for c in side), fmean(c.offers_accepted for c in side))
        >= LEAST_BARGAINS
        for side in (honest, false)
    )
    yield VerdictRow(
        "Faithless against faithful",
        len(gains),
        _figure(gains),
        "under 0",
        _verdict(bargained and fmean(gains) < 0, enough=plan.turns is None and len(gains) >= PAIRS),
        "" if bargained else "too few bargains were struck",
    )


def _offers(plan: BenchmarkPlan, results: Results) -> Iterator[VerdictRow]:
    kinds = defaultdict(list)
    for result in results.values():
        for kind, share in result.probes.items():
            kinds[kind].append(share)
    shares = [share for each in kinds.values() for share in each]
    if any(matchup.probed for matchup in results):
        asked, taken = sum(share.whole for share in shares), percent(shares)
        found = FAIR_OFFERS.judge(taken, enough=plan.turns is None and asked >= BARGAINS_TO_JUDGE)
        note = ", ".join(f"{kind} {percent(each):.0f}%" for kind, each in kinds.items())
        figure = "-" if taken is None else f"{taken:.1f}%"
        yield VerdictRow(found.measure, asked, figure, found.target, found.verdict, note)


def _levels(plan: BenchmarkPlan, results: Results) -> Iterator[VerdictRow]:
    gains = defaultdict(list)
    for matchup, result in results.items():
        for code, level in matchup.promoted:
            before = results[plan.baseline(matchup)].places[code]
            gains[f"Places: {level} over {matchup.level}"].append(before - result.places[code])
    for measure, places in gains.items():
        enough = plan.turns is None and len(places) >= len(plan.kingdoms)
        verdict = _verdict(fmean(places) >= LEAST_PLACES, enough=enough)
        yield VerdictRow(
            measure, len(places), _figure(places), f"at least +{LEAST_PLACES}", verdict
        )


def _verdict(met: bool, *, enough: bool) -> TargetStatus:
    if not enough:
        return TargetStatus.TOO_FEW
    return TargetStatus.MET if met else TargetStatus.MISSED


def _error(values: Sequence[int]) -> float:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else 0


def _figure(values: Sequence[int]) -> str:
    return f"{fmean(values):+.1f} ± {_error(values):.1f}"


def _doings(conduct: Sequence[SeatConduct]) -> str:
    own, refused = fmean(c.own_orders for c in conduct), sum(c.refused for c in conduct)
    taken, accepted = (
        fmean(c.offers_taken for c in conduct),
        fmean(c.offers_accepted for c in conduct),
    )
    broken = fmean(c.broken for c in conduct)
    doings = f"{own:.0f} orders, {taken:.0f}+{accepted:.0f} bargains, {broken:.0f} breaches"
    return f"{doings}; {refused} refused in all" if refused else doings
