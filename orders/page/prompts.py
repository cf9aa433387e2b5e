"""Order prompts: declarations half filled in, where the state of the realm suggests them."""

from collections.abc import Iterator
from typing import Any

from engine.optional.black_magic.mages import PayMages
from engine.optional.black_magic.spells import CASTINGS
from engine.optional.building.sacking import Sack, within_grasp
from engine.optional.building.works import BuildCity
from engine.optional.castles.raising import RaiseCastle, cost_of_raising
from engine.optional.faith.offerings import Donate
from engine.optional.night.attacks import AttackByNight, attacked
from engine.optional.vassals.call_to_war import CallVassal
from engine.optional.vassals.revolt import Rebel
from engine.orders.court.appointments import AppointMonarch, AppointRuler
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.forces.raising import Raise
from engine.orders.payments.ransom import OfferRansom
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.war.intents import IntentToInvade
from engine.world.state.buildings import THOUSAND
from games.wording import say
from kingdoms.narration import talents
from orders.page.checker import SheetChecker
from orders.page.daylight import fear_of_the_day
from orders.page.lines import DeclarationLine
from orders.working_sheet import LOOSE, Typed, UnfinishedOrder, digest

Prompt = tuple[str, type[Order], dict[str, Any]]


def prompts(checker: SheetChecker) -> Iterator[DeclarationLine]:
    """Those that could be taken up, and that nothing on the sheet has answered."""
    working, seat_on_offer = checker.sheet.working, False
    for text, kind, preset in _occasions(checker.context):
        key = f"{LOOSE}p{digest(kind.kind(), preset)}"
        typed = {name: [kind.fields()[name].write(value)] for name, value in preset.items()}
        answered = any(
            isinstance(order, kind) and all(getattr(order, n) == v for n, v in preset.items())
            for order in working.orders
        ) or any(_is_begun(entry.draft, kind, typed) for entry in working.entries.values())
        if key not in working.entries:
            # Empty seats are many, and would bury the rest; they come one at a time.
            queued = seat_on_offer and kind is AppointRuler
            if answered or queued or not checker.possible(kind, **preset):
                continue
            seat_on_offer |= kind is AppointRuler
        yield DeclarationLine(checker, key, text, kind, typed)


def _is_begun(draft: UnfinishedOrder | None, kind: type[Order], preset: Typed) -> bool:
    """A line that is mistyped or half filled in answers a prompt as well as an order does."""
    if draft is None or draft.kind != kind.kind():
        return False
    return all(draft.typed.get(name) == values for name, values in preset.items())


def _occasions(context: SheetContext) -> Iterator[Prompt]:
    view = context.view
    if view.court.uncrowned:
        yield "The heir is crowned unless you name another.", AppointMonarch, {}
    for who in context.characters.values():
        if who.captor:
            held = f"{who.name} is held by {context.name(who.captor)}."
            if who.demand is None:
                asked = "No ransom will be taken."
            else:
                asked = f"The ransom asked is {who.demand.name}."
            yield f"{held} {asked}", OfferRansom, {"captive": who.id}
    for suitor in view.relations.suitors:
        yield (
            f"An alliance was offered by {context.name(suitor)}.",
            IntentToAlly,
            {"kingdom": suitor},
        )
    yield from _of_optional_rules(context)
    yield "Name a province now, and you can march on it next turn.", IntentToInvade, {}
    yield say("They muster at the capital, to be assigned next turn."), Raise, {}
    land = (held for held in view.provinces.values() if not context.scenario.lands[held.id].sea)
    vacant = [held.id for held in land if held.ruler is None]
    count = f" In all, {len(vacant)} provinces have none." if len(vacant) > 1 else ""
    for province in vacant:
        yield (
            f"{context.place(province)} has no ruler.{count}",
            AppointRuler,
            {"province": province},
        )


def _of_optional_rules(context: SheetContext) -> Iterator[Prompt]:
    view = context.view
    if view.overlord:
        yield f"To get free, guess how many troops serve {context.name(view.overlord)}.", Rebel, {}
    if view.vassals and (view.wars.invasions or view.wars.battles):
        yield "A vassal’s idle troops can join an army for this turn’s war.", CallVassal, {}
    if view.castles:
        cost = talents(cost_of_raising(context, view.capital))
        yield (
            f"Your main castle’s next class costs {cost}.",
            RaiseCastle,
            {"province": view.capital},
        )
    if view.builders:
        yield f"{view.builders.people * THOUSAND:,} settlers wait for a home.", BuildCity, {}
        for province in within_grasp(context):
            text = f"{context.place(province)} can be sacked for loot, or kept whole for its tax."
            yield text, Sack, {"province": province}
    for province in attacked(context) if context.tuning.rules.night else ():
        if fear := fear_of_the_day(context, province):
            text = f"{fear}, and will fight for {context.place(province)} by day."
            yield text, AttackByNight, {"province": province}
    if view.devotion:
        expected = context.tuning.faith.gift_for(1, view.devotion.greatest_gift)
        yield (
            f"The priests expect {talents(expected)}. A gift is repeated on later turns.",
            Donate,
            {},
        )
    if view.coven:
        level = view.coven.level
        yield f"Your magic is of level {level}. A payment raises it, and adds a mage.", PayMages, {}
        for kind in (each for each in CASTINGS if each.great_spell in view.coven.spells):
            yield say(kind.summary()), kind, {}
