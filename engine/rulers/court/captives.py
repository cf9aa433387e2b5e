"""The adviser who buys back our captives, and prices the prisoners that we hold."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import astuple

from engine.orders.missions.heroism import Rescue
from engine.orders.payments.ransom import OfferRansom, SetRansom
from engine.rulers.bargaining.commitments import Commitments
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier, Prisoner
from engine.world.bargains import ReleasePledge
from engine.world.scenario import Measure
from engine.world.terms import Calling, Rating, kingdom_of

POINT = 26  # talents that a point of ability is worth, for the work that it does
RENOWN = 250  # and for its place in the last rating, to a kingdom rated on its court alone
PRIDE = 4  # times that, to a shrewd ruler
PATIENCE = 5  # turns after which an unsold prisoner is marked down
WARLIKE = (Calling.GENERAL, Calling.HERO, Calling.WIZARD)


def worth_of(draft: SheetDraft, who: Courtier) -> float:
    """In talents, what the kingdom would give not to lose a character."""
    if who.wanderer:
        return POINT
    points = sum(astuple(who.presumed)) + len(who.spells)
    rank = 2 if who.id == draft.view.court.monarch else 1.2 if who.rules else 1
    return points * rank * point_worth(draft, who)


def point_worth(draft: SheetDraft, who: Courtier) -> float:
    """A court is rated on the last turn, so only those who will live to see it count for that."""
    cares = draft.situation.cares_for(Measure.COURT)
    if not cares or who.wanderer:
        return POINT
    tuning = draft.context.tuning
    turns_left = max(0, fmean(tuning.calendar.ice_age) - draft.situation.turn)
    shortest, longest = tuning.court.lifespan
    margin = longest - who.age - tuning.calendar.years_in(turns_left)
    renown = RENOWN * (PRIDE if draft.situation.shrewd else 1)
    return POINT + renown * cares * min(1, max(0, margin / max(1, longest - shortest)))


def _not_bargained_for(draft: SheetDraft) -> list[Courtier]:
    """Our captives, but for those whose release is promised, or asked for in an open offer."""
    captives = [who for who in draft.context.characters.values() if who.captor]
    expected = [each.pledge for each in Commitments(draft.situation).theirs] if captives else []
    return [who for who in captives if ReleasePledge(who.id) not in expected]


def buy_back(draft: SheetDraft) -> None:
    for who in sorted(_not_bargained_for(draft), key=lambda each: -worth_of(draft, each)):
        if who.demand and draft.context.tuning.court.ransoms[who.demand] <= min(
            worth_of(draft, who), draft.budget.spare
        ):
            offer = OfferRansom(captive=who.id, level=who.demand)
            draft.offer(offer, f"{who.name} is worth the price")


def rescues(draft: SheetDraft) -> Iterator[Errand]:
    """Errands to free the captives whom this sheet does not ransom."""
    seen_to = [order.captive for order in draft.context.given(OfferRansom)]
    seen_to += [order.captive for order in draft.context.given(Rescue)]
    for who in _not_bargained_for(draft):
        if who.demand is not Rating.NONE and who.id not in seen_to:
            worth, reason = worth_of(draft, who), f"{who.name} will not be ransomed"
            yield Errand(Rescue, worth, reason, captive=who.id, province=who.province)


def price_prisoners(draft: SheetDraft) -> None:
    for key, prisoner in draft.view.court.prisoners.items():
        level, reason = _price(draft, prisoner)
        newly_taken = prisoner.since == draft.situation.turn - 1
        if level != prisoner.demand and (draft.sovereign or newly_taken):
            draft.offer(SetRansom(prisoner=key, level=level), reason)


def _price(draft: SheetDraft, prisoner: Prisoner) -> tuple[Rating | None, str]:
    situation, court = draft.situation, kingdom_of(prisoner.person.id)
    if court in draft.view.relations.allies:
        return Rating.NONE, "An ally's servant should go free"
    if court in situation.aggressors and prisoner.calling in WARLIKE:
        return None, "Would only take the field against us"
    seen = draft.view.intel.treasuries.get(court)
    means = seen.fact.rating if seen else draft.context.scenario.realms[court].treasury
    level = max(Rating.ADEQUATE, min(means, Rating.EXCELLENT))
    level_now = level - (situation.turn - prisoner.since) // PATIENCE
    return Rating(max(Rating.POOR, level_now)), "As much as they are likely to pay"
