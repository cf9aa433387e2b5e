"""What can pay masons and builders, who are paid before the turn's revenue comes in."""

from engine.orders.payments.gifts import Gift, gift_of
from engine.orders.payments.ransom import OfferRansom
from engine.orders.sheet.context import SheetContext
from engine.world.amendments import amendable
from engine.world.terms import Talents


@amendable
def ready_money(context: SheetContext) -> Talents:
    """The treasury, with what the sheet is sure to bring in as the turn begins."""
    return context.view.treasury.talents


def left_for_work(context: SheetContext) -> Talents:
    """That, once gifts and ransoms are paid."""
    tuning, talents = context.tuning, context.view.treasury.talents
    paid = sum(gift_of(tuning, talents, each.level) for each in context.given(Gift))
    paid += sum(tuning.court.ransoms[each.level] for each in context.given(OfferRansom))
    return ready_money(context) - paid
