"""The adviser who marches armies to the set pieces that are to be fought in our provinces."""

from math import inf

from engine.orders.forces.marching_orders import MoveArmy
from engine.rulers.draft import SheetDraft
from engine.view.forces import Force
from engine.world.army_facts import pace
from engine.world.terms import ArmyKind, ArmyStatus, ProvinceId

SAFE = 1.6  # odds at which the defenders need no help
WORTHWHILE = 0.8  # odds that the help must bring them to


def march_to_the_battle(draft: SheetDraft) -> None:
    if not draft.situation.craft.foresight:
        return
    strength = draft.situation.troop_strength
    for battle in draft.view.wars.battles.values():
        if battle.attacking or not (army := _greatest_in_reach(draft, battle.province)):
            continue
        ours, theirs = strength.weigh_each(battle.troops), strength.weigh(battle.estimate)
        if ours < SAFE * theirs and ours + strength.weigh_each(army.troops) >= WORTHWHILE * theirs:
            name = draft.context.scenario.lands[battle.province].name
            draft.offer(MoveArmy(army=army.id, province=battle.province), f"To relieve {name}")


def _greatest_in_reach(draft: SheetDraft, province: ProvinceId) -> Force | None:
    context = draft.context
    near = (
        army
        for army in draft.free_forces()
        if army.kind is ArmyKind.IMPERIAL_ARMY and army.status is ArmyStatus.ACTIVE and army.troops
        if context.reach(army.province, naval=False).get(province, inf)
        <= pace(context.scenario, context.tuning, army.troops)
    )
    return max(near, key=lambda army: len(army.troops), default=None)
