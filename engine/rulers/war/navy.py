"""The adviser who sends idle navies against seazones."""

from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.rulers.draft import SheetDraft
from engine.rulers.war.objections import valuer_for
from engine.rulers.war.province_value import Prize, wants_more_land
from engine.view.forces import Force
from engine.world.army_facts import pace
from engine.world.terms import ArmyKind, ArmyStatus, ProvinceId

SEA_ODDS = 1.8  # ships are dear, and a seazone pays little
SQUADRON = 4  # ships: the least that puts to sea


def sail(draft: SheetDraft) -> None:
    chosen: list[ProvinceId] = []
    for navy in draft.free_forces():
        if navy.kind is not ArmyKind.IMPERIAL_NAVY or len(navy.troops) < SQUADRON:
            continue
        prizes = [prize for prize in _prizes(draft, navy) if prize.province not in chosen]
        if not (prize := max(prizes, key=lambda each: each.worth, default=None)):
            continue
        chosen.append(prize.province)
        if navy.status is ArmyStatus.DEFENSIVE:
            draft.offer(ChangeStatus(army=navy.id), prize.reason)
        else:
            draft.offer(MoveArmy(army=navy.id, province=prize.province), prize.reason)


def _prizes(draft: SheetDraft, navy: Force) -> list[Prize]:
    """Seazones beside our own waters or coasts that are ours by right, unclaimed, or a foe's."""
    context, situation = draft.context, draft.situation
    if draft.view.today.peace:
        return []
    hungry, lands = wants_more_land(situation), context.scenario.lands
    strength = situation.troop_strength.weigh_each(navy.troops, at_sea=True)
    seas = sorted({p for near in situation.frontier.values() for p in near if lands[p].sea})
    fair_game = [
        sea
        for sea in seas
        if (situation.is_home(sea) or (hungry and _may_be_taken(draft, sea)))
        and strength >= SEA_ODDS * situation.defence_of(sea)
    ]
    if not fair_game:
        return []
    reach, speed = (
        context.reach(navy.province, naval=True),
        pace(context.scenario, context.tuning, navy.troops),
    )
    in_reach = (sea for sea in fair_game if reach.get(sea, speed + 1) <= speed)
    return [prize for prize in map(valuer_for(draft).appraise, in_reach) if prize.worth]


def _may_be_taken(draft: SheetDraft, sea: ProvinceId) -> bool:
    owner = draft.context.owner(sea)
    if owner in draft.view.relations.bound:
        return False
    if sea in draft.view.intel.losses:  # it would not stay taken
        return False
    coveted = {sea, *draft.context.scenario.lands[sea].neighbours} & set(draft.context.realm.goals)
    return owner in draft.context.scenario.areas or owner in draft.situation.foes or bool(coveted)
