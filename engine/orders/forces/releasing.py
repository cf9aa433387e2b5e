"""Taking troops out of an army: conscripting, detaching and disbanding."""

from collections import Counter
from collections.abc import Hashable

from engine.events.reasons import Reason
from engine.events.reasons.forces import (
    NoneOfThatType,
    NothingToConscript,
    NotMercenaries,
    NoWayToCapital,
    TooFewOfThatType,
    TroopsGone,
    WayToCapitalClosed,
)
from engine.orders.forces.joining import AssignTroop, pool_distance, turns_to_join
from engine.orders.forces.marching_orders import camp_of, crowded, destination
from engine.orders.sheet.checks import army_not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import Count, OwnArmyId, OwnProvinceId, ServingTypeNumber
from engine.orders.sheet.order import Declaration, Family, Order
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.armies import depot, passable_for, to_the_pool
from engine.realm.economy.upkeep import pay, upkeep_rate
from engine.realm.economy.yields import seasons_in_turn
from engine.realm.play import Play
from engine.world.army_facts import garrison_id
from engine.world.paths import distances
from engine.world.state.army import Army, Troop
from engine.world.state.kingdom import Account
from engine.world.terms import ArmyId, KingdomCode, ProvinceId, TroopTypeId


def _serving(context: SheetContext, army: ArmyId, troop_type: int) -> int:
    wanted = context.troop_type(troop_type).id
    return sum(troop.type == wanted for troop in context.armies[army].troops)


def a_way_to_the_capital(context: SheetContext, army: ArmyId) -> Reason | None:
    start = destination(context, army)
    if pool_distance(context, start, naval=context.armies[army].kind.is_naval) is None:
        return NoWayToCapital(start)
    return None


def the_garrison_can_leave(context: SheetContext, province: ProvinceId) -> Reason | None:
    army = garrison_id(context.scenario, province)
    if army not in context.armies or not context.armies[army].troops:
        return NothingToConscript(province)
    return army_not_in_battle(context, army) or a_way_to_the_capital(context, army)


def strips_a_border(context: SheetContext, province: ProvinceId) -> str | None:
    if all(map(context.is_friendly, context.scenario.lands[province].neighbours)):
        return None
    return f"{context.place(province)} lies on your border, and will have no garrison."


def conscripts_crowd_the_capital(context: SheetContext, province: ProvinceId) -> str | None:
    return crowds_the_capital(context, garrison_id(context.scenario, province))


def crowds_the_capital(context: SheetContext, army: ArmyId) -> str | None:
    """Those called to the pool are quartered there this very turn."""
    capital = context.view.capital
    away = [each for each in context.armies if camp_of(context, each) != capital]
    if army not in away:
        return None
    troops = len(context.view.forces.troops())
    troops -= sum(fit_for_service(context, each).total() for each in away)
    troops -= sum(_serving(context, each.army, each.troop_type) for each in context.given(Disband))
    return crowded(context, capital, troops)


class Conscript(Declaration, frozen=True, kw_only=True):
    """Call all of a province's own troops to the capital, to be assigned next turn."""

    title = "Conscript a province's troops"
    family = Family.FORCES
    code = "C T {province}"
    words = "Conscript Troops {province}"
    province: OwnProvinceId
    checks = (the_garrison_can_leave,)
    warnings = (strips_a_border, conscripts_crowd_the_capital)


def has_that_type(context: SheetContext, troop_type: int, army: ArmyId) -> Reason | None:
    if _serving(context, army, troop_type):
        return None
    return NoneOfThatType(army, context.troop_type(troop_type).id)


def has_that_many(
    context: SheetContext, count: int, troop_type: int, army: ArmyId
) -> Reason | None:
    if count <= (serving := _serving(context, army, troop_type)):
        return None
    return TooFewOfThatType(army, serving, context.troop_type(troop_type).id)


class Detach(Declaration, frozen=True, kw_only=True):
    """Send some troops of one type from an army to the capital, to be assigned next turn.

    The least experienced go.
    """

    title = "Detach troops"
    family = Family.FORCES
    code = "{count} {troop_type} D {army}"
    words = "{count} Troops type {troop_type} Detached from {army}"
    army: OwnArmyId
    troop_type: ServingTypeNumber
    count: Count
    checks = (army_not_in_battle, a_way_to_the_capital, has_that_type, has_that_many)
    warnings = (crowds_the_capital,)

    @property
    def slot(self) -> Hashable:
        return "release", self.army, self.troop_type


