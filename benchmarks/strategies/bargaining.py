"""Tactics for offers: making and taking them, and then keeping one's word or breaking it."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from benchmarks.strategies.court import victims
from benchmarks.strategies.invading import invade
from benchmarks.strategies.promises import owed, without_promises, would_break_word
from benchmarks.strategies.script import ScriptDraft, Tactic, any_of
from engine.advisers import EVERY_ADVISER
from engine.orders.diplomacy.alliances import IntentToBreakAlliance
from engine.orders.diplomacy.keeping import orders_to_keep
from engine.orders.diplomacy.offers import AcceptOffer, Offer, RefuseOffer
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.payments.gifts import Gift
from engine.orders.sheet.order import Order
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.rulers.bargaining.appraisal import LONGEST_PEACE
from engine.rulers.war import campaigns, raids
from engine.world.bargains import (
    AlliancePledge,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    TrucePledge,
    WarPledge,
)
from engine.world.terms import KingdomCode, ProvinceId, Rating

TRUCE = TrucePledge(LONGEST_PEACE)  # a player soon learns the most that a ruler will grant
FEE = GiftPledge(Rating.ADEQUATE)
WAR_WITHIN = 4  # turns
PAUSE = 2  # turns between two offers to one court
TREACHEROUS_ODDS = 1.5
CLIENT = 0.5  # times our might, below which a neighbour is asked to pay for its peace


def _courts(draft: ScriptDraft) -> list[KingdomCode]:
    """The neighbours and allies worth an offer now, those who have waited longest first."""
    dealings, turn = draft.view.dealings, draft.situation.turn
    busy = {*victims(draft), *(order.kingdom for order in draft.context.given(AcceptOffer))}
    waited = {
        code: turn - (dealings.record(code).we_offered or -PAUSE)
        for code in (*draft.situation.neighbours, *draft.view.relations.allies)
        if code not in busy
    }
    return sorted((code for code in waited if waited[code] >= PAUSE), key=lambda c: -waited[c])


def _at_peace_with(draft: ScriptDraft, court: KingdomCode) -> bool:
    promised = (promise.pledge for promise in draft.view.dealings.owed_by(court))
    return court in draft.view.relations.allies or any(pledge.mutual for pledge in promised)


def _wars_in_hand(draft: ScriptDraft, court: KingdomCode) -> list[WarPledge]:
    """A pledge for each war that this sheet prepares in any case, on a neighbour of the court's."""
    context, lands = draft.context, draft.context.scenario.lands
    theirs = (land for key, land in lands.items() if context.owner(key) == court)
    near = {context.owner(province) for land in theirs for province in land.neighbours}
    owners = dict.fromkeys(map(context.owner, draft.targets))
    by = draft.situation.turn + WAR_WITHIN
    return [WarPledge(code, by) for code in owners if code in near & context.scenario.realms.keys()]


def _propose_one(draft: ScriptDraft, court: KingdomCode, offers: list[Offer]) -> None:
    for offer in draft.situation.whim("offer", court).shuffled(offers):
        if draft.insist(offer):
            return


def _gifts(pledges: Iterable[Pledge]) -> int:
    return sum(isinstance(pledge, GiftPledge) for pledge in pledges)


def _take_every_offer(draft: ScriptDraft) -> None:
    """Unless it would mean more gifts than can be sent in time, at one a turn."""
    in_time = 1 + draft.context.tuning.bargains.time_to_pay
    for offer in draft.view.dealings.waiting:
        pledges = (*offer.bargain.owed_by(draft.view.kingdom), *(p.pledge for p in owed(draft)))
        if _gifts(pledges) <= in_time:
            draft.insist(AcceptOffer(kingdom=offer.bargain.proposer))


def _offer_to_rulers(scripted: Collection[KingdomCode], draft: ScriptDraft) -> None:
    for court in _courts(draft):
        if court not in scripted:
            _propose_one(draft, court, list(_fair_offers(draft, court)))


def offer_all_round(scripted: Collection[KingdomCode]) -> Tactic:
    """But not to other scripts: honest ones would enrich each other, and cheats ruin each other."""
    vetoed = any_of(Offer, AcceptOffer, RefuseOffer)
    return Tactic(partial(_offer_to_rulers, scripted), overrules=vetoed)


