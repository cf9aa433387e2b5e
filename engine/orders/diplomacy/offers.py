"""Making an offer, and accepting or refusing one."""

from collections.abc import Hashable
from typing import ClassVar

from engine.events.reasons import Reason
from engine.events.reasons.bargains import (
    CourtUnknown,
    NoContactGame,
    NoOfferWaits,
    NothingPledged,
    PledgedTwice,
    TooManyOffers,
    TooManyPledges,
    TrucesDiffer,
)
from engine.events.reasons.diplomacy import TooManyAllianceOffers
from engine.events.reasons.teams import OnlyTeamMatesBargain
from engine.orders.diplomacy.acquaintance import known_courts
from engine.orders.diplomacy.alliances import (
    IntentToAlly,
    alliances_allowed,
    no_battle_waits,
    not_allied_yet,
)
from engine.orders.diplomacy.keeping import (
    level_that_keeps,
    orders_that_break,
    orders_to_keep,
    promises_on_accepting,
)
from engine.orders.diplomacy.pledges import NOTHING, Pledges, cannot_be_pledged, values_in
from engine.orders.payments.gifts import Gift
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Checks, CheckStage, Declaration, Family, Order
from engine.world.bargains import (
    Bargain,
    GiftPledge,
    OpenOffer,
    Pledge,
    Promise,
    TrucePledge,
    WarPledge,
)
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning


def contact_is_allowed(context: SheetContext) -> Reason | None:
    return None if context.may_bargain() else NoContactGame()


