"""How many troops a ruler wants, and where."""

from collections import Counter
from functools import cache, partial

from engine.orders.forces.joining import AssignTroop, pool_distance
from engine.rulers.camps import Camps
from engine.rulers.situation import Situation
from engine.view.forces import Force
from engine.world.amendments import amendable
from engine.world.army_facts import garrison_id
from engine.world.terms import ArmyId, ArmyKind, ArmyStatus, ProvinceId, Rating

FIELD_ARMY = 22  # troops, and two more for each point of aggression
MINOR_ARMY = 9  # troops, and one more for each point of aggression
OCCUPATION = 4  # troops, to keep another nation's province from rising; a great kingdom adds two
OUTPOST = 2  # troops, in other conquests and beside a dangerous neighbour
CAPITAL_GUARD = 4  # troops; this and a home province's outpost grow with the danger
ALARM = 2  # the danger beside a kingdom that is making war on us


@amendable
def garrison_wanted(situation: Situation, province: ProvinceId) -> int:
    held, land = situation.view.provinces[province], situation.scenario.lands[province]
    danger = situation.dangers.get(province, 0)
    # A shrewd ruler meets danger with its field armies, and does not swell its garrisons.
    nervous = situation.context.realm.playable and not situation.shrewd
    alarmed = nervous * ((danger >= ALARM) + (danger >= 1 and situation.is_rich))
    if province == situation.view.capital:
        return CAPITAL_GUARD * (1 + alarmed + bool(situation.oppressors))
    if not situation.is_home(province):
        restless = land.home in situation.scenario.realms and held.loyalty <= Rating.ADEQUATE
        return OCCUPATION + 2 * situation.context.realm.playable if restless else OUTPOST
    # A garrison alone stops nobody, so the armies that could relieve it come first.
    return OUTPOST * (1 + alarmed * _armies_are_full(situation)) if danger else 0


def _armies_are_full(situation: Situation) -> bool:
    armies = (a for a in situation.context.armies.values() if a.kind is ArmyKind.IMPERIAL_ARMY)
    return all(len(army.troops) >= FIELD_ARMY for army in armies)


def imperial_wanted(situation: Situation) -> dict[ArmyId, int]:
    """The strongest first, since one full army is worth more than two half empty."""
    context, aggression = situation.context, situation.temperament.aggression
    numbers, wanted = context.tuning.war, {}
    at_full_strength = situation.is_rich or situation.fronts
    forces = sorted(context.armies.values(), key=lambda force: -len(force.troops))
    for rank, army in enumerate(f for f in forces if f.kind is ArmyKind.IMPERIAL_ARMY):
        if context.realm.playable:
            size = FIELD_ARMY + 2 * aggression + (4 if at_full_strength else -4 * bool(rank))
        else:
            size = 0 if rank > len(situation.land) // 3 else MINOR_ARMY + aggression
        wanted[army.id] = min(numbers.army_limit, size + 4 * bool(size and situation.aggressors))
    seafaring = len(situation.land) < len(context.view.provinces)
    for navy in (force for force in forces if force.kind is ArmyKind.IMPERIAL_NAVY):
        wanted[navy.id] = numbers.invasion_least + aggression if seafaring or navy.troops else 0
    return wanted


def shortfalls(situation: Situation) -> tuple[dict[ArmyId, int], dict[ArmyId, int]]:
    """What the garrisons lack, and what the imperial forces do, with those on their way.

    A force that cannot march away from a crowded camp is sent no more than the camp has room for.
    """
    context = situation.context
    coming = Counter(march.army for march in context.view.forces.marching)
    coming.update(order.army for order in context.given(AssignTroop))
    promised = Counter[ProvinceId]()
    see_camps = cache(partial(Camps, context))  # most forces lack nothing, or can march

    def lacking(wanted: dict[ArmyId, int]) -> dict[ArmyId, int]:
        forces = (context.armies[army] for army in wanted if army in context.armies)
        gaps = {f.id: wanted[f.id] - len(f.troops) - coming[f.id] for f in forces}
        short = (army for army, gap in gaps.items() if gap > 0 and _supplied(context.armies[army]))
        return {army: n for army in short if (n := _quartered(army, gaps[army])) > 0}

    def _quartered(army: ArmyId, gap: int) -> int:
        force = context.armies[army]
        mobile = force.kind.is_imperial and force.status is ArmyStatus.ACTIVE
        mobile = mobile and len(context.reach(force.province, naval=force.kind.is_naval)) > 1
        if mobile or army in context.in_battle:
            return gap
        # The pool is quartered at the capital already, and most of it is about to leave.
        camps = see_camps()
        leaving = camps.waiting * (force.province == context.view.capital)
        gap = min(gap, camps.room(force.province, less=leaving) - promised[force.province])
        promised[force.province] += gap
        return gap

    def _supplied(force: Force) -> bool:
        return pool_distance(context, force.province, naval=force.kind.is_naval) is not None

    by_need = sorted(situation.land, key=lambda province: context.view.provinces[province].loyalty)
    garrisons = {garrison_id(context.scenario, p): garrison_wanted(situation, p) for p in by_need}
    return lacking(garrisons), lacking(imperial_wanted(situation))
