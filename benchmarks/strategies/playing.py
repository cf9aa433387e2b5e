"""Playing one game of the benchmark, and keeping the little that is needed of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.strategies.catalogue import IDLE, tactics_of
from benchmarks.strategies.probing import PROBED_EVERY, probe
from benchmarks.strategies.script import write_sheet
from engine import Game
from engine.events.bargains import PromiseBroken
from engine.events.orders import OrderStatus, Outcome
from engine.orders.sheet.order import Order
from engine.rulers.levels import Level
from engine.simulation.share import Share
from engine.view.report import Report
from engine.world.scenario import Measure, Scenario
from engine.world.terms import KingdomCode

IDLE_TURNS = 30  # after which a kingdom that gives no orders is judged


class ScriptSeat(NamedTuple):
    kingdom: KingdomCode
    strategy: str
    friend: KingdomCode | None = None


class Matchup(NamedTuple):
    """One game to play. Equal matchups are played once."""

    seed: str
    seats: tuple[ScriptSeat, ...] = ()
    turns: int | None = None  # to the end, if not given
    level: Level = Level.HARD
    promoted: tuple[tuple[KingdomCode, Level], ...] = ()
    probed: bool = False


@dataclass
class SeatConduct:
    """What a script did in one game, to show that it played as it claims to."""

    own_orders: int = 0
    refused: int = 0
    offers_taken: int = 0  # bargains that were struck on its own offer
    offers_accepted: int = 0  # and on another's
    broken: int = 0  # of its promises

    def count(self, turn: int, report: Report) -> None:
        code = report.view.kingdom
        self.refused += sum(o.status is OrderStatus.REFUSED for o in report.events_of(Outcome))
        self.broken += sum(breach.ours for breach in report.events_of(PromiseBroken))
        struck = {
            (promise.proposer, promise.to if promise.by == code else promise.by)
            for promise in report.view.dealings.promises
            if promise.struck == turn
        }
        self.offers_taken += sum(proposer == code for proposer, _ in struck)
        self.offers_accepted += sum(proposer != code for proposer, _ in struck)


@dataclass
class MatchupResult:
    ratings: dict[KingdomCode, int] = field(default_factory=dict)
    places: dict[KingdomCode, int] = field(default_factory=dict)  # from 1
    # On the turn that idle kingdoms are judged on, or the last if the game is shorter.
    early_ratings: dict[KingdomCode, int] = field(default_factory=dict)
    early_homes: dict[KingdomCode, int] = field(default_factory=dict)  # percent
    conduct: dict[KingdomCode, SeatConduct] = field(default_factory=dict)
    probes: dict[str, Share] = field(default_factory=dict)  # by the kind of pledge


def play(scenario: Scenario, matchup: Matchup) -> MatchupResult:
    game = Game(scenario, matchup.seed, level=matchup.level, levels=dict(matchup.promoted))
    result = MatchupResult(conduct={seat.kingdom: SeatConduct() for seat in matchup.seats})
    while not game.over and (matchup.turns is None or game.turn <= matchup.turns):
        turn = game.turn
        if matchup.probed and turn % PROBED_EVERY == 0:
            probe(game, result.probes)
        orders = {seat.kingdom: _orders(game, seat, result) for seat in matchup.seats}
        reports = game.resolve(game.sheets(orders)).played.reports
        for code, conduct in result.conduct.items():
            conduct.count(turn, reports[code])
        standings = {code: reports[code].view.standing for code in map(KingdomCode, game.kingdoms)}
        # A player whose kingdom has fallen is out, whatever the computer does with it afterwards.
        result.ratings = {code: s.rating * (not s.abandoned) for code, s in standings.items()}
        if turn <= IDLE_TURNS:
            result.early_ratings = result.ratings
            result.early_homes = {code: s.measures[Measure.HOME] for code, s in standings.items()}
    result.places = {KingdomCode(code): n for n, (code, _) in enumerate(game.standings(), 1)}
    return result


def _orders(game: Game, seat: ScriptSeat, result: MatchupResult) -> list[Order]:
    context = game.context(seat.kingdom)
    if seat.strategy == IDLE or context.view.standing.abandoned:
        return []
    sheet = write_sheet(
        context, tactics_of(seat.strategy, seat.friend, scripted=result.conduct.keys())
    )
    result.conduct[seat.kingdom].own_orders += len(sheet.own)
    return sheet.orders
