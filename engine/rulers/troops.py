"""The adviser who gathers troops where they are wanted."""

from collections import Counter

from engine.orders.forces.joining import AssignTroop
from engine.orders.forces.marching_orders import camp_of, is_massed
from engine.orders.forces.releasing import Conscript, Detach, Disband
from engine.rulers.camps import Camps
from engine.rulers.draft import SheetDraft
from engine.rulers.troop_targets import garrison_wanted, imperial_wanted, shortfalls
from engine.view.forces import Force
from engine.world.army_facts import garrison_id
from engine.world.terms import ArmyId, ArmyKind, ArmyStatus

WORTH_A_MARCH = 4  # troops


def assign_the_pool(draft: SheetDraft) -> None:
    """Assign the unassigned troops.

    The poorest troops go to garrisons, and the best to the field.
    """
    pool, troop_strength = draft.view.forces.pool, draft.situation.troop_strength
    if not pool:
        return
    waiting = sorted(
        range(1, len(pool) + 1), key=lambda n: troop_strength.quality(pool[n - 1].type)
    )
    garrisons, imperial = shortfalls(draft.situation)
    armies, numbers = draft.context.armies, draft.context.tuning.war
    if draft.view.wars.invasions:
        for army in list(imperial)[:1]:
            short = numbers.invasion_least - len(armies[army].troops)
            _send(draft, waiting, army, short, f"Makes {army} strong enough to invade", best=True)
    if draft.situation.threats and draft.context.realm.playable:
        # Outposts would be taken one by one, where one army can answer for them all.
        for army, count in list(imperial.items())[:1]:
            _send(draft, waiting, army, count, f"{army} must meet a mightier enemy", best=True)
            del imperial[army]
    for army, count in garrisons.items():
        place = draft.context.scenario.lands[armies[army].province].name
        _send(draft, waiting, army, count, f"{place} needs a garrison")
    for army, count in imperial.items():
        _send(draft, waiting, army, count, f"Brings {army} up to strength", best=True)
    _place_the_rest(draft, waiting)


def _place_the_rest(draft: SheetDraft, waiting: list[int]) -> None:
    """Spare troops go to the field if there is room, and otherwise to the emptiest garrisons."""
    context = draft.context
    for army in imperial_wanted(draft.situation):
        if not waiting:
            return
        force, count = context.armies[army], len(waiting)
        if force.status is ArmyStatus.DEFENSIVE:
            leaving = len(waiting) * (force.province == draft.view.capital)
            count = Camps(context).room(force.province, less=leaving)
        _send(draft, waiting, army, count, "Of more use in the field", best=True)
    garrisons = [force for force in context.armies.values() if not force.kind.is_imperial]
    for troop in waiting:
        camps = Camps(context)
        garrisons.sort(key=lambda force: -camps.room(force.province))
        for force in garrisons:
            if draft.offer(AssignTroop(troop=troop, army=force.id), "It costs least to keep there"):
                break


def _send(
    draft: SheetDraft,
    waiting: list[int],
    army: ArmyId,
    count: int,
    reason: str,
    *,
    best: bool = False,
) -> None:
    for troop in waiting[::-1] if best else waiting[:]:
        if count <= 0:
            return
        if draft.offer(AssignTroop(troop=troop, army=army), reason):
            waiting.remove(troop)
            count -= 1


def regroup(draft: SheetDraft) -> None:
    """Pay off what cannot be afforded, and call idle troops to the capital for next turn."""
    _pay_off_mercenaries(draft)
    _call_up_the_idle(draft)
    _merge_remnants(draft)
    _ease_crowds(draft)


def _call_up_the_idle(draft: SheetDraft) -> None:
    context = draft.context
    posted = (context.armies.get(garrison_id(context.scenario, p)) for p in draft.situation.land)
    idle = [
        f for f in posted if f and f.id not in draft.busy and _surplus(draft, f) >= WORTH_A_MARCH
    ]
    if not idle:
        return
    garrisons, imperial = shortfalls(draft.situation)
    ashore = (gap for army, gap in imperial.items() if not ArmyKind.of(army).is_naval)
    lacking = sum(garrisons.values()) + sum(ashore)
    for force in idle:
        if lacking > 0:
            lacking -= _thin_out(draft, force, lacking)


