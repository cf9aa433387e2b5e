"""How far a ruler believes another court, and how it regards it."""

from engine.rulers.situation import GRUDGE_HALF_LIFE, Situation
from engine.world.bargains import GiftPledge, PromiseState, WarPledge
from engine.world.scenario import Measure
from engine.world.speech import Regard, RemarkKind
from engine.world.terms import KingdomCode, Rating
from engine.world.treasury import norm

STRANGER = 0.7  # the part of a promise's worth that is counted on, from a court with no record
PROOF = 0.07  # more for each promise kept, and for being an ally
MOST_PROOFS = 3
DOUBT = 0.75  # what is left of that, for each promise that we never saw kept
BETRAYAL_HALF_LIFE = 16  # turns
OATH_BREAKER = 0.5  # breaches, as they are remembered, at which no promise is believed
CREDIT = 0.06  # of our treasury, that is paid in advance for each proof
SULK = 8  # turns for which an ally who refused our call is not forgiven
GIFT_HALF_LIFE = 8  # turns
HANDSOME = 0.1  # of our usual treasury: a gift that earns all the goodwill that one can
GRAVEST = 9  # wrongs beyond this add nothing to a grudge
HEARSAY = 0.75  # the part of a treasury that is counted on, when no spy has seen it
FULLNESS = (0, 0.2, 0.6, 1.0, 1.4, 1.8)  # of the usual treasury, by rating
# What goes into a regard, and the least for each.
ALLIANCE, KEPT_WORD, GENEROSITY, BETRAYAL, DESERTION = 2.0, 0.7, 1.5, 6.0, 2.5
REGARDS = {Regard.DEVOTED: 3.3, Regard.WARM: 0.6, Regard.INDIFFERENT: -0.9, Regard.COLD: -3.5}


def faded(situation: Situation, turn: int, half_life: int) -> float:
    """How much is left of the memory of what happened on a turn."""
    return float(0.5 ** ((situation.turn - turn) / half_life))


def betrayal(situation: Situation, court: KingdomCode) -> float:
    if court in situation.context.team_mates:
        return 0
    record = situation.view.dealings.record(court)
    return record.broken * faded(situation, record.last_breach, BETRAYAL_HALF_LIFE)


def is_oath_breaker(situation: Situation, court: KingdomCode) -> bool:
    return betrayal(situation, court) >= OATH_BREAKER


def grudge(situation: Situation, court: KingdomCode) -> float:
    """3 for a fresh invasion."""
    wrong = situation.view.intel.wrongs.get(court)
    if wrong is None:
        return 0
    return min(GRAVEST, wrong.fact.gravity) * faded(situation, wrong.turn, GRUDGE_HALF_LIFE)


def _proofs(situation: Situation, court: KingdomCode) -> int:
    """A breach cancels the proof of several promises kept."""
    record = situation.view.dealings.record(court)
    proofs = record.kept + (court in situation.view.relations.allies)
    return max(0, min(MOST_PROOFS, proofs - record.unseen - MOST_PROOFS * record.broken))


def trust(situation: Situation, court: KingdomCode) -> float:
    """The part of a promise's worth that is counted on, from 0 to 1."""
    if is_oath_breaker(situation, court):
        return 0
    unseen = min(MOST_PROOFS, situation.view.dealings.record(court).unseen)
    believed = (STRANGER + PROOF * _proofs(situation, court)) * DOUBT**unseen
    return believed * (1 - betrayal(situation, court))


def credit(situation: Situation, court: KingdomCode) -> float:
    """The part of our treasury that we would hand over for any promise."""
    return CREDIT * _proofs(situation, court)


def just_deserted(situation: Situation, court: KingdomCode) -> bool:
    """Whether it is an ally who refused our call to arms on the last turn."""
    view, last_turn = situation.view, situation.turn - 1
    record = view.dealings.record(court)
    # What a ruler asks of an ally is war, unless it was only naming its price in a refusal.
    called = record.we_offered > max(record.we_refused, last_turn - 2)
    refused = record.they_refused == last_turn and not view.dealings.offer_from(court)
    return court in view.relations.allies and court not in view.team_mates and called and refused


def is_deserter(situation: Situation, court: KingdomCode) -> bool:
    """Whether it has done so lately, and has fought no war for us since."""
    dealings = situation.view.dealings
    said = dealings.record(court).we_said.get(RemarkKind.REPROACH_FOR_DESERTION)
    if just_deserted(situation, court):
        return True
    if not said or situation.turn - said >= SULK:
        return False
    wars = (each for each in dealings.promises if isinstance(each.pledge, WarPledge))
    kept = (each for each in wars if each.by == court and each.state is PromiseState.KEPT)
    return not any(each.settled >= said for each in kept)


def goodwill(situation: Situation, court: KingdomCode) -> float:
    """From 0 to 1, for its latest gift: by the sum that came, unless that was a price."""
    gift = situation.view.intel.gifts.get(court)
    if gift is None or promised_level(situation, court):
        return 0
    size = min(1, gift.fact.talents / (HANDSOME * situation.view.treasury.norm))
    return size * faded(situation, gift.turn, GIFT_HALF_LIFE)


def promised_level(situation: Situation, court: KingdomCode) -> Rating | None:
    """The level of its latest gift, if that kept a promise."""
    gift = situation.view.intel.gifts.get(court)
    for promise in situation.view.dealings.promises:
        paid = gift and promise.state is PromiseState.KEPT and promise.settled == gift.turn
        if paid and promise.by == court and isinstance(promise.pledge, GiftPledge):
            return promise.pledge.level
    return None


def reputed_means(situation: Situation, court: KingdomCode) -> float:
    """The talents in its treasury, by its size and by what spies have seen."""
    usual = norm(situation.context.tuning, situation.size_of(court))
    realm = situation.scenario.realms[court]
    # Only one that plays for wealth is thought to have kept a great fortune.
    rating = min(
        Rating.SUPERIOR if Measure.WEALTH in realm.victory else Rating.GOOD, realm.treasury
    )
    guess = usual * FULLNESS[rating] * HEARSAY
    if seen := situation.view.intel.treasuries.get(court):
        fresh = faded(situation, seen.turn, GIFT_HALF_LIFE)
        return (
            fresh * usual * FULLNESS[min(seen.fact.rating, Rating.SUPERIOR)] + (1 - fresh) * guess
        )
    return guess


def means(situation: Situation, court: KingdomCode) -> float:
    """The same, but no more than its latest gift showed it to have."""
    reputed, gift = reputed_means(situation, court), situation.view.intel.gifts.get(court)
    if gift is None:
        return reputed
    shares = situation.context.tuning.realm.gift_shares
    shown = min(
        reputed, gift.fact.talents * shares[promised_level(situation, court) or Rating.POOR]
    )
    fresh = faded(situation, gift.turn, BETRAYAL_HALF_LIFE)
    return fresh * shown + (1 - fresh) * reputed


def regard(situation: Situation, court: KingdomCode) -> Regard:
    view = situation.view
    liking = (
        ALLIANCE * (court in view.relations.allies)
        + KEPT_WORD * min(MOST_PROOFS, view.dealings.record(court).kept)
        + GENEROSITY * goodwill(situation, court)
        - BETRAYAL * betrayal(situation, court)
        - DESERTION * is_deserter(situation, court)
        - situation.hostility(court)
    )
    return next((each for each, least in REGARDS.items() if liking >= least), Regard.HOSTILE)
