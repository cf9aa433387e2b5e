"""What a ruler has to say in an event: the topics, in order, and the facts that fill them in."""

from dataclasses import dataclass
from enum import StrEnum

from engine.events import Event
from engine.events.bargains import OfferAnswered, OfferReceived, RulerSpoke
from engine.world.bargains import Answer, Bargain, KeepOutPledge, Verdict, WarPledge
from engine.world.speech import GroundKind, Regard, Remark, RemarkKind
from engine.world.terms import CharacterId, KingdomCode, ProvinceId

SPOKEN = (OfferAnswered, OfferReceived, RulerSpoke)
PRESENT = "present"  # the topic of a yes that costs the ruler nothing


class Mood(StrEnum):
    """The topic with which a remark ends."""

    ANGER = "anger"
    WARMTH = "warmth"
    WELCOME = "welcome"
    RESERVE = "reserve"


class Approach(StrEnum):
    """The topic with which a ruler opens a bargain of its own."""

    OFFER = "offer"
    DEMAND = "demand"
    CALL_TO_ARMS = "call-to-arms"


THANKS = (
    RemarkKind.THANKS,
    RemarkKind.THANKS_FOR_WAR,
    RemarkKind.THANKS_FOR_RELEASE,
    RemarkKind.THANKS_FOR_PEACE,
)
GREETINGS = {
    Regard.HOSTILE: Mood.ANGER,
    Regard.WARM: Mood.WELCOME,
    Regard.DEVOTED: Mood.WELCOME,
}


@dataclass(frozen=True)
class Utterance:
    court: KingdomCode
    topics: tuple[str, ...]
    kingdom: KingdomCode | None = None
    province: ProvinceId | None = None
    character: CharacterId | None = None


def utterance_in(event: Event) -> Utterance | None:
    """Nothing for a person's offer or answer, into whose mouth no words are put."""
    match event:
        case OfferReceived(by_ruler=True):
            approach = approach_of(event.bargain, allied=event.allied)
            return Utterance(event.bargain.proposer, (approach,))
        case OfferAnswered() if event.answer.regard or event.answer.ground or event.answer.counter:
            return _answering(event.bargain, event.answer)
        case RulerSpoke(remark=remark):
            topics = f"remark-{remark.kind}", mood_of(remark)
            return Utterance(
                event.kingdom, topics, remark.kingdom, remark.province, remark.character
            )
    return None


def approach_of(bargain: Bargain, *, allied: bool) -> Approach:
    if allied and any(isinstance(pledge, WarPledge) for pledge in bargain.asks):
        return Approach.CALL_TO_ARMS
    return Approach.OFFER if bargain.owed_by(bargain.proposer) else Approach.DEMAND


def mood_of(remark: Remark) -> Mood:
    if remark.kind is RemarkKind.GREETING:
        return GREETINGS.get(remark.regard or Regard.INDIFFERENT, Mood.RESERVE)
    return Mood.WARMTH if remark.kind in THANKS else Mood.ANGER


def _answering(bargain: Bargain, answer: Answer) -> Utterance:
    court = bargain.court
    verdict = f"{answer.verdict}-in-team" if answer.in_team else answer.verdict
    if (ground := answer.ground) is None:
        present = answer.verdict is Verdict.YES and not bargain.owed_by(court)
        return Utterance(court, (PRESENT if present else verdict,))
    why = f"ground-{ground.kind}"
    barred = [each.province for each in bargain.asks if isinstance(each, KeepOutPledge)]
    if ground.kind is GroundKind.TOO_FAR and ground.kingdom in (None, answer.to):
        why += "-from-you"
    elif ground.kind in (GroundKind.OUR_LAND, GroundKind.AMBITION) and ground.province in barred:
        why += "-barred"  # a third kingdom may hold it
    # A refusal comes before its reason, and other terms after it.
    topics = (why, verdict) if answer.counter else (verdict, why)
    return Utterance(court, topics, ground.kingdom, ground.province)
