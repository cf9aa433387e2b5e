"""Bids for the dragon and for its slayer, and the auction that settles either."""

from collections.abc import Hashable
from math import ceil
from typing import ClassVar, TypeVar

from engine.events.reasons import Reason
from engine.optional.dragon.reasons import NoDragonYet, NothingToBurn, Outbid
from engine.orders.payments.spending import Spending, is_covered, spend
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId
from engine.orders.sheet.order import Checks, Family
from engine.orders.sheet.team_checks import not_a_team_mates_land
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def dragon_is_abroad(context: SheetContext) -> Reason | None:
    turn = context.tuning.dragon.next_flight(context.view.dragon.slain_on)
    return NoDragonYet(turn) if context.view.today.turn < turn else None


def can_burn(context: SheetContext, province: ProvinceId) -> Reason | None:
    return NothingToBurn(province) if context.scenario.lands[province].sea else None


def harms_no_enemy(context: SheetContext, province: ProvinceId) -> str | None:
    owner, place = context.owner(province), context.place(province)
    if owner == context.view.kingdom:
        return f"{place} is your own. The dragon will burn it unless you also win the dragonslayer."
    if owner not in context.scenario.realms:
        return f"{place} is wild land, where the dragon harms nobody."
    return None


class AuctionBid(Spending, frozen=True, kw_only=True):
    family = Family.MISCHIEF
    rule = OptionalRule.DRAGON
    account = Account.DRAGON
    checks: ClassVar[Checks] = (dragon_is_abroad,)

    @property
    def slot(self) -> Hashable:
        return self.kind()


class BidForDragon(AuctionBid, frozen=True, kw_only=True):
    """Bid for the dragon to fall upon a province at the end of the turn.

    The highest bid is paid in full, and nobody learns whose it was. A bid counts only if the
    treasury holds it once your other orders are paid for.
    """

    title = "Bid for the dragon"
    code = words = "Bid {amount} for the Dragon on {province}"
    province: AnyProvinceId
    checks = (can_burn, not_a_team_mates_land)
    warnings = (harms_no_enemy,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.dragon
        return (
            f"It kills {numbers.troops:.0%} of the owner's troops there, and from a main castle "
            f"it also takes {numbers.gold:.0%} of the treasury. {_fees(tuning)}"
        )


class BidForSlayer(AuctionBid, frozen=True, kw_only=True):
    """Bid for the dragonslayer, who kills the dragon if it comes to any land of yours this turn.

    The highest bid is paid in full, whether or not the dragon comes. This auction is held second,
    so a bid counts only if the treasury holds it after the auction for the dragon.
    """

    title = "Bid for the dragonslayer"
    code = words = "Bid {amount} for the Dragonslayer"

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.dragon
        return (
            f"You then take {numbers.reward:.0%} of its hoard, and no dragon flies for "
            f"{numbers.absence} turns. {_fees(tuning)}"
        )


def _fees(tuning: Tuning) -> str:
    return f"A loser pays {tuning.dragon.fee:.0%} of the winning bid, but no more than its own."


B = TypeVar("B", bound=AuctionBid)


def hold_auction(play: Play, turn_orders: TurnOrders, kind: type[B]) -> GivenOrder[B] | None:
    """Take every bidder's money, and return the winning bid. A tie goes by the turn's lot."""
    bids = [given for given in turn_orders.of(kind) if is_covered(play, given)]
    winner = max(bids, key=lambda given: given.order.amount, default=None)
    if winner is None:
        return None
    spend(play, winner)
    due = ceil(round(play.tuning.dragon.fee * winner.order.amount, 6))
    for given in bids:
        if given is not winner:
            fee = min(due, given.order.amount)
            play.book(given.kingdom, Account.DRAGON, -fee)
            given.fail(Outbid(winner.order.amount, fee))
    return winner
