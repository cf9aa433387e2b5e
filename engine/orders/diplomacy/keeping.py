"""The ordinary orders by which a kingdom keeps its word."""

from collections.abc import Iterable, Iterator

from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.payments.gifts import Gift, gift_of, least_gift
from engine.orders.payments.ransom import SetRansom
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.sheet.promises import forbids
from engine.orders.sheet.review import fault
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.forms.attack import Attack
from engine.orders.war.intents import (
    IntentToInvade,
    IntentToRaid,
    no_army_to_invade_with,
    no_army_to_raid_with,
)
from engine.world.bargains import (
    GiftPledge,
    OpenOffer,
    Promise,
    ReleasePledge,
    WarPledge,
    promises_in,
)
from engine.world.terms import KingdomCode, ProvinceId, Rating


def promises_on_accepting(context: SheetContext, offer: OpenOffer) -> list[Promise]:
    """The kingdom's own promises, if an offer is accepted on this turn."""
    made = promises_in(offer, context.view.today.turn, context.tuning.bargains)
    return [promise for promise in made if promise.by == context.view.kingdom]


def orders_to_keep(context: SheetContext, promises: Iterable[Promise]) -> list[Order]:
    """What to add to the orders that the context has accepted, so as to keep these promises.

    Each passes the checks. The cancelling of an attack takes the place of that attack's form. A
    turn has one gift, which goes to the promise that falls due first, unless the sheet has a gift
    for another court already. An alliance needs no order: it is made as its bargain is struck.
    """
    orders: dict[object, Order] = {}
    for promise in sorted(promises, key=lambda each: each.due):
        for order in _keeping(context, promise):
            if order not in context.given(type(order)) and not fault(context, order):
                orders.setdefault(order.slot, order)
    return list(orders.values())


def orders_that_break(context: SheetContext, promises: Iterable[Promise]) -> list[Order]:
    """The accepted orders that attack against these promises, or prepare to on the next turn."""
    turn = context.view.today.turn
    attacks = [(order, order.province, turn) for order in attacks_ordered(context)]
    prepared = [(order, order.province, turn + 1) for order in _intents(context)]
    planned: list[tuple[Order, ProvinceId, int]] = [*attacks, *prepared]
    breaking = (
        order
        for promise in promises
        for order, province, when in planned
        if forbids(context, promise, province, when)
    )
    return list(dict.fromkeys(breaking))


def attacks_ordered(context: SheetContext) -> list[Attack | MoveArmy]:
    """The sheet's invasions and raids, and its voyages into foreign waters."""
    voyages = (each for each in context.given(MoveArmy) if not context.is_friendly(each.province))
    return [*(form for form in context.given(Attack) if form.force), *voyages]


def is_in_hand(context: SheetContext, promise: Promise) -> bool:
    """Whether the accepted orders do this turn what a promise of a gift, release or war asks."""
    match promise.pledge:
        case GiftPledge(level=level):
            enough = level_that_keeps(context, level)
            sent = [gift.level for gift in context.given(Gift) if gift.kingdom == promise.to]
            return enough is not None and any(each >= enough for each in sent)
        case ReleasePledge(captive=captive):
            freed = SetRansom(prisoner=captive, level=Rating.NONE)
            return freed in context.given(SetRansom) or captive not in context.view.court.prisoners
        case WarPledge(kingdom=enemy):
            return any(context.owner(each.province) == enemy for each in attacks_ordered(context))
    return True


def level_that_keeps(context: SheetContext, promised: Rating) -> Rating | None:
    """The least gift that would keep a promise today: from a low treasury, it may be a higher."""
    tuning, treasury = context.tuning, context.view.treasury
    least = least_gift(tuning, treasury.norm, promised)
    levels = (each for each in Rating if promised <= each <= Rating.SUPERIOR)
    return next((each for each in levels if gift_of(tuning, treasury.talents, each) >= least), None)


def prepares_war_on(context: SheetContext, enemy: KingdomCode) -> bool:
    return any(context.owner(intent.province) == enemy for intent in _intents(context))


def _intents(context: SheetContext) -> list[IntentToInvade | IntentToRaid]:
    return [*context.given(IntentToInvade), *context.given(IntentToRaid)]


def _keeping(context: SheetContext, promise: Promise) -> Iterator[Order]:
    wars, turn = context.view.wars, context.view.today.turn
    for province in wars.invasions:
        if forbids(context, promise, province, turn):
            yield InvasionOrders(province=province, cancel=True)
    for number, province in wars.raids.items():
        if forbids(context, promise, province, turn):
            yield RaidOrders(number=number, province=province, cancel=True)
    if is_in_hand(context, promise):
        return
    match promise.pledge:
        case GiftPledge(level=level):
            enough = level_that_keeps(context, level)
            if enough and all(gift.kingdom == promise.to for gift in context.given(Gift)):
                yield Gift(level=enough, kingdom=promise.to)
        case ReleasePledge(captive=captive):
            yield SetRansom(prisoner=captive, level=Rating.NONE)
        case WarPledge(kingdom=enemy) if promise.due > turn or context.view.today.peace:
            if not prepares_war_on(context, enemy) and (intent := _war_on(context, enemy)):
                yield intent


def _war_on(context: SheetContext, enemy: KingdomCode) -> Order | None:
    """A raid if some force can make one, since it risks the least, and otherwise an invasion."""
    ours = context.view.dealings.owed_by(context.view.kingdom)
    next_turn = context.view.today.turn + 1
    targets = [
        province
        for province in context.scenario.lands
        if context.owner(province) == enemy
        and not any(forbids(context, promise, province, next_turn) for promise in ours)
    ]
    raids = (IntentToRaid(province=p) for p in targets if not no_army_to_raid_with(context, p))
    invasions = (
        IntentToInvade(province=p) for p in targets if not no_army_to_invade_with(context, p)
    )
    return next((intent for intent in (*raids, *invasions) if not fault(context, intent)), None)