def is_hired_or_summoned(context: SheetContext, troop_type: int) -> Reason | None:
    kind = context.troop_type(troop_type)
    free_to_go = kind.mercenary or kind.id in context.scenario.summoned_types
    return None if free_to_go else NotMercenaries(kind.id)


class Disband(Declaration, frozen=True, kw_only=True):
    """Dismiss from an army all the troops of one type that are not your own, such as mercenaries.

    Mercenaries draw this turn's pay, and no more of their type can be raised until next turn.
    """

    title = "Disband troops"
    family = Family.FORCES
    code = "{troop_type} D {army}"
    words = "Troops type {troop_type} Disbanded from {army}"
    confirm = "Disband these troops? They and their experience will be gone for good."
    army: OwnArmyId
    troop_type: ServingTypeNumber
    checks = (army_not_in_battle, is_hired_or_summoned, has_that_type)

    @property
    def slot(self) -> Hashable:
        return "release", self.army, self.troop_type


def fit_for_service(
    context: SheetContext, army: ArmyId, *, newcomers: bool = True
) -> Counter[TroopTypeId]:
    """The troops that an army will have when this turn's attacks set out."""
    force, pool = context.armies[army], context.view.forces.pool
    troops = Counter(troop.type for troop in force.troops)
    for joining in context.given(AssignTroop) if newcomers else ():
        if joining.army == army and turns_to_join(context, joining.troop, army) == 1:
            troops[pool[joining.troop - 1].type] += 1
    for detach in context.given(Detach):
        if detach.army == army:
            troops[context.troop_type(detach.troop_type).id] -= detach.count
    for disband in context.given(Disband):
        if disband.army == army:
            troops[context.troop_type(disband.troop_type).id] = 0
    called_up = (each.province == force.province for each in context.given(Conscript))
    return Counter() if not force.kind.is_imperial and any(called_up) else +troops


def release_troops(play: Play, turn_orders: TurnOrders) -> None:
    for disband in turn_orders.of(Disband):
        army = play.world.armies[disband.kingdom].get(disband.order.army)
        leaving = _of_type(play, disband.kingdom, army, disband.order.troop_type)
        if army and leaving:
            army.troops = [troop for troop in army.troops if troop not in leaving]
            _pay_for_the_turn(play, army, leaving)
            play.flags.disbanded[disband.kingdom] += leaving
            disband.done()
        else:
            disband.fail(TroopsGone())
    for detach in turn_orders.of(Detach):
        army = play.world.armies[detach.kingdom].get(detach.order.army)
        leaving = _of_type(play, detach.kingdom, army, detach.order.troop_type)
        _recall(play, detach, army, leaving[: detach.order.count])
    for call in turn_orders.of(Conscript):
        army = play.world.armies[call.kingdom].get(garrison_id(play.scenario, call.order.province))
        _recall(play, call, army, list(army.troops) if army else [])


def _pay_for_the_turn(play: Play, army: Army, troops: list[Troop]) -> None:
    seasons = seasons_in_turn(play.tuning, play.date.season, play.years).upkeep
    due = pay(play.scenario, troops) * upkeep_rate(play.tuning, army.id, army.status) * seasons
    play.book(army.kingdom, Account.UPKEEP, -round(due))


def _of_type(play: Play, kingdom: KingdomCode, army: Army | None, number: int) -> list[Troop]:
    """An army's troops of one type, the least experienced first."""
    wanted = play.scenario.numbered_types[kingdom][number - 1]
    found = (troop for troop in (army.troops if army else ()) if troop.type == wanted)
    return sorted(found, key=lambda troop: (troop.experience, -troop.id))


def _recall(play: Play, given: GivenOrder[Order], army: Army | None, troops: list[Troop]) -> None:
    if army is None or not troops:
        given.fail(TroopsGone())
        return
    naval = army.kind.is_naval
    passable = passable_for(play, given.kingdom, naval=naval)
    home = depot(play, given.kingdom, naval=naval)
    if home not in distances(play.scenario, army.province, passable):
        given.fail(WayToCapitalClosed())
        return
    army.troops = [troop for troop in army.troops if troop not in troops]
    to_the_pool(play, given.kingdom, troops)
    given.done()
