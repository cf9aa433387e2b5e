"""Characters and troops that join an army."""

from collections.abc import Container

from engine.events.reasons import Reason
from engine.events.reasons.forces import (
    ArmyIsFull,
    NoWayFromCapital,
    ShipsNeedANavy,
    TroopsNeedAnArmy,
)
from engine.orders.forces.marching_orders import destination
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnArmyId
from engine.orders.sheet.order import CharacterCommand, Family, TroopCommand
from engine.world.army_facts import is_ship
from engine.world.paths import harbour, open_to
from engine.world.terms import ArmyId, CharacterId, ProvinceId


def too_late_for_the_battle(
    context: SheetContext, character: CharacterId, army: ArmyId
) -> str | None:
    if army in context.in_battle:
        place = context.place(context.in_battle[army])
        return f"{context.who(character)} will reach {army} too late for the battle in {place}."
    return None


class Join(CharacterCommand, frozen=True, kw_only=True):
    """Go to an army or navy, wherever it is, and stay with it until given any other command.

    A character with an army fights in its battles, may command it, and may prepare a strategic
    spell. Leave the line blank on later turns to stay.
    """

    title = "Join an army"
    family = Family.FORCES
    code = "J {army}"
    words = "Join {army}"
    army: OwnArmyId
    warnings = (too_late_for_the_battle,)


def pool_distance(context: SheetContext, goal: ProvinceId, *, naval: bool) -> int | None:
    """How far the capital's pool is from a province, if a friendly way joins them."""
    start: ProvinceId | None = context.view.capital
    if naval:
        start = harbour(context.scenario, context.view.capital, context.view.provinces.__contains__)
    if start is None:
        return None
    if goal not in context.view.wars.battles:
        return context.reach(start, naval=naval).get(goal)
    passable = open_to(context.scenario, lambda p: p == goal or context.is_friendly(p), naval=naval)
    return context.marches(naval=naval).distances(start, passable).get(goal)


def turns_to_join(context: SheetContext, troop: int, army: ArmyId) -> int | None:
    """On which turn from now, counting this one, a troop would reach an army; none if never."""
    force = context.armies[army]
    distance = pool_distance(context, destination(context, army), naval=force.kind.is_naval)
    movement = context.scenario.troop_types[context.view.forces.pool[troop - 1].type].movement
    return None if distance is None else max(1, -(-distance // movement))


def land_to_land_and_ships_to_ships(
    context: SheetContext, troop: int, army: ArmyId
) -> Reason | None:
    ship = is_ship(context.scenario, context.view.forces.pool[troop - 1])
    if ship == context.armies[army].kind.is_naval:
        return None
    if ship:
        return ShipsNeedANavy(troop)
    return TroopsNeedAnArmy(troop)


def a_friendly_way(context: SheetContext, army: ArmyId) -> Reason | None:
    force, goal = context.armies[army], destination(context, army)
    if pool_distance(context, goal, naval=force.kind.is_naval) is None:
        return NoWayFromCapital(army, goal)
    return None


def places_left(context: SheetContext, army: ArmyId, besides: Container[int]) -> int:
    """An army's room for the troops `besides`, when all others on their way to it have come."""
    given = context.given(AssignTroop)
    coming = sum(each.army == army and each.troop not in besides for each in given)
    coming += sum(march.army == army for march in context.view.forces.marching)
    return context.tuning.war.army_limit - len(context.armies[army].troops) - coming


def room_in_the_army(context: SheetContext, troop: int, army: ArmyId) -> Reason | None:
    if places_left(context, army, besides=(troop,)) <= 0:
        return ArmyIsFull(army, context.tuning.war.army_limit)
    return None


def a_long_march(context: SheetContext, troop: int, army: ArmyId) -> str | None:
    turns = turns_to_join(context, troop, army) or 1
    return f"Troop {troop} will take {turns} turns to reach {army}." if turns > 1 else None


class AssignTroop(TroopCommand, frozen=True, kw_only=True):
    """Send a troop from the capital to an army or navy, by a friendly way and at its own speed.

    A troop that is given no command joins the capital's provincial army. One sent to an army that
    is drawn up for a set piece may or may not arrive in time to fight.
    """

    title = "Assign a troop"
    family = Family.FORCES
    code = "J {army}"
    words = "Join {army}"
    army: OwnArmyId
    checks = (land_to_land_and_ships_to_ships, a_friendly_way, room_in_the_army)
    notes = (a_long_march,)
