"""Gifts of treasure."""

from collections.abc import Hashable

from engine.events.diplomacy import GiftReceived
from engine.events.reasons import Reason
from engine.events.reasons.diplomacy import GiftCameTo, NothingToGive
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode, Level
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import Rating, Talents
from engine.world.tuning import Tuning


def gift_of(tuning: Tuning, treasury: Talents, level: Rating) -> Talents:
    return max(0, treasury) // tuning.realm.gift_shares[level]


def least_gift(tuning: Tuning, usual: Talents, level: Rating) -> Talents:
    """The least sum that keeps a promise of a gift, from a kingdom with this usual treasury."""
    return max(1, gift_of(tuning, usual * tuning.bargains.least_treasury // 100, level))


def has_something_to_give(context: SheetContext, level: Rating) -> Reason | None:
    if not gift_of(context.tuning, context.view.treasury.talents, level):
        return NothingToGive()
    return None


class Gift(Declaration, frozen=True, kw_only=True):
    """Give another kingdom a part of your treasury.

    One gift a turn. It also softens a court that has hardened itself against your envoys. The
    receiver can work out from the sum what your treasury held.
    """

    title = "Gift"
    family = Family.DIPLOMACY
    code = "{level} G {kingdom}"
    words = "{level} Gift to {kingdom}"
    level: Level
    kingdom: ForeignKingdomCode
    checks = (has_something_to_give,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        least, most = (tuning.realm.gift_shares[each] for each in (Rating.POOR, Rating.SUPERIOR))
        return f"It runs from 1/{least} (POOR) to 1/{most} (SUPERIOR)."

    @property
    def slot(self) -> Hashable:
        return self.kind()


def give_gifts(play: Play, turn_orders: TurnOrders) -> None:
    kingdoms = play.world.kingdoms
    # Measured before any is handed over, so that a gift received does not swell one given.
    gifts = [
        (given, gift_of(play.tuning, kingdoms[given.kingdom].treasury, given.order.level))
        for given in turn_orders.of(Gift)
    ]
    for given, amount in gifts:
        giver, taker = given.kingdom, given.order.kingdom
        play.transfer(giver, taker, Account.GIFTS, amount)
        avoidance = kingdoms[taker].avoidance
        if giver in avoidance:
            avoidance[giver] = max(0, avoidance[giver] - given.order.level)
        given.done(GiftCameTo(amount))
        play.tell(taker, GiftReceived(kingdom=giver, talents=amount))
