"""Events between courts."""

from engine.events import Chapter, Event, Urgency
from engine.world.facts import CharacterSeen, Fact, GiftSeen, Wrong
from engine.world.state.character import Person
from engine.world.terms import KingdomCode, Rating, Talents, Term


class Dispatch(Event, frozen=True, kw_only=True):
    chapter, urgency, source = Chapter.DIPLOMACY, Urgency.NOTABLE, "envoys"


class TreatyWon(Dispatch, frozen=True, kw_only=True):
    envoy: Person
    kingdom: KingdomCode
    tribute: Talents


class TreatySigned(Dispatch, frozen=True, kw_only=True):
    """Our own court has been talked into a treaty."""

    urgency = Urgency.PRESSING
    envoy: Person
    kingdom: KingdomCode
    tribute: Talents

    def reveals(self) -> list[Fact]:
        return [CharacterSeen(person=self.envoy)]


class EnvoyRebuffed(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.ROUTINE
    envoy: Person
    kingdom: KingdomCode

    def reveals(self) -> list[Fact]:
        return [CharacterSeen(person=self.envoy)]


class TreatyBroken(Dispatch, frozen=True, kw_only=True):
    by: KingdomCode
    signer: KingdomCode


class TreatiesLapsed(Dispatch, frozen=True, kw_only=True):
    kingdoms: tuple[KingdomCode, ...]


class InfluenceAvoided(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.ROUTINE
    envoy: Person
    kingdom: KingdomCode
    level: Rating


class WarpactDisrupted(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.PRESSING
    envoy: Person
    recalled: tuple[KingdomCode, ...]


class WarpactAbandoned(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.PRESSING
    victim: KingdomCode
    partners: tuple[KingdomCode, ...]


class AllianceOffered(Dispatch, frozen=True, kw_only=True):
    kingdom: KingdomCode


class AllianceFormed(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.PRESSING
    kingdom: KingdomCode


class Parting(Term):
    OUR_WORD = "our-word"
    THEIR_WORD = "their-word"
    QUARREL = "quarrel"  # somebody else's doing


class AllianceEnded(Dispatch, frozen=True, kw_only=True):
    urgency = Urgency.PRESSING
    kingdom: KingdomCode
    how: Parting

    def reveals(self) -> list[Fact]:
        return [Wrong(kingdom=self.kingdom, gravity=1)] if self.how is Parting.THEIR_WORD else []


class AllianceWrecked(Dispatch, frozen=True, kw_only=True):
    envoy: Person
    kingdoms: tuple[KingdomCode, KingdomCode]


class GiftReceived(Dispatch, frozen=True, kw_only=True):
    kingdom: KingdomCode
    talents: Talents

    def reveals(self) -> list[Fact]:
        return [GiftSeen(kingdom=self.kingdom, talents=self.talents)]


class CorrespondenceOpened(Dispatch, frozen=True, kw_only=True):
    kingdom: KingdomCode
