"""What is counted of the rulers' bargains: the fair offers they take, and the calls they answer."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.events.bargains import OfferAnswered, OfferLapsed
from engine.events.campaigns import InvasionLaunched
from engine.events.orders import Outcome
from engine.events.raids import RaidMade
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.offers import Offer
from engine.simulation.share import Share
from engine.view import View
from engine.view.report import Report
from engine.world.bargains import (
    Bargain,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    Promise,
    Verdict,
    WarPledge,
)
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode

FORGIVEN = 10  # turns after which a wrong no longer spoils a court's standing
TURNS_TO_ATTACK = 3  # after the one on which a call to arms is accepted


def is_like_for_like(bargain: Bargain) -> bool:
    """Whether each side would promise the same kinds of thing, and as much of each."""
    given, asked = (bargain.owed_by(party) for party in (bargain.proposer, bargain.court))
    return bool(given) and Counter(map(_extent, given)) == Counter(map(_extent, asked))


def _extent(pledge: Pledge) -> tuple[str, int]:
    match pledge:
        case GiftPledge(level=amount) | KeepOutPledge(turns=amount):
            return pledge.kind(), amount
        case _:
            return pledge.kind(), 0


def in_good_standing(scenario: Scenario, court: View, proposer: KingdomCode) -> bool:
    """It has broken no promise to the court, done it no wrong of late, and holds none of its home.

    This goes by what the court knows, and not by what its ruler makes of that.
    """
    wrong = court.intel.wrongs.get(proposer)
    return not (
        court.dealings.record(proposer).broken
        or (wrong and court.today.turn - wrong.turn <= FORGIVEN)
        or any(court.conquered.get(home) == proposer for home in scenario.homelands[court.kingdom])
    )


def _only_courted(report: Report, court: KingdomCode) -> bool:
    """A plain intent to ally is answered only when it is declined, so it would skew the count."""
    orders = [outcome.order for outcome in report.events_of(Outcome)]
    offered = any(isinstance(order, Offer) and order.kingdom == court for order in orders)
    return IntentToAlly(kingdom=court) in orders and not offered


class AcceptedCall(NamedTuple):
    kingdom: KingdomCode
    enemy: KingdomCode
    turn: int


class BargainCount:
    """Follows one game, turn by turn."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.fair_offers = Share()  # like for like from a court in good standing, and accepted
        self._calls: list[AcceptedCall] = []
        self._attacks: set[tuple[KingdomCode, KingdomCode, int]] = set()  # by, on, turn
        self._views: Mapping[KingdomCode, View] = {}  # as the turn opened; none on the first
        self._turn = 0

    def count(self, turn: int, reports: Mapping[KingdomCode, Report]) -> None:
        for code, report in reports.items():
            for answered in report.events_of(OfferAnswered):
                if not _only_courted(report, answered.bargain.court):
                    taken = answered.answer.verdict is Verdict.YES
                    self._count_offer(answered.bargain, taken=taken)
            for lapsed in report.events_of(OfferLapsed):
                if lapsed.ours:
                    self._count_offer(lapsed.bargain, taken=False)
            self._calls += [
                AcceptedCall(code, promise.pledge.kingdom, turn)
                for promise in report.view.dealings.promises
                if isinstance(promise.pledge, WarPledge)
                and (promise.by, promise.struck) == (code, turn)
                and self._was_asked_for(promise)
            ]
            self._attacks.update((code, e.owner, turn) for e in report.events_of(InvasionLaunched))
            self._attacks.update((code, e.owner, turn) for e in report.events_of(RaidMade))
        self._turn, self._views = turn, {code: report.view for code, report in reports.items()}

    def calls_answered(self) -> Share:
        """The accepted calls that brought an attack in time, of those that have had their time."""
        answered = Share()
        for kingdom, enemy, accepted in self._calls:
            turns = range(accepted + 1, accepted + TURNS_TO_ATTACK + 1)
            if turns[-1] <= self._turn:
                answered.count(any((kingdom, enemy, turn) in self._attacks for turn in turns))
        return answered

    def _count_offer(self, bargain: Bargain, *, taken: bool) -> None:
        court = self._views.get(bargain.court)
        trusted = court is None or in_good_standing(self.scenario, court, bargain.proposer)
        if trusted and is_like_for_like(bargain):
            self.fair_offers.count(taken)

    def _was_asked_for(self, promise: Promise) -> bool:
        """A war that a ruler volunteers answers no call, unless it was naming its price for one."""
        if promise.by != promise.proposer:
            return True
        made = self._views[promise.by].dealings.made if self._views else ()
        return any(offer.counter and offer.bargain.court == promise.to for offer in made)
