"""What it would take: the nearest bargain to a refused one that the ruler would strike."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.rulers.bargaining.appraisal import LONGEST_PEACE, SHORT_PEACE, Appraiser
from engine.rulers.bargaining.musters import WAR_NOTICE
from engine.world.bargains import (
    Bargain,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.terms import KingdomCode, Rating

GIFT_LEVELS = (Rating.POOR, Rating.ADEQUATE, Rating.GOOD, Rating.EXCELLENT, Rating.SUPERIOR)
PATIENCE = 5  # turns for which a court that spurned our terms is offered no others
WILLINGNESS = 0.7  # the chance that a ruler with no diplomacy names its price for a peace
TACT = 0.05  # more for each point of it


def counter(appraiser: Appraiser, offer: Bargain) -> Bargain | None:
    if offer.proposer in appraiser.situation.context.team_mates:
        return _what_can_be_done(appraiser, offer)
    terms = (each for each in _amendments(appraiser, offer) if _fits(appraiser, each))
    found = next((each for each in terms if not appraiser.objection(each)), None)
    return found if found and _dares_name(appraiser, found) else None


def _what_can_be_done(appraiser: Appraiser, request: Bargain) -> Bargain | None:
    """As much of a team-mate's request as is possible, later or smaller if need be. No price."""
    terms = Bargain(proposer=appraiser.us, court=request.proposer, asks=request.gives)
    for pledge in request.asks:
        ways = [pledge]
        if isinstance(pledge, WarPledge):
            ways.append(_redated(appraiser, pledge, None))
        elif isinstance(pledge, GiftPledge):
            ways += [GiftPledge(level) for level in reversed(GIFT_LEVELS) if level < pledge.level]
        fuller = (replace(terms, gives=(*terms.gives, way)) for way in ways)
        terms = next((each for each in fuller if not appraiser.objection(each)), terms)
    return terms if terms.gives else None


def _dares_name(appraiser: Appraiser, terms: Bargain) -> bool:
    """An offer of peace stays our hand while it is open, so it must not be had for the asking.

    A ruler who has an attack in hand names no price. Nor do some others, so that tells nothing.
    """
    situation = appraiser.situation
    if not any(pledge.mutual or isinstance(pledge, KeepOutPledge) for pledge in terms.gives):
        return True
    spurned = situation.view.dealings.record(terms.court).they_refused
    if spurned and situation.turn - spurned <= PATIENCE:
        return False
    willing = WILLINGNESS + TACT * situation.temperament.diplomacy
    in_the_mood = situation.whim("haggling", terms.court).chance(willing)
    return in_the_mood and not appraiser.commitments.upsets_a_plan(terms)


def _amendments(appraiser: Appraiser, offer: Bargain) -> Iterator[Bargain]:
    """The same with other dates; for less of our gold or more from them; shorter; in part."""
    us, court = appraiser.us, offer.proposer
    theirs = tuple(_redated(appraiser, p, None) for p in offer.gives if not p.mutual)
    for longest in (LONGEST_PEACE, SHORT_PEACE):
        ours = tuple(_redated(appraiser, pledge, longest) for pledge in offer.owed_by(us))
        if ours:
            terms = Bargain(proposer=us, court=court, gives=ours, asks=theirs)
            yield from (terms, *_with_a_lesser_gift(terms), *_dearer(appraiser, terms))
    for dropped in ours if len(ours) > 1 else ():
        rest = tuple(pledge for pledge in ours if pledge != dropped)
        # One who demands tribute for a truce is not answered with the truce alone.
        if not isinstance(dropped, GiftPledge) or not all(pledge.mutual for pledge in rest):
            terms = Bargain(proposer=us, court=court, gives=rest, asks=theirs)
            yield from (terms, *_dearer(appraiser, terms))


def _redated(appraiser: Appraiser, pledge: Pledge, longest: int | None) -> Pledge:
    if isinstance(pledge, WarPledge):
        return replace(pledge, by=max(pledge.by, war_date(appraiser)))
    if isinstance(pledge, TrucePledge | KeepOutPledge):
        return replace(pledge, turns=max(SHORT_PEACE, min(pledge.turns, longest or pledge.turns)))
    return pledge


def war_date(appraiser: Appraiser) -> int:
    """The turn to name for a war in an offer, which may be accepted only on the next."""
    return appraiser.situation.turn + 1 + WAR_NOTICE


def _dearer(appraiser: Appraiser, terms: Bargain) -> Iterator[Bargain]:
    for extra in _wishes(appraiser, terms.court):
        if not any(type(pledge) is type(extra) for pledge in terms.asks):
            yield replace(terms, asks=(*terms.asks, extra))
    if not any(isinstance(pledge, GiftPledge) for pledge in terms.gives):
        yield from with_a_gift(terms)


def _with_a_lesser_gift(terms: Bargain) -> Iterator[Bargain]:
    """The greatest first."""
    given = [pledge.level for pledge in terms.gives if isinstance(pledge, GiftPledge)]
    rest = tuple(pledge for pledge in terms.gives if not isinstance(pledge, GiftPledge))
    for level in reversed(GIFT_LEVELS):
        if level < min(given, default=Rating.NONE):
            yield replace(terms, gives=(*rest, GiftPledge(level)))


def with_a_gift(terms: Bargain) -> Iterator[Bargain]:
    """The same terms with each greater gift asked, the least first."""
    offered = [pledge.level for pledge in terms.asks if isinstance(pledge, GiftPledge)]
    rest = tuple(pledge for pledge in terms.asks if not isinstance(pledge, GiftPledge))
    for level in GIFT_LEVELS:
        if level > max(offered, default=Rating.NONE):
            yield replace(terms, asks=(*rest, GiftPledge(level)))


def _wishes(appraiser: Appraiser, court: KingdomCode) -> Iterator[Pledge]:
    """What else a court could do for us. We name only an enemy whom the map shows to be one."""
    for who in appraiser.view.court.characters.values():
        if who.captor == court:
            yield ReleasePledge(who.id)
    situation = appraiser.situation
    holders = (situation.context.owner(province) for province in situation.lost_homes)
    for enemy in dict.fromkeys((*holders, situation.runaway)):
        if enemy and enemy not in (court, appraiser.us) and enemy in situation.scenario.realms:
            yield WarPledge(enemy, war_date(appraiser))


def _fits(appraiser: Appraiser, terms: Bargain) -> bool:
    most = appraiser.situation.context.tuning.bargains.pledges
    return max(len(terms.gives), len(terms.asks)) <= most
