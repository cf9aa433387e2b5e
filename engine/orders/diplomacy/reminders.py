"""Warnings of the promises that a sheet leaves unkept. They belong to no one order."""

from engine.orders.diplomacy.keeping import (
    is_in_hand,
    level_that_keeps,
    prepares_war_on,
    promises_on_accepting,
)
from engine.orders.diplomacy.offers import AcceptOffer
from engine.orders.payments.gifts import Gift, least_gift
from engine.orders.payments.ransom import SetRansom
from engine.orders.sheet.context import SheetContext
from engine.world.bargains import GiftPledge, Promise, ReleasePledge, WarPledge
from engine.world.terms import Rating


def reminders(context: SheetContext) -> list[str]:
    """For a context that has accepted the whole sheet, as `review` leaves it."""
    return [text for _, text in unkept_promises(context)]


def unkept_promises(context: SheetContext) -> list[tuple[Promise, str]]:
    """Each promise that is falling due with no order to keep it, and the warning of it.

    Those that the sheet makes by accepting an offer are among them.
    """
    dealings = context.view.dealings
    promises = dealings.owed_by(context.view.kingdom)
    for reply in context.given(AcceptOffer):
        if offer := dealings.offer_from(reply.kingdom):
            promises += promises_on_accepting(context, offer)
    by_date = sorted(promises, key=lambda each: each.due)
    kept = [each for each in by_date if is_in_hand(context, each)]
    paid = [each for each in kept if isinstance(each.pledge, GiftPledge)]
    unkept = [each for each in promises if each not in kept] + paid[1:]  # a gift keeps only one
    found = ((each, _reminder(context, each)) for each in unkept)
    return [(promise, text) for promise, text in found if text]


def _reminder(context: SheetContext, promise: Promise) -> str | None:
    today, court = context.view.today, context.name(promise.to)
    when = "this turn" if promise.due == today.turn else f"by turn {promise.due}"
    match promise.pledge:
        case GiftPledge(level=level):
            return f"You owe {court} a gift {when}. {_how_to_pay(context, promise, level)}"
        case ReleasePledge(captive=captive):
            release = SetRansom(prisoner=captive, level=Rating.NONE)
            return (
                f"You owe {court} the release of {context.who(captive)} {when}. "
                f"To keep your word, order “{release}”."
            )
        case WarPledge(kingdom=enemy):
            owed = f"You have promised {court} to attack {context.name(enemy)}"
            if promise.due == today.turn and not today.peace:
                return f"{owed} by this turn, and this sheet makes no such attack."
            if promise.due <= today.turn + 1 and not prepares_war_on(context, enemy):
                return f"{owed} by next turn. To keep your word, prepare a raid or invasion now."
    return None


def _how_to_pay(context: SheetContext, promise: Promise, level: Rating) -> str:
    enough = level_that_keeps(context, level)
    if enough is None:
        least = least_gift(context.tuning, context.view.treasury.norm, level)
        return context.scenario.words.say(
            f"It must come to {least:,} talents, and your treasury is too low for that."
        )
    gifts = context.given(Gift)
    if is_in_hand(context, promise) or any(gift.kingdom != promise.to for gift in gifts):
        return "You can give only one gift a turn, and this sheet's cannot keep that promise."
    why = "Your treasury is low, so to" if enough > level else "To"
    return f"{why} keep your word, order “{Gift(level=enough, kingdom=promise.to)}”."
