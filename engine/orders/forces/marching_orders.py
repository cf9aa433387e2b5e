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
from engine.orders.sheet.order import ArmyCommand, Family
from engine.orders.sheet.promises import breaks_our_word
from engine.world.army_facts import pace
from engine.world.paths import is_water
from engine.world.terms import ArmyId, ArmyStatus, ProvinceId


def destination(context: SheetContext, army: ArmyId) -> ProvinceId:
    """Where an army will stand once this sheet's moves are made."""
    command = context.command_to(army)
    return command.province if isinstance(command, MoveArmy) else context.armies[army].province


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
    there = [
        force for force in context.armies.values() if destination(context, force.id) == province
    ]
    return crowded(context, province, sum(len(force.troops) for force in there))


def crowded(context: SheetContext, province: ProvinceId, troops: int) -> str | None:
    if troops >= context.tuning.war.crowded:
        return f"{troops} troops will be quartered in {context.place(province)}, at a steep cost."
    return None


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
    warnings = (means_battle, sails_against_our_word, overcrowds)
