"""Vassals that are made, called to war and lost."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.world.facts import Fact, Wrong
from engine.world.terms import KingdomCode, Talents, Term, TroopTypeId


class Subjugated(Event, frozen=True, kw_only=True):
    """Our main castle was stormed, or we submitted."""

    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    overlord: KingdomCode
    by: KingdomCode | None  # who stormed it; nobody, if we submitted
    vassals: tuple[KingdomCode, ...]  # ours until now, who go with us
    following: int


class VassalWon(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    vassal: KingdomCode
    submitted: bool
    through: KingdomCode | None  # the vassal of ours who stormed its main castle, unless we did
    vassals: tuple[KingdomCode, ...]  # its own until now, who come with it


class FollowingGrew(Event, frozen=True, kw_only=True):
    """As a vassal, we stormed a main castle for our overlord."""

    chapter, urgency = Chapter.WAR, Urgency.PRESSING
    vassal: KingdomCode
    overlord: KingdomCode
    following: int


class OverlordChanged(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    former: KingdomCode
    overlord: KingdomCode
    following: int


class VassalLost(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    vassal: KingdomCode
    overlord: KingdomCode

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.overlord, gravity=3)]


class SubjugationProclaimed(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    vassal: KingdomCode
    overlord: KingdomCode
    by: KingdomCode | None
    vassals: tuple[KingdomCode, ...]


class CalledToWar(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.FORCES, Urgency.NOTABLE
    overlord: KingdomCode
    troops: dict[TroopTypeId, int]
    pay: Talents


class LentTroopsReturned(Event, frozen=True, kw_only=True):
    chapter = Chapter.FORCES
    overlord: KingdomCode
    troops: dict[TroopTypeId, int]
    lost: int


class Guess(Term):
    """How a rebel's count of the overlord's troops turned out."""

    FAR_TOO_LOW = "far-too-low"
    TOO_LOW = "too-low"
    CLOSE = "close"
    TOO_HIGH = "too-high"
    FAR_TOO_HIGH = "far-too-high"


class RevoltMade(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    overlord: KingdomCode
    won: bool
    guess: Guess
    followers: tuple[KingdomCode, ...]
    cost: Talents
    favoured: bool  # a favour of the archpriest's was spent on it


class RevoltFaced(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.GRAVE
    rebel: KingdomCode
    freed: bool
    followers: tuple[KingdomCode, ...]
    fine: Talents  # paid to us, if it failed

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.rebel, gravity=3)]


class RevoltProclaimed(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    rebel: KingdomCode
    overlord: KingdomCode
    followers: tuple[KingdomCode, ...]
