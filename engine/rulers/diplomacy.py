"""The advisers who make and end alliances by declaration, and send tribute with envoys.

A ruler who may bargain seeks its allies by offers instead, and meets its suitors as it answers
them: see `engine.rulers.bargaining`.
"""

from engine.orders.diplomacy.alliances import IntentToAlly, IntentToBreakAlliance
from engine.orders.diplomacy.treaties import FullTribute, HalfTribute, NegotiatePeace
from engine.rulers.bargaining import proposals, trust
from engine.rulers.bargaining.answers import bare_alliance
from engine.rulers.bargaining.appraisal import Appraiser
from engine.rulers.draft import Role, SheetDraft
from engine.world.amendments import amendable
from engine.world.scenario import Measure
from engine.world.terms import KingdomCode

BETRAYAL = 4.0  # hostility at which an ally is one no longer
OVERMATCHED = 1.5  # an aggressor this much mightier is offered tribute; twice this, in full
AVARICE = 3  # how much playing for wealth hardens a ruler against paying it


def tend_alliances(draft: SheetDraft) -> None:
    for ally in draft.view.relations.allies if draft.sovereign else ():
        if reason := _grievance(draft, ally):
            draft.offer(IntentToBreakAlliance(kingdom=ally), reason)
    suitors, courting = draft.view.relations.suitors, _is_courting(draft)
    if not suitors and not courting:
        return
    appraiser = Appraiser(draft.situation)
    likely = dict.fromkeys(suitors, "They have offered, and bar no goal")
    for bargain in proposals.alliances(appraiser) if courting else ():
        if _intend(draft, appraiser, bargain.court, "One border fewer to guard"):
            break
    for court, reason in likely.items():
        _intend(draft, appraiser, court, reason)


def _is_courting(draft: SheetDraft) -> bool:
    by_offers = draft.role is not Role.COUNCIL and draft.context.tuning.bargains.allowed
    chance = proposals.COURTING * proposals.ardour(draft)
    return not by_offers and draft.situation.whim("courtship").chance(chance)


def _intend(draft: SheetDraft, appraiser: Appraiser, court: KingdomCode, reason: str) -> bool:
    alliance = bare_alliance(appraiser.us, court)
    if appraiser.commitments.upsets_a_plan(alliance) or appraiser.objection(alliance):
        return False
    if written := draft.offer(IntentToAlly(kingdom=court), reason):
        appraiser.commitments.add(alliance, unsent=True)
    return written


def _grievance(draft: SheetDraft, ally: KingdomCode) -> str | None:
    situation = draft.situation
    if draft.view.standing.exiled or ally in draft.context.team_mates:
        return None
    pledged = any(promise.to == ally for promise in draft.view.dealings.owed_by(draft.view.kingdom))
    if situation.hostility(ally) >= BETRAYAL and (draft.role is Role.RULER or not pledged):
        return "They have wronged us too often"
    if pledged:
        return None
    if ally in situation.team_enemies:
        return "They are making war on our team"
    if trust.is_oath_breaker(situation, ally):
        return "They have broken their word"
    if not _time_to_take_stock(draft) or situation.turn == 1 or not draft.context.realm.playable:
        return None
    if stands_in_the_way(draft, ally) and situation.own_might > situation.might(ally):
        return "They hold what we must have"
    hemmed_in = not any(
        not draft.context.scenario.lands[p].sea
        for near in situation.frontier.values()
        for p in near
    )
    chosen = (each for each in draft.view.relations.allies if each not in draft.context.team_mates)
    if hemmed_in and ally == min(chosen, key=situation.might):
        return "There is no other way to grow"
    return None


def _time_to_take_stock(draft: SheetDraft) -> bool:
    """In peace years or, in a world that has none, when treaties have just lapsed."""
    calendar, today = draft.context.tuning.calendar, draft.view.today
    return today.peace if calendar.peace else (today.turn - 1) % calendar.treaties_every == 0


@amendable
def stands_in_the_way(draft: SheetDraft, kingdom: KingdomCode) -> bool:
    wanted = (*draft.context.realm.goals, *draft.situation.lost_homes)
    return any(draft.context.owner(province) == kingdom for province in wanted)


def send_tribute(draft: SheetDraft) -> None:
    """It goes with an envoy to a mightier aggressor, and is paid only if a treaty is signed."""
    situation = draft.situation
    for embassy in draft.context.given(NegotiatePeace):
        court = embassy.kingdom
        if court not in situation.aggressors:
            continue
        odds = situation.might(court) / max(1, situation.own_might)
        # A treaty saves about a province, which is much only to a kingdom that has few.
        odds /= 1 + AVARICE * situation.cares_for(Measure.WEALTH) * len(situation.land)
        tribute = FullTribute if odds >= 2 * OVERMATCHED else HalfTribute
        if odds >= OVERMATCHED and draft.budget.spare > draft.view.treasury.talents / 2:
            draft.offer(tribute(kingdom=court), "Cheaper than losing the war")