def _fair_offers(draft: ScriptDraft, court: KingdomCode) -> Iterator[Offer]:
    """Only what an honest kingdom could keep, which can give one gift a turn."""
    given = (pledge for offer in draft.context.given(Offer) for pledge in offer.gives)
    may_pay = not _gifts((*given, *(promise.pledge for promise in owed(draft))))
    if not _at_peace_with(draft, court):
        yield Offer(kingdom=court, gives=(TRUCE,))
        if may_pay:
            yield Offer(kingdom=court, gives=(TRUCE, FEE))
    for war in _wars_in_hand(draft, court)[:1]:
        yield Offer(kingdom=court, gives=(war,), asks=(FEE,))
        if may_pay:
            yield Offer(kingdom=court, gives=(FEE,), asks=(war,))


def _keep_all_but_wars(draft: ScriptDraft) -> None:
    """By the orders that a player's sheet would write."""
    promises = [promise for promise in owed(draft) if not isinstance(promise.pledge, WarPledge)]
    for order in orders_to_keep(draft.context, promises):
        draft.insist(order)


def _keep_wars(draft: ScriptDraft) -> None:
    """Those that the ruler's own campaigns would not keep."""
    for promise in owed(draft):
        for order in orders_to_keep(draft.context, [promise]):
            if not isinstance(order, IntentToInvade | IntentToRaid):
                continue
            if not would_break_word(draft, order.province):
                draft.insist(order)


def _breaks_our_word(draft: ScriptDraft, order: Order) -> bool:
    match order:
        case IntentToBreakAlliance(kingdom=ally):
            return any((p.to, p.pledge) == (ally, AlliancePledge()) for p in owed(draft))
        case IntentToInvade(province=province) | IntentToRaid(province=province):
            return would_break_word(draft, province)
        case MoveArmy(province=waters) if not draft.context.is_friendly(waters):
            return would_break_word(draft, waters, at_once=True)
    return False


def _betray(draft: ScriptDraft) -> None:
    """Fall on those who trust us wherever the odds are good, and cast off each weaker ally."""
    context, situation = draft.context, draft.situation
    promised = [promise for promise in draft.view.dealings.promises if promise.open]
    trusting = {promise.by for promise in promised}
    for ally in (promise.by for promise in promised if promise.pledge == AlliancePledge()):
        if situation.might(ally) < situation.own_might:
            draft.insist(IntentToBreakAlliance(kingdom=ally))

    def worth(province: ProvinceId) -> float:
        return (context.owner(province) in trusting) * (1 + context.scenario.lands[province].wealth)

    invade(draft, worth, TREACHEROUS_ODDS, faithless=True)


def _sell_what_is_free(draft: ScriptDraft) -> None:
    """Ask a price for wars that we make anyway, and for peace with those whom we leave alone."""
    for court in _courts(draft):
        _propose_one(draft, court, list(_free_offers(draft, court)))


def _free_offers(draft: ScriptDraft, court: KingdomCode) -> Iterator[Offer]:
    situation = draft.situation
    for war in _wars_in_hand(draft, court)[:1]:
        yield Offer(kingdom=court, gives=(war,), asks=(war,))
        yield Offer(kingdom=court, gives=(war,), asks=(FEE,))
    if _at_peace_with(draft, court):
        return
    if situation.might(court) < CLIENT * situation.own_might:
        yield Offer(kingdom=court, asks=(FEE,))
    elif situation.might(court) > situation.own_might:
        yield Offer(kingdom=court, gives=(TRUCE,))
        capital = draft.context.scenario.realms[court].capital  # which we could never take
        ours = max(situation.dangers, key=situation.dangers.__getitem__, default=None)
        if ours:
            gives, asks = (KeepOutPledge(province, TRUCE.turns) for province in (capital, ours))
            yield Offer(kingdom=court, gives=(gives,), asks=(asks,))


SELL_WHAT_IS_FREE = Tactic(_sell_what_is_free, overrules=any_of(Offer))
KEEP_EVERY_BARGAIN = (
    Tactic(_take_every_offer, EVERY_ADVISER[0]),
    Tactic(_keep_all_but_wars, EVERY_ADVISER[0], _breaks_our_word),
    Tactic(_keep_wars, raids.plan),
)
# It accepts once the ruler has spoken, who would otherwise make ready to keep the bargain.
BREAK_EVERY_BARGAIN = (
    Tactic(_betray, campaigns.plan, any_of(Gift), without_promises),
    Tactic(_take_every_offer),
)
