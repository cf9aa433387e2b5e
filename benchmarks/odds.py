"""Sets the odds and forecasts that sheets show against what happens, over whole computer games.

python -m benchmarks.odds [SEED ...]

An order given 500 times or more must come within 5 points of its mean odds, or 10 where hidden
guards count. In war seasons with no fighting, nine forecasts in ten must be within 5% of the
turn's turnover.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from engine import Game
from engine.events.battles import BattleFought, SkirmishFought
from engine.events.campaigns import InvasionLaunched, InvasionSuffered
from engine.events.conquest import ProvinceLost, ProvinceWon
from engine.events.orders import Outcome
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.rebellion import Rebellion
from engine.forecast import forecast
from engine.orders.attempt import Attempt
from engine.orders.missions.mission import Mission
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.sheet.review import review
from engine.orders.supposed_world import peace_is_sure
from engine.view.report import Report
from engine.world.state.kingdom import Account

OFTEN = 500  # times that an order must be given to be judged
POINTS, GUARDED_POINTS = 5, 10
CLOSE = 0.05  # of the turnover
SHARE = 0.9  # of the forecasts
FIGHTING = (
    BattleFought,
    SkirmishFought,
    InvasionLaunched,
    InvasionSuffered,
    RaidMade,
    RaidSuffered,
    Rebellion,
    ProvinceLost,
    ProvinceWon,
)


@dataclass
class Tally:
    given: int = 0
    expected: float = 0
    carried_out: int = 0
    guarded: bool = False

    @property
    def gap(self) -> float:
        """In points."""
        return 100 * (self.expected - self.carried_out) / self.given

    @property
    def allowed(self) -> int:
        return GUARDED_POINTS if self.guarded else POINTS


@dataclass
class Accuracy:
    orders: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    # For each war season with no fighting, whether the forecast was close.
    close: list[bool] = field(default_factory=list)
    # The same, without the lines that the forecast says it cannot know.
    close_where_known: list[bool] = field(default_factory=list)
    # For each peace with no fighting, whether the treasury ended in the range shown.
    in_range: list[bool] = field(default_factory=list)

    def play(self, game: Game, turns: float = inf) -> None:
        while not game.over and game.turn <= turns:
            contexts = {code: game.context(code) for code in game.scenario.realms}
            turn = game.resolve(game.sheets())
            for code, sheet in turn.sheets.items():
                self.add(contexts[code], sheet.orders, turn.played.reports[code])

    def add(self, context: SheetContext, orders: Iterable[Order], report: Report) -> None:
        review(context, orders)
        outcomes = {outcome.order: outcome for outcome in report.events_of(Outcome)}
        for order in context.given(Attempt):
            if (odds := order.odds(context)) is not None:
                tally = self.orders[order.title]
                tally.given += 1
                tally.expected += odds
                tally.carried_out += outcomes[order].carried_out
                tally.guarded = isinstance(order, Mission) and order.host(context) is not None
        fought = any(isinstance(event, FIGHTING) for event in report.events)
        if not (fought or context.view.wars.battles or context.view.standing.exiled):
            self._add_forecast(context, report)

    def _add_forecast(self, context: SheetContext, report: Report) -> None:
        shown, treasury = forecast(context), report.view.treasury
        if context.view.today.peace:
            self.in_range.append(shown.low <= treasury.talents <= shown.high)
            return
        turnover = sum(abs(entry.amount) for entry in treasury.ledger)
        self.close.append(abs(treasury.talents - shown.likely) <= CLOSE * turnover)
        unknown = set(_unknown_accounts(context, report))
        expected = sum(n for account, n in shown.lines.items() if account not in unknown)
        happened = sum(each.amount for each in treasury.ledger if each.account not in unknown)
        self.close_where_known.append(abs(happened - expected) <= CLOSE * turnover)

    def misses(self) -> Iterator[str]:
        for title, tally in self.orders.items():
            if tally.given >= OFTEN and abs(tally.gap) > tally.allowed:
                yield f"{title}: the odds are {tally.gap:+.1f} points out"
        if share(self.close) < SHARE:
            yield f"only {share(self.close):.1%} of the forecasts are close"
        if share(self.close_where_known) < SHARE:
            yield f"only {share(self.close_where_known):.1%} are close in what can be known"


def _unknown_accounts(context: SheetContext, report: Report) -> Iterator[Account]:
    """Those that the secret calendar or another court decided this turn."""
    yield Account.TRIBUTE
    if any(e.account is Account.GIFTS and e.amount > 0 for e in report.view.treasury.ledger):
        yield Account.GIFTS
    if report.view.today.peace and not peace_is_sure(context):
        yield Account.PREPARATIONS


def share(results: list[bool]) -> float:
    return sum(results) / max(1, len(results))


def describe(measure: Accuracy) -> Iterator[str]:
    yield f"{'Order':32}{'given':>7}{'shown':>8}{'happened':>10}{'allowed':>9}"
    for title, tally in sorted(measure.orders.items(), key=lambda pair: -pair[1].given):
        allowed = tally.allowed if tally.given >= OFTEN else "-"
        shown, happened = tally.expected / tally.given, tally.carried_out / tally.given
        yield f"{title:32}{tally.given:7}{shown:8.1%}{happened:10.1%}{allowed:>9}"
    for results, what in (
        (measure.close, f"war seasons with no fighting: within {CLOSE:.0%} of the turnover"),
        (measure.close_where_known, "of the same: leaving out the lines that cannot be known"),
        (measure.in_range, "peaces with no fighting: within the range"),
    ):
        yield f"{share(results):6.1%} of {len(results)} {what}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", default=["1", "2", "3", "4"], help="one for each game")
    measure = Accuracy()
    for seed in parser.parse_args().seeds:
        measure.play(Game("hyboria", seed))
    misses = [f"Missed: {miss}." for miss in measure.misses()]
    print(*describe(measure), *misses, sep="\n")
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
