"""The adviser who prepares raids, and sends the raiders."""

from engine.orders.war.forms import RaidOrders
from engine.orders.war.intents import IntentToRaid
from engine.realm.economy.yields import base_wealth
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.situation import Situation
from engine.rulers.war.objections import objection
from engine.view.forces import Force
from engine.world.amendments import amendable
from engine.world.scenario import Measure
from engine.world.terms import ArmyStatus, BattleType, KingdomCode, ProvinceId, Rating

BAND = 4  # troops: the least that is worth sending
ZEST = 0.1  # the chance of a raid on a turn, for each point of temperament above POOR
EVEN = 0.8  # odds against the garrison, below which raiders stay at home
HOPELESS = 0.5  # and below which a raid that is prepared is paid off
OVERWHELMING = 1.6  # odds at which they stand and fight


def send_raiders(draft: SheetDraft) -> None:
    for blank in RaidOrders.blanks(draft.context):
        if not draft.is_blank(blank):
            continue
        border = draft.context.scenario.lands[blank.province].neighbours
        near = [force for force in draft.free_forces() if force.province in border and force.troops]
        near.sort(key=lambda force: (force.kind.is_imperial, -len(force.troops)))
        why = objection(draft, blank.province, blank.number)
        if near and draft.role is not Role.CARETAKER:
            hopeful = [force for force in near if _odds(draft, force, blank.province) >= HOPELESS]
            near = hopeful or (near if _is_owed_to_the_team(draft, blank.province) else [])
            why = why or _scruple(draft, blank.province, hopeless=not near)
        if why or not any(_send(draft, blank, force) for force in near):
            cancelled = RaidOrders(number=blank.number, province=blank.province, cancel=True)
            draft.offer(cancelled, why or "No army is free to make it")


def _is_owed_to_the_team(draft: SheetDraft, province: ProvinceId) -> bool:
    """Whether a team-mate still waits for a promised attack on its owner."""
    promises, owner = Obligations(draft.situation), draft.context.owner(province)
    return owner in promises.team_wars and owner in promises.wars


def _scruple(draft: SheetDraft, province: ProvinceId, *, hopeless: bool) -> str | None:
    for_the_team = draft.context.owner(province) in Obligations(draft.situation).team_wars
    if _is_a_sworn_friend(draft, province) and not for_the_team:
        return "We have a treaty with them"
    return "The garrison is too strong" if hopeless else None


def _is_a_sworn_friend(draft: SheetDraft, province: ProvinceId) -> bool:
    relations = draft.view.relations
    return draft.context.owner(province) in (*relations.bound, *relations.sworn)


def _send(draft: SheetDraft, blank: RaidOrders, force: Force) -> bool:
    province = blank.province
    form = RaidOrders(
        number=blank.number,
        province=province,
        army=force.id,
        trade_routes=_caravans(draft, province) > _wealth(draft, province),
        battle=BattleType.OPEN_FIELD
        if _odds(draft, force, province) >= OVERWHELMING
        else BattleType.DISPERSAL,
    )
    if sent := draft.offer(form, "The raid is prepared, and dearer to call off"):
        draft.engage(force.id)
    return sent


def plan(draft: SheetDraft) -> None:
    """Declare intents to raid.

    Border garrisons and small squadrons raid, as often as temperament and grudges move them.
    """
    situation = draft.situation
    zest = ZEST * (situation.temperament.raiding - Rating.POOR + bool(situation.aggressors))
    zest *= 1 + 2 * situation.cares_for(Measure.BATTLES)
    if not situation.whim("raids").chance(zest if draft.context.realm.playable else zest / 2):
        return
    if draft.budget.spare < draft.context.tuning.war.raid_pay_off:
        return
    promises = Obligations(situation)
    options = [
        (_spoils(draft, province), province, force.id)
        for force in draft.free_forces()
        if _could_raid(draft, force)
        for province in situation.frontier.get(force.province, ())
        if is_prey(draft, force, province) and not promises.forbids(province)
    ]
    most = 1 + len(situation.land) // 6
    for _, province, army in sorted(options, reverse=True):
        reason = f"{army} can plunder {draft.context.scenario.lands[province].name}"
        if most and army not in draft.busy and draft.offer(IntentToRaid(province=province), reason):
            draft.engage(army)
            most -= 1


def _could_raid(draft: SheetDraft, force: Force) -> bool:
    if force.status is ArmyStatus.DEFENSIVE or len(force.troops) < BAND:
        return False
    if force.kind.is_imperial:
        return len(force.troops) <= draft.context.tuning.war.raid.limit
    return (
        draft.situation.is_home(force.province) and force.province not in draft.situation.warnings
    )


def is_prey(draft: SheetDraft, force: Force, province: ProvinceId) -> bool:
    context, situation, owner = draft.context, draft.situation, draft.context.owner(province)
    if context.scenario.lands[province].sea and not force.kind.is_naval:
        return False
    if force.kind.is_naval and not context.scenario.is_coast(province):
        return False
    ours_soon = province in (*draft.targets, *draft.view.wars.invasions, *draft.view.wars.battles)
    if ours_soon or _is_a_sworn_friend(draft, province) or situation.is_home(province):
        return False
    if owner in situation.oppressors:
        return False
    fearless = situation.temperament.raiding >= Rating.EXCELLENT
    vengeful = would_avenge_a_raid(situation, owner)
    safe = not vengeful or (fearless and situation.might(owner) < situation.own_might)
    return safe and _odds(draft, force, province) >= EVEN


@amendable
def would_avenge_a_raid(situation: Situation, owner: KingdomCode) -> bool:
    realm = situation.scenario.realms.get(owner)
    return realm is not None and realm.playable and owner not in situation.aggressors


def _odds(draft: SheetDraft, force: Force, province: ProvinceId) -> float:
    raiders = force.troops[: draft.context.tuning.war.raid.limit]
    at_sea = draft.context.scenario.lands[province].sea
    strength = draft.situation.troop_strength.weigh_each(raiders, at_sea=at_sea)
    return strength / max(1, draft.situation.garrison_of(province))


def _spoils(draft: SheetDraft, province: ProvinceId) -> float:
    spite = 1 + draft.situation.hostility(draft.context.owner(province)) / 3
    return max(_wealth(draft, province), _caravans(draft, province)) * spite


def _wealth(draft: SheetDraft, province: ProvinceId) -> float:
    return base_wealth(draft.context.scenario, draft.context.tuning, province)


def _caravans(draft: SheetDraft, province: ProvinceId) -> float:
    """Of the routes that we know, those that do not end in our own markets."""
    context = draft.context
    known = (context.scenario.routes[number] for number in draft.view.intel.routes)
    passing = (r for r in known if province in r.path and not context.is_friendly(r.path[-1]))
    return sum(context.tuning.realm.route_worth[route.worth] for route in passing)
