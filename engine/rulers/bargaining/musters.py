"""Whether a ruler has the forces to keep a promise of war."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from engine.orders.sheet.context import SheetContext
from engine.rulers.bargaining.stakes import Stakes
from engine.rulers.estimates import left_after_the_turn
from engine.view.forces import Force
from engine.world.terms import ArmyId, ArmyKind, ArmyStatus, KingdomCode, ProvinceId

WAR_NOTICE = 3  # turns: one to hear of the bargain, one to prepare, and one to spare
BAND = 4  # troops: the least that is worth sending on a raid
RAID_ODDS = 0.8  # against the garrison: enough that it will not be hopeless in two turns
INVASION_ODDS = 1.6  # against all who would defend
WAR_CHEST = 3  # times what an invasion costs to prepare, since nobody in debt may attack
NEAR = 2  # provinces: an army this far from the border is there in a turn


class PossibleRaid(NamedTuple):
    odds: float  # against the garrison
    army: ArmyId
    province: ProvinceId


def can_attack(stakes: Stakes, enemy: KingdomCode) -> bool:
    situation = stakes.situation
    if not can_pay_for_war(situation.context):
        return False
    ways = len(raiders(stakes, enemy)) + _can_invade(stakes, enemy)
    # One army is not enough to count on, if it may be needed at home.
    return ways > bool(situation.aggressors)


def can_pay_for_war(context: SheetContext) -> bool:
    return left_after_the_turn(context) >= WAR_CHEST * context.tuning.war.invasion_cost


def raiders(stakes: Stakes, enemy: KingdomCode, odds: float = RAID_ODDS) -> set[ArmyId]:
    """The forces that could raid it at these odds or better."""
    return {raid.army for raid in possible_raids(stakes, enemy) if raid.odds >= odds}


def possible_raids(stakes: Stakes, enemy: KingdomCode, band: int = BAND) -> Iterator[PossibleRaid]:
    """By the forces that stand on its border now, and have at least `band` troops."""
    situation = stakes.situation
    limit = situation.context.tuning.war.raid.limit
    for province in _land_border(stakes, enemy):
        near = situation.scenario.lands[province].neighbours
        for force in situation.context.armies.values():
            fits = len(force.troops) >= band and (
                len(force.troops) <= limit or not force.kind.is_imperial
            )
            if fits and force.province in near and _is_ready(stakes, force):
                strength = situation.troop_strength.weigh_each(force.troops[:limit])
                odds = strength / max(1, situation.garrison_of(province))
                yield PossibleRaid(odds, force.id, province)


def _can_invade(stakes: Stakes, enemy: KingdomCode) -> bool:
    situation, context = stakes.situation, stakes.situation.context
    armies = [
        army
        for army in context.armies.values()
        if army.kind is ArmyKind.IMPERIAL_ARMY
        and _is_ready(stakes, army)
        and len(army.troops) >= context.tuning.war.invasion_least
    ]
    for province in _land_border(stakes, enemy):
        near = (army for army in armies if _is_near(stakes, army, province))
        strength = fsum(situation.troop_strength.weigh_each(army.troops) for army in near)
        if strength >= INVASION_ODDS * situation.defence_of(province):
            return True
    return False


def _is_ready(stakes: Stakes, force: Force) -> bool:
    engaged = force.id in stakes.situation.context.in_battle
    return not (engaged or force.kind.is_naval or force.status is ArmyStatus.DEFENSIVE)


def _is_near(stakes: Stakes, army: Force, province: ProvinceId) -> bool:
    context = stakes.situation.context
    reach = context.reach(army.province, naval=False)
    camps = context.scenario.lands[province].neighbours
    return any(reach[camp] <= NEAR for camp in camps if camp in reach)


def _land_border(stakes: Stakes, enemy: KingdomCode) -> list[ProvinceId]:
    lands = stakes.situation.scenario.lands
    return [province for province in stakes.borders.get(enemy, []) if not lands[province].sea]
