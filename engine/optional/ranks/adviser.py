"""What a ruler does for its coming ranks: it makes their raids in time, and lays money by."""

from engine.optional.ranks.requirements import Asked, ranks_ahead
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.war.intents import IntentToRaid
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.budget import show_of_wealth
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.situation import Situation
from engine.rulers.war.campaigns import within_a_march
from engine.rulers.war.raids import BAND, is_prey
from engine.view.forces import Force
from engine.world.terms import ArmyStatus, ProvinceId
from engine.world.tuning.rules import OptionalRule

SOON = 2  # vassals short of such a rank, from which its raid is planned


@adviser_of(OptionalRule.RANKS)
def raid_for_rank(draft: SheetDraft) -> None:
    """A garrison goes if one can. An overlord among its vassals must send an army to the border."""
    if not _rank_asks_for_a_raid(draft):
        return
    context, promises = draft.context, Obligations(draft.situation)
    options = [
        (force.kind.is_imperial, len(force.troops) * force.kind.is_imperial, guards, force.id, *way)
        for force in draft.free_forces()
        for way in _ways_to_raid(draft, force)
        if is_prey(draft, force, way[0]) and not promises.forbids(way[0])
        for guards in [draft.situation.garrison_of(way[0])]
    ]
    for *_, army, province, base in sorted(options):
        force, reason = context.armies[army], "A coming rank asks for a raid"
        if draft.offer(IntentToRaid(province=province), reason):
            if force.status is ArmyStatus.DEFENSIVE:
                draft.offer(ChangeStatus(army=army), reason)
            elif base != force.province:
                draft.offer(MoveArmy(army=army, province=base), reason)
            draft.engage(army)
            return


def _rank_asks_for_a_raid(draft: SheetDraft) -> bool:
    """More raids than are under way on this turn."""
    lacking = dict.fromkeys((Asked.GOLD_RAIDS, Asked.SLAVE_RAIDS), 0)
    for needs in ranks_ahead(draft.view, draft.context.tuning).values():
        if any(each.asked is Asked.VASSALS and each.has + SOON < each.needs for each in needs):
            break
        lacking |= {e.asked: max(0, e.needs - e.has) for e in needs if e.asked in lacking}
    return sum(lacking.values()) > len(draft.view.wars.raids)


def _ways_to_raid(draft: SheetDraft, force: Force) -> list[tuple[ProvinceId, ProvinceId]]:
    """Each province that it could raid next turn, with the place from which it would set out."""
    context, troops = draft.context, len(force.troops)
    too_large = force.kind.is_imperial and troops > context.tuning.war.raid.limit
    if force.kind.is_naval or troops < BAND or too_large:
        return []
    bases = within_a_march(draft, force) if force.kind.is_imperial else [force.province]
    lands = context.scenario.lands
    return [
        (p, base) for base in bases for p in lands[base].neighbours if not context.is_friendly(p)
    ]


RANKS_SEEN = 6  # ahead, that a ruler prepares for; twice as many, with foresight
TURNS_A_RANK = 1.5  # that a rising overlord takes


def pace_wanted(draft: SheetDraft, asked: Asked) -> float:
    """How much an overlord must gain each turn, to have what its coming ranks ask in time."""
    if not draft.view.vassals:
        return 0
    seen = RANKS_SEEN * (1 + draft.situation.craft.foresight) + len(draft.view.vassals) // 2
    ahead = list(ranks_ahead(draft.view, draft.context.tuning).values())[:seen]
    paces = (
        (need.needs - need.has) / (TURNS_A_RANK * steps)
        for steps, needs in enumerate(ahead, 1)
        for need in needs
        if need.asked is asked and not need.met
    )
    return max(paces, default=0)


@show_of_wealth.replaced_by(OptionalRule.RANKS)
def treasury_for_the_next_rank(situation: Situation) -> int:
    """Once the vassals for it are nearly won."""
    needs = next(iter(ranks_ahead(situation.view, situation.context.tuning).values()), [])
    if any(each.asked is Asked.VASSALS and each.has + 1 < each.needs for each in needs):
        return 0
    return sum(each.needs for each in needs if each.asked is Asked.TREASURY)
