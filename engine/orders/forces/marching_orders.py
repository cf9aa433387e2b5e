"""The command that moves an imperial army or navy."""

from engine.events.reasons import Reason
from engine.events.reasons.forces import (
    AlreadyThere,
    MustInvadeToEnter,
    NoCoastThere,
    NoSeaAttackInPeace,
    NoShipsToAttack,
    NoWayBetween,
    OnDefensiveStatus,
    OnlyShipsGoThere,
    TooFarToMarch,
)
from engine.orders.sheet.checks import army_not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId
from engine.orders.sheet.order import ArmyCommand, Declaration, Family, WarForm
from engine.orders.sheet.promises import breaks_our_word
from engine.realm.economy.upkeep import encampment
from engine.world.army_facts import pace
from engine.world.paths import is_water
from engine.world.terms import ArmyId, ArmyStatus, ProvinceId


def destination(context: SheetContext, army: ArmyId) -> ProvinceId:
    """Where an army will stand once this sheet's moves are made."""
    command = context.command_to(army)
    return command.province if isinstance(command, MoveArmy) else context.armies[army].province


def camp_of(context: SheetContext, army: ArmyId) -> ProvinceId:
    """Where an army will be quartered once this sheet's moves and invasions are made."""
    abroad = (form.invaders.get(army) for form in context.given(WarForm))
    return next(filter(None, abroad), None) or destination(context, army)


def is_active(context: SheetContext, army: ArmyId) -> Reason | None:
    if context.armies[army].status is ArmyStatus.DEFENSIVE:
        return OnDefensiveStatus(army)
    return None


def in_its_element(context: SheetContext, army: ArmyId, province: ProvinceId) -> Reason | None:
    if not context.armies[army].kind.is_naval:
        at_sea = context.scenario.lands[province].sea
        return OnlyShipsGoThere(province) if at_sea else None
    if not is_water(context.scenario, province):
        return NoCoastThere(province, army)
    return None


def not_foreign_land(context: SheetContext, province: ProvinceId) -> Reason | None:
    if context.is_friendly(province) or context.scenario.lands[province].sea:
        return None
    return MustInvadeToEnter(province)


def within_a_march(context: SheetContext, army: ArmyId, province: ProvinceId) -> Reason | None:
    force = context.armies[army]
    if province == force.province:
        return AlreadyThere(army, province)
    distance = context.reach(force.province, naval=force.kind.is_naval).get(province)
    if distance is None:
        return NoWayBetween(force.province, province)
    if distance > (speed := pace(context.scenario, context.tuning, force.troops)):
        return TooFarToMarch(province, distance, army, speed)
    return None


def may_attack_at_sea(context: SheetContext, army: ArmyId, province: ProvinceId) -> Reason | None:
    if context.is_friendly(province):
        return None
    if context.view.today.peace:
        return NoSeaAttackInPeace(province)
    if not context.armies[army].troops:
        return NoShipsToAttack(army, province)
    return None


def means_battle(context: SheetContext, army: ArmyId, province: ProvinceId) -> str | None:
    if context.is_friendly(province):
        return None
    owner = context.name(context.owner(province))
    return f"{army} will fight {owner} for {context.place(province)} this turn."


def sails_against_our_word(context: SheetContext, province: ProvinceId) -> str | None:
    return None if context.is_friendly(province) else breaks_our_word(context, province)


def overcrowds(context: SheetContext, province: ProvinceId) -> str | None:
    warning = crowded(context, province, _camped(context, province))
    return None if warning and is_massed(context, province) else warning


def masses(context: SheetContext, province: ProvinceId) -> str | None:
    note = cost_of_massing(context, province, _camped(context, province))
    return note if note and is_massed(context, province) else None


def crowded(context: SheetContext, province: ProvinceId, troops: int) -> str | None:
    if troops >= context.tuning.war.crowded:
        return f"{troops} troops will be quartered in {context.place(province)}, at a steep cost."
    return None


def cost_of_massing(context: SheetContext, province: ProvinceId, troops: int) -> str | None:
    if troops < context.tuning.war.crowded:
        return None
    cost = round(encampment(context.tuning, troops))
    price = context.scenario.words.say(f"{cost:,} talents a {context.tuning.calendar.turn_name}")
    return f"The camp of {troops} troops in {context.place(province)} will cost {price}."


def is_massed(context: SheetContext, province: ProvinceId) -> bool:
    """Whether troops are together there on purpose.

    They fight there, or will invade from there and have no roomier place to set out from.
    """
    invaded = (camp for form in context.given(WarForm) for camp in form.invaders.values())
    if province in context.view.wars.battles or province in invaded:
        return True
    lands = context.scenario.lands
    there = [
        army
        for army, force in context.armies.items()
        if force.kind.is_imperial and force.troops and camp_of(context, army) == province
    ]
    aims = (order.next_invasion for order in context.given(Declaration))
    borders = [lands[aim].neighbours for aim in aims if aim and province in lands[aim].neighbours]
    if not there or not borders:
        return False
    bases = [base for base in borders[0] if all(base in border for border in borders)]
    return not any(_has_room(context, army, base) for army in there for base in bases)


def _has_room(context: SheetContext, army: ArmyId, province: ProvinceId) -> bool:
    """Whether an army could camp in another province this turn, and not crowd it."""
    force = context.armies[army]
    if province == camp_of(context, army) or not context.is_friendly(province):
        return False
    if army in context.in_battle or is_active(context, army):
        return False
    if in_its_element(context, army, province):
        return False
    near = province == force.province or not within_a_march(context, army, province)
    return near and _camped(context, province) + len(force.troops) < context.tuning.war.crowded


def _camped(context: SheetContext, province: ProvinceId) -> int:
    forces = context.armies.values()
    return sum(len(force.troops) for force in forces if camp_of(context, force.id) == province)


class MoveArmy(ArmyCommand, frozen=True, kw_only=True):
    """March an active imperial army through your own and your allies' provinces.

    It goes as far as its slowest troop can. A navy sails through any seazone and along friendly
    coasts; if it ends its move in a foreign seazone, it fights for it at once.
    """

    title = "Move an army or navy"
    family = Family.FORCES
    code = "M P {province}"
    words = "Move to Province {province}"
    province: AnyProvinceId
    checks = (
        army_not_in_battle,
        is_active,
        in_its_element,
        not_foreign_land,
        within_a_march,
        may_attack_at_sea,
    )
    warnings = (sails_against_our_word, overcrowds)
    notes = (means_battle, masses)
