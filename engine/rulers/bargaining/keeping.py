"""The advisers who accept offers, and write the orders that keep the kingdom's word."""

from engine.orders.diplomacy.keeping import level_that_keeps
from engine.orders.diplomacy.offers import AcceptOffer, RefuseOffer
from engine.orders.diplomacy.sharing import ShareIntelligence
from engine.orders.payments.gifts import Gift
from engine.orders.payments.ransom import SetRansom
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToRaid
from engine.rulers.bargaining.appraisal import Appraiser
from engine.rulers.bargaining.musters import BAND, possible_raids
from engine.rulers.bargaining.obligations import Obligations, accepted_now
from engine.rulers.bargaining.stakes import Stakes
from engine.rulers.bargaining.trust import is_oath_breaker
from engine.rulers.draft import Role, SheetDraft
from engine.world.bargains import GiftPledge, ReleasePledge, WarPledge
from engine.world.terms import KingdomCode, Rating

DELAY = 2  # turns after a war is promised, for which an invasion is waited for
RAIDS = 2  # for a promised war, since an invader may keep one army at home
LEAST_ODDS = 0.55  # against the garrison, at which a promised raid is still made


def answer_waiting_offers(draft: SheetDraft) -> None:
    """The offers that wait on a ruler's sheet are the terms named in answer to its own."""
    if draft.role is not Role.RULER or not draft.view.dealings.waiting:
        return
    appraiser = Appraiser(draft.situation)
    for offer in draft.view.dealings.waiting:
        bargain, court = offer.bargain, offer.bargain.proposer
        if appraiser.commitments.upsets_a_plan(bargain) or appraiser.objection(bargain):
            draft.offer(RefuseOffer(kingdom=court), "Their price is too high")
        elif draft.offer(AcceptOffer(kingdom=court), "Their terms are fair"):
            appraiser.commitments.add(bargain)


def pay_what_is_promised(draft: SheetDraft) -> None:
    """Gifts, the most pressing first, and releases."""
    us, promises = draft.view.kingdom, draft.view.dealings.owed_by(draft.view.kingdom)
    owed = [(each.to, each.pledge) for each in sorted(promises, key=lambda each: each.due)]
    for bargain in accepted_now(draft.situation):
        owed += [(bargain.proposer, pledge) for pledge in bargain.owed_by(us)]
    for court, pledge in owed:
        reason = f"We promised it to {draft.context.name(court)}"
        if isinstance(pledge, GiftPledge):
            if level := level_that_keeps(draft.context, pledge.level):
                draft.offer(Gift(level=level, kingdom=court), reason)
        elif isinstance(pledge, ReleasePledge):
            draft.offer(SetRansom(prisoner=pledge.captive, level=Rating.NONE), reason)


def raid_before_it_is_too_late(draft: SheetDraft) -> None:
    """A promised war that has been put off has the first claim on the armies."""
    turn = draft.situation.turn
    for promise in draft.view.dealings.owed_by(draft.view.kingdom):
        late = turn >= min(promise.due - 1, promise.struck + DELAY)
        if late and turn < promise.due and isinstance(promise.pledge, WarPledge):
            _raid(draft, promise.pledge.kingdom)


def raid_as_promised(draft: SheetDraft) -> None:
    """Even if an invasion is prepared, since a treaty or the peace could yet stop that."""
    for enemy, due in Obligations(draft.situation).wars.items():
        if draft.situation.turn < due:
            _raid(draft, enemy)


def _raid(draft: SheetDraft, enemy: KingdomCode) -> None:
    context, obligations = draft.context, Obligations(draft.situation)
    invaded = (context.owner(form.province) for form in context.given(InvasionOrders) if form.force)
    relations, for_the_team = draft.view.relations, enemy in obligations.team_wars
    if enemy in invaded or (enemy in (*relations.bound, *relations.sworn) and not for_the_team):
        return
    reason = f"We promised to make war on {context.name(enemy)}"
    fought_over = (*draft.targets, *draft.view.wars.battles)
    # An army that raids on this turn is home in time to go again.
    raiding = [form.army for form in context.given(RaidOrders)]
    # Word given to a team-mate is kept at the last with whatever is at hand, at any odds.
    at_the_last = for_the_team and draft.situation.turn >= obligations.wars.get(enemy, 0) - DELAY
    raids = possible_raids(Stakes(draft.situation), enemy, 1 if at_the_last else BAND)
    for odds, army, province in sorted(raids, reverse=True):
        prepared = [context.owner(intent.province) for intent in context.given(IntentToRaid)]
        forlorn = at_the_last and enemy not in prepared
        if (odds < LEAST_ODDS and not forlorn) or prepared.count(enemy) >= RAIDS:
            return
        free = army in raiding or army not in draft.busy
        fit = free and province not in fought_over and not obligations.forbids(province)
        if fit and draft.offer(IntentToRaid(province=province), reason):
            draft.engage(army)
            raiding = [each for each in raiding if each != army]


def share_with_allies(draft: SheetDraft) -> None:
    """A person chooses this for themselves. A team's news stays within the team."""
    if draft.context.team_mates:
        return
    dealings = draft.view.dealings
    for ally in draft.view.relations.allies if draft.role is Role.RULER else ():
        if ally not in dealings.shares_with and not is_oath_breaker(draft.situation, ally):
            draft.offer(ShareIntelligence(kingdom=ally), "Allies should know what we know")