def may_be_addressed(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return None if context.may_bargain(kingdom) else OnlyTeamMatesBargain()


def is_a_known_court(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if kingdom in context.view.intel.monarchs or kingdom in known_courts(context):
        return None
    return CourtUnknown(kingdom)


def within_the_limit(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    """Offers to team-mates are not counted."""
    most, mates = context.tuning.bargains.offers, context.team_mates
    others = sum(offer.kingdom not in (kingdom, *mates) for offer in context.given(Offer))
    return TooManyOffers(most) if others >= most and kingdom not in mates else None


def has_sound_terms(context: SheetContext, order: "Offer") -> Reason | None:
    most, pledges = context.tuning.bargains.pledges, (*order.gives, *order.asks)
    if not pledges:
        return NothingPledged()
    for side in (order.gives, order.asks):
        if len(side) > most:
            return TooManyPledges(most)
        if len(set(map(subject_of, side))) < len(side):
            return PledgedTwice()
    if len({each for each in pledges if isinstance(each, TrucePledge)}) > 1:
        return TrucesDiffer()
    return None


def subject_of(pledge: Pledge) -> Hashable:
    """What a pledge is about, whatever its length or size."""
    named = (v for _, kind, v in values_in(pledge) if kind.noun not in (Noun.NUMBER, Noun.CHOICE))
    return pledge.kind(), *named


def we_could_pledge_it(
    context: SheetContext, kingdom: KingdomCode, gives: Pledges
) -> Reason | None:
    faults = (cannot_be_pledged(context, each, context.view.kingdom, kingdom) for each in gives)
    return next(filter(None, faults), None)


def they_could_pledge_it(
    context: SheetContext, kingdom: KingdomCode, asks: Pledges
) -> Reason | None:
    faults = (cannot_be_pledged(context, each, kingdom, context.view.kingdom) for each in asks)
    return next(filter(None, faults), None)


def its_alliance_is_possible(context: SheetContext, order: "Offer") -> Reason | None:
    if not order.bargain(context.view.kingdom).allies:
        return None
    return not_allied_yet(context, order.kingdom) or may_ally_with(context, order.kingdom)


def may_ally_with(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    """An alliance that is offered or accepted counts among the turn's intents to ally."""
    view = context.view
    accepted = (view.dealings.offer_from(each.kingdom) for each in context.given(AcceptOffer))
    bargains = [offer.bargain(view.kingdom) for offer in context.given(Offer)]
    bargains += [offer.bargain for offer in accepted if offer]
    courted = {intent.kingdom for intent in context.given(IntentToAlly)}
    courted |= {bargain.other(view.kingdom) for bargain in bargains if bargain.allies}
    if len(courted - {kingdom}) >= alliances_allowed(context):
        return TooManyAllianceOffers(*context.tuning.realm.alliance_intents)
    return no_battle_waits(context, kingdom)


def could_not_be_kept(context: SheetContext, order: "Offer") -> str | None:
    return _hindrance(context, _promises_on_offering(context, order))


def sends_no_gift(context: SheetContext, order: "Offer") -> str | None:
    """Whoever writes "Offer a Good gift to Koth" may think that it is sent."""
    match order.gives, order.asks:
        case (GiftPledge(level=level),), () if not context.given(Gift):
            gift = Gift(level=level, kingdom=order.kingdom)
            return f"This only promises a gift. To send it now, order “{gift}”."
    return None


def _promises_on_offering(context: SheetContext, order: "Offer") -> list[Promise]:
    """The kingdom's own, if the offer is accepted at once."""
    offer = OpenOffer(bargain=order.bargain(context.view.kingdom), turn=context.view.today.turn)
    return promises_on_accepting(context, offer)


def _too_many_gifts(context: SheetContext) -> bool:
    """Whether the gifts that it owes, or may after this sheet, outnumber the turns for them."""
    view = context.view
    accepted = (view.dealings.offer_from(each.kingdom) for each in context.given(AcceptOffer))
    promises = view.dealings.owed_by(view.kingdom)
    for offer in (*view.dealings.made, *filter(None, accepted)):
        promises += promises_on_accepting(context, offer)
    for order in context.given(Offer):
        promises += _promises_on_offering(context, order)
    owed = [promise.to for promise in promises if isinstance(promise.pledge, GiftPledge)]
    paid = any(gift.kingdom in owed for gift in context.given(Gift))
    return len(owed) - paid > context.tuning.bargains.time_to_pay


def _hindrance(context: SheetContext, promises: list[Promise]) -> str | None:
    """What stands in the way of keeping promises that are about to be made."""
    if breaking := orders_that_break(context, promises):
        return f"“{breaking[0]}” goes against what you would promise; take it off the sheet."
    for promise in promises:
        match promise.pledge:
            case WarPledge(kingdom=enemy) if enemy in context.view.relations.allies:
                return f"You would promise war on your own ally, {context.name(enemy)}."
            case WarPledge(kingdom=enemy) if enemy in context.fellows:
                return f"You would promise war on {context.name(enemy)}, of your own dominion."
            case GiftPledge(level=level) if level_that_keeps(context, level) is None:
                return "You would promise a gift, and your treasury has too little to give."
            case GiftPledge() if _too_many_gifts(context):
                return "You can give only one gift a turn, and may owe more than you can send."
    return None


class Offer(Declaration, frozen=True, kw_only=True):
    """Propose a bargain to a court that you know: what you will do, in return for what.

    Each side may pledge an alliance, a truce, war on a third kingdom, keeping out of a province, a
    gift, or a captive's release, and one side may be empty. A computer ruler answers in this turn's
    report, and a person on the next sheet. Nothing binds either side to its promises.
    """

    title = "Make an offer"
    family = Family.DIPLOMACY
    stage = CheckStage.AFTERTHOUGHT
    code = "O {kingdom}"
    words = "Offer {kingdom}"
    clauses = {"gives": "{gives}", "asks": "in return for {asks}"}
    kingdom: ForeignKingdomCode
    gives: Pledges = ()
    asks: Pledges = ()
    checks = (
        contact_is_allowed,
        may_be_addressed,
        is_a_known_court,
        within_the_limit,
        has_sound_terms,
        we_could_pledge_it,
        they_could_pledge_it,
        its_alliance_is_possible,
    )
    warnings = (could_not_be_kept, sends_no_gift)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.bargains
        return f"You may make {numbers.offers} a turn, with {numbers.pledges} pledges a side."

    def clause_forms(self) -> list[str]:
        """The two sides read as one phrase."""
        if not self.asks:
            return super().clause_forms()
        return [f"{self.clauses['gives'] if self.gives else NOTHING} {self.clauses['asks']}"]

    def bargain(self, proposer: KingdomCode) -> Bargain:
        return Bargain(proposer=proposer, court=self.kingdom, gives=self.gives, asks=self.asks)


def an_offer_waits(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return None if context.view.dealings.offer_from(kingdom) else NoOfferWaits(kingdom)


class OfferReply(Declaration, frozen=True, kw_only=True):
    """The answer to a waiting offer. A sheet holds one for each court."""

    family = Family.DIPLOMACY
    stage = CheckStage.AFTERTHOUGHT
    kingdom: ForeignKingdomCode
    checks: ClassVar[Checks] = (contact_is_allowed, may_be_addressed, an_offer_waits)

    @property
    def slot(self) -> Hashable:
        return "reply", self.kingdom


def its_alliance_can_be_made(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    offer = context.view.dealings.offer_from(kingdom)
    if offer and offer.bargain.allies and kingdom not in context.view.relations.allies:
        return may_ally_with(context, kingdom)
    return None


def could_not_be_honoured(context: SheetContext, kingdom: KingdomCode) -> str | None:
    offer = context.view.dealings.offer_from(kingdom)
    return _hindrance(context, promises_on_accepting(context, offer)) if offer else None


class AcceptOffer(OfferReply, frozen=True, kw_only=True):
    """Accept the offer that a court made you last turn.

    An alliance in it is made at once. Your other pledges become promises, which you keep or break
    by ordinary orders.
    """

    title = "Accept an offer"
    code = "A O {kingdom}"
    words = "Accept Offer from {kingdom}"
    checks = (its_alliance_can_be_made,)
    warnings = (could_not_be_honoured,)


class RefuseOffer(OfferReply, frozen=True, kw_only=True):
    """Refuse the offer that a court made you last turn. If you give no answer, it lapses."""

    title = "Refuse an offer"
    code = "R O {kingdom}"
    words = "Refuse Offer from {kingdom}"


def orders_to_accept(context: SheetContext, court: KingdomCode) -> list[Order]:
    """The acceptance of a court's waiting offer, and the orders that keep our side this turn.

    Each takes the place of whatever the sheet has in its slot. `orders_against` names the others
    that must go.
    """
    offer = context.view.dealings.offer_from(court)
    promises = promises_on_accepting(context, offer) if offer else []
    return [AcceptOffer(kingdom=court), *orders_to_keep(context, promises)]


def orders_against(context: SheetContext, court: KingdomCode) -> list[Order]:
    """The accepted orders that would break our side of a court's waiting offer."""
    offer = context.view.dealings.offer_from(court)
    return orders_that_break(context, promises_on_accepting(context, offer)) if offer else []
