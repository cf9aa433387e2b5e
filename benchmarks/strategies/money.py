"""Tactics for a kingdom's treasury: what troops to buy, and how to feed a friend."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from benchmarks.strategies.court import send_best
from benchmarks.strategies.script import ScriptDraft, Tactic, any_of
from engine.orders.diplomacy.treaties import FullTribute, NegotiatePeace, Tribute
from engine.orders.forces.raising import Raise, at_its_greatest, troops_available
from engine.orders.payments.gifts import Gift
from engine.orders.sheet.order import Order
from engine.orders.sheet.review import fault
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.rulers.court import seats
from engine.view import View
from engine.world.scenario import TroopType
from engine.world.terms import ArmyKind, KingdomCode, Rating

VALUE_FOR_MONEY = 3  # the power of its quality by which a troop is weighed against its cost
LAST_GIFT = 30  # the turn after which a donor pays by tribute
MODEST = 3  # times the usual treasury: the most that a fed kingdom's ruler knows of


def recruit(draft: ScriptDraft, *, fill_armies: bool, best_troops: bool) -> None:
    """Raise troops in place of those that the ruler was overruled in asking for."""
    context, wanted = draft.context, 0
    for order in draft.overruled:
        if isinstance(order, Raise) and context.troop_type(order.troop_type).troop_class.is_naval:
            draft.insist(order)
        elif isinstance(order, Raise):
            wanted += order.count
    if fill_armies:
        wanted = max(wanted, _room_in_the_armies(draft))
    ships = sum(order.count for order in context.given(Raise))
    wanted = min(wanted, troops_available(context) - ships, context.tuning.war.army_limit)
    quality, seasons = draft.situation.troop_strength.quality, draft.budget.seasons_left + 1

    def cost(kind: TroopType) -> float:
        return kind.price + seasons * kind.upkeep

    def merit(kind: TroopType) -> float:
        return quality(kind.id) if best_troops else quality(kind.id) ** VALUE_FOR_MONEY / cost(kind)

    _raise(draft, wanted, merit, cost)


def _room_in_the_armies(draft: ScriptDraft) -> int:
    forces, limit = draft.view.forces, draft.context.tuning.war.army_limit
    armies = (a for a in draft.context.armies.values() if a.kind is ArmyKind.IMPERIAL_ARMY)
    room = sum(limit - len(army.troops) for army in armies)
    return room - len(forces.pool) - len(forces.marching)


def _raise(
    draft: ScriptDraft,
    wanted: int,
    merit: Callable[[TroopType], float],
    cost: Callable[[TroopType], float],
) -> None:
    """Keep nothing back, but for the upkeep of the war seasons to come."""
    context, purse = draft.context, draft.budget.spare
    numbers = range(1, len(context.realm.troop_types) + 1)
    legal = (n for n in numbers if not fault(context, Raise(troop_type=n, count=1)))
    serving = Counter(troop.type for troop in draft.view.forces.troops())
    for number in sorted(legal, key=lambda n: -merit(context.troop_type(n))):
        kind, count = context.troop_type(number), 0
        if kind.troop_class.is_naval or kind.mercenary:
            continue
        while count < wanted and cost(kind) <= purse:
            if at_its_greatest(kind, serving + Counter({kind.id: count})):
                break
            count, purse = count + 1, purse - cost(kind)
        if count and draft.insist(Raise(troop_type=number, count=count)):
            wanted -= count


def _pay(friend: KingdomCode, draft: ScriptDraft) -> None:
    if draft.view.treasury.rating <= Rating.POOR:
        return
    if draft.situation.turn > LAST_GIFT and send_best(draft, NegotiatePeace, 0, kingdom=friend):
        draft.insist(FullTribute(kingdom=friend))
    else:
        draft.insist(Gift(level=Rating.SUPERIOR, kingdom=friend))


def pay_to(friend: KingdomCode) -> Tactic:
    """Hand over all that a gift or a tribute can carry, whenever the treasury is not poor."""
    return Tactic(partial(_pay, friend), seats.fill, any_of(Gift, Tribute))


def spare(friend: KingdomCode) -> Tactic:
    def attacks_the_friend(draft: ScriptDraft, order: Order) -> bool:
        if not isinstance(order, IntentToInvade | IntentToRaid):
            return False
        return draft.context.owner(order.province) == friend

    return Tactic(overrules=attacks_the_friend)


def _modest(view: View) -> View:
    talents = min(view.treasury.talents, MODEST * view.treasury.norm)
    return replace(view, treasury=replace(view.treasury, talents=talents))


def _recruiting(*, fill_armies: bool, best_troops: bool) -> Tactic:
    adviser = partial(recruit, fill_armies=fill_armies, best_troops=best_troops)
    return Tactic(adviser, seats.fill, any_of(Raise))


FULL_ARMIES = _recruiting(fill_armies=True, best_troops=False)
BEST_TROOPS = _recruiting(fill_armies=False, best_troops=True)
FULL_ARMIES_OF_THE_BEST = _recruiting(fill_armies=True, best_troops=True)
SPEND_NOTHING = Tactic(overrules=any_of(Raise, Gift, Tribute))
BANK_THE_REST = Tactic(overrules=any_of(Gift, Tribute), shows=_modest)
