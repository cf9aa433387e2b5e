"""Orders that name a sum to spend. Each is paid whole or not at all, after the troops."""

from typing import ClassVar

from engine.events.reasons.spending import CouldNotSpare
from engine.orders.forces.raising import Raise
from engine.orders.payments.gifts import Gift, gift_of
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import Amount
from engine.orders.sheet.order import Checks, Declaration, Order, WarningChecks
from engine.orders.sheet.turn_orders import GivenOrder
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import Talents

_RUNNING = (
    *(Account.TAX, Account.HARVEST, Account.TRADE, Account.TARIFFS),
    *(Account.UPKEEP, Account.ENCAMPMENT, Account.VASSALAGE),
)


def left_to_spend(context: SheetContext) -> Talents:
    """The treasury, less what the sheet spends and any loss that the kingdom runs at.

    Revenue that has yet to come in is not counted on.
    """
    treasury = context.view.treasury
    running = sum(entry.amount for entry in treasury.ledger if entry.account in _RUNNING)
    spent = sum(each.amount for each in context.given(Spending))
    spent += sum(r.count * context.troop_type(r.troop_type).price for r in context.given(Raise))
    spent += sum(gift_of(context.tuning, treasury.talents, g.level) for g in context.given(Gift))
    spent += sum(each.outlay(context) for each in context.given(Order))
    return treasury.talents + min(0, running) - spent


def may_go_unpaid(context: SheetContext) -> str | None:
    if (left := left_to_spend(context)) >= 0:
        return None
    return context.scenario.words.say(
        f"With your other outlays this is {-left:,} more than the treasury can spare. Unless the "
        "turn's revenue covers it, none of it will be paid."
    )


class Spending(Declaration, frozen=True, kw_only=True):
    account: ClassVar[Account]
    amount: Amount
    checks: ClassVar[Checks] = (not_in_debt,)
    warnings: ClassVar[WarningChecks] = (may_go_unpaid,)


def is_covered(play: Play, given: GivenOrder[Spending]) -> bool:
    """Whether the treasury holds the sum. If not, the order fails."""
    covered = given.order.amount <= play.world.kingdoms[given.kingdom].treasury
    if not covered:
        given.fail(CouldNotSpare(given.order.amount))
    return covered


def spend(play: Play, given: GivenOrder[Spending]) -> bool:
    """Pay the sum if the treasury holds it, and say whether it did."""
    if not is_covered(play, given):
        return False
    play.book(given.kingdom, given.order.account, -given.order.amount)
    given.done()
    return True
