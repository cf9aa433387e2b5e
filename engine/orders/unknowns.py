"""What a forecast of the treasury cannot know, in sentences."""

from collections.abc import Iterator

from engine.orders.diplomacy.treaties import Tribute
from engine.orders.payments.ransom import OfferRansom
from engine.orders.sheet.context import SheetContext
from engine.orders.supposed_world import foretold_peace, peace_is_sure
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade
from engine.world.amendments import amendable


@amendable
def unknown_spoils(context: SheetContext) -> list[str]:
    """Of what conquest brings, and of whatever an optional rule pays or asks."""
    invades = any(form.force for form in context.given(InvasionOrders))
    return [context.scenario.words.say("Plunder from a captured capital is left out.")] * invades


def unknowns(context: SheetContext) -> Iterator[str]:
    if context.view.today.peace and not foretold_peace(context):
        shortest, longest = context.tuning.calendar.peace_range(context.view.today.turn)
        yield f"This peace lasts {shortest} to {longest} years; how long is secret."
    if any(form.force for form in context.given(RaidOrders)):
        yield "Loot from raids is left out."
    yield from unknown_spoils(context)
    if context.given(Tribute):
        yield "Tribute is counted, but is paid only for a treaty."
    if any(context.characters[offer.captive].unpriced for offer in context.given(OfferRansom)):
        yield "A captor may yet name a higher price, and then no ransom is paid."
    if (
        context.given(IntentToInvade)
        and not context.view.today.peace
        and not peace_is_sure(context)
    ):
        yield "Preparing an invasion costs nothing if peace comes next."
    yield "Your officers' hidden abilities may change the taxes a little."
    yield context.scenario.words.say(
        "Other kingdoms' raids, spells, gifts and tribute cannot be foreseen."
    )