def _ease_crowds(draft: SheetDraft) -> None:
    """Where a crowd cannot march apart this turn, the few too many are called to the capital."""
    context, capital = draft.context, draft.view.capital
    if len(draft.view.forces.troops()) < context.tuning.war.crowded:
        return
    camps = Camps(context)
    for force in sorted(draft.free_forces(), key=lambda f: (f.kind.is_imperial, len(f.troops))):
        camp = camp_of(context, force.id)
        if camp == capital or not camps.excess(camp) or is_massed(context, camp):
            continue
        if not force.kind.is_naval and camps.excess(camp) <= camps.room(capital):
            _detach(draft, force, camps.excess(camp), "The camp costs more than they are worth")
            camps = Camps(context)


def _pay_off_mercenaries(draft: SheetDraft) -> None:
    context = draft.context
    hired = [
        (force.id, number)
        for number, kind in enumerate(context.realm.troop_types, 1)
        if context.scenario.troop_types[kind].mercenary
        for force in draft.free_forces()
        if any(troop.type == kind for troop in force.troops)
    ]
    if hired and (draft.view.today.peace or draft.budget.spare < 0):
        for army, number in hired:
            draft.offer(Disband(army=army, troop_type=number), "Their pay is more than they earn")


def _surplus(draft: SheetDraft, garrison: Force) -> int:
    situation, province = draft.situation, garrison.province
    keep = garrison_wanted(situation, province) + 2 * bool(situation.dangers.get(province))
    return len(garrison.troops) - keep


def _thin_out(draft: SheetDraft, garrison: Force, lacking: int) -> int:
    situation, province = draft.situation, garrison.province
    wanted, surplus = garrison_wanted(situation, province), min(lacking, _surplus(draft, garrison))
    if surplus < WORTH_A_MARCH:
        return 0
    if province != draft.view.capital:
        room = Camps(draft.context).room(draft.view.capital)
        if room < len(garrison.troops):
            return _detach(draft, garrison, min(room, surplus), "More than the province needs")
    # The sheet would warn a player against emptying any border province, however quiet.
    if not wanted and (draft.sovereign or province not in situation.frontier):
        called = draft.offer(Conscript(province=province), "No enemy borders it")
        return len(garrison.troops) * called
    return _detach(draft, garrison, surplus, "More than the province needs")


def _merge_remnants(draft: SheetDraft) -> None:
    """When no army is fit to invade, and none can be made so with money, the rest feed the best."""
    least = draft.context.tuning.war.invasion_least
    armies = [
        f for f in draft.context.armies.values() if f.kind is ArmyKind.IMPERIAL_ARMY and f.troops
    ]
    armies.sort(key=lambda army: -len(army.troops))
    if len(armies) < 2 or len(armies[-1].troops) >= least or draft.view.forces.pool:
        return
    room = imperial_wanted(draft.situation)[armies[0].id] - len(armies[0].troops)
    room, remnant = min(room, Camps(draft.context).room(draft.view.capital)), armies[-1]
    if remnant.id not in draft.busy and room >= len(remnant.troops) and draft.budget.spare < 0:
        _detach(draft, remnant, len(remnant.troops), f"Of more use with {armies[0].id}")


def _detach(draft: SheetDraft, force: Force, most: int, reason: str) -> int:
    types, sent = draft.context.realm.troop_types, 0
    for kind, serving in Counter(troop.type for troop in force.troops).most_common():
        count = min(serving, most - sent)
        if count and kind in types:
            order = Detach(army=force.id, troop_type=types.index(kind) + 1, count=count)
            sent += count * draft.offer(order, reason)
    return sent
