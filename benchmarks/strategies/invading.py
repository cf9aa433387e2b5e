"""How a script prepares invasions of its own. The ruler fills in their forms on the next turn."""

from collections.abc import Callable
from math import fsum

from benchmarks.strategies.promises import would_break_word
from benchmarks.strategies.script import ScriptDraft
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.forces.releasing import fit_for_service
from engine.orders.war.intents import IntentToInvade
from engine.rulers.war.defence import home_guard
from engine.view.forces import Force
from engine.world.army_facts import pace
from engine.world.terms import ArmyKind, ArmyStatus, ProvinceId

BOTHER = 8  # what any invasion costs in time and trouble, counted as defenders


def invade(
    draft: ScriptDraft,
    worth: Callable[[ProvinceId], float],
    odds: float,
    *,
    with_guards: bool = False,
    faithless: bool = False,
) -> None:
    """Send the free armies at all that they can take next turn at these odds, the best first."""
    context, situation = draft.context, draft.situation
    if draft.view.standing.exiled:
        return
    armies = _ready_armies(draft, with_guards=with_guards)
    camps = {army.id: _camps(draft, army) for army in armies}
    lands = context.scenario.lands
    near = {p for each in camps.values() for camp in each for p in lands[camp].neighbours}
    prizes = [
        province
        for province in sorted(near)
        if _is_open(draft, province)
        and (faithless or not would_break_word(draft, province))
        and worth(province) > 0
    ]
    for prize in sorted(prizes, key=lambda p: -worth(p) / (BOTHER + situation.defence_of(p))):
        border = lands[prize].neighbours
        able = [a for a in armies if a.id not in draft.busy and camps[a.id].keys() & border]
        party = _fewest(draft, able, odds * situation.defence_of(prize))
        if party and draft.insist(IntentToInvade(province=prize)):
            draft.targets.append(prize)
            for army in party:
                reach = camps[army.id]
                _march(draft, army, min((p for p in border if p in reach), key=reach.__getitem__))


def _ready_armies(draft: ScriptDraft, *, with_guards: bool) -> list[Force]:
    context, guards = draft.context, () if with_guards else home_guard(draft)
    return [
        force
        for force in draft.free_forces()
        if force.kind is ArmyKind.IMPERIAL_ARMY
        and force.id not in guards
        and fit_for_service(context, force.id).total() >= context.tuning.war.invasion_least
    ]


def _camps(draft: ScriptDraft, army: Force) -> dict[ProvinceId, int]:
    """Where an army could stand when this turn ends, and how far off that is."""
    context = draft.context
    if army.status is ArmyStatus.DEFENSIVE:
        return {army.province: 0}
    speed = pace(context.scenario, context.tuning, army.troops)
    reach = context.reach(army.province, naval=False)
    return {p: steps for p, steps in reach.items() if steps <= speed and context.is_friendly(p)}


def _is_open(draft: ScriptDraft, province: ProvinceId) -> bool:
    context, wars = draft.context, draft.view.wars
    return not (
        context.scenario.lands[province].sea
        or context.is_friendly(province)
        or province in (*draft.targets, *wars.invasions, *wars.battles)
        or context.owner(province) in draft.view.relations.sworn
    )


def _fewest(draft: ScriptDraft, armies: list[Force], needed: float) -> list[Force]:
    """The weakest army that will do alone, or else the strongest few; none if all are too weak."""
    weigh = draft.situation.troop_strength.weigh
    strength = {army.id: weigh(fit_for_service(draft.context, army.id)) for army in armies}
    ranked = sorted(armies, key=lambda army: -strength[army.id])
    if alone := [army for army in ranked if strength[army.id] >= needed]:
        return alone[-1:]
    parties = (ranked[:count] for count in range(2, len(ranked) + 1))
    return next((each for each in parties if fsum(strength[a.id] for a in each) >= needed), [])


def _march(draft: ScriptDraft, army: Force, camp: ProvinceId) -> None:
    if army.status is ArmyStatus.DEFENSIVE:
        draft.insist(ChangeStatus(army=army.id))
    elif camp != army.province:
        draft.insist(MoveArmy(army=army.id, province=camp))
    draft.engage(army.id)
