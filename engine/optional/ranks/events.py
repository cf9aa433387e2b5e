"""Promotions and notoriety."""

from engine.events import Chapter, Event, Urgency
from engine.world.ranks import Rank
from engine.world.state.character import Person
from engine.world.terms import KingdomCode, Term


class Promoted(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.STANDING, Urgency.PRESSING
    who: Person
    rank: Rank
    title: str  # of that rank, for this person
    favours: int  # spent, each on one more step


class PromotionProclaimed(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.STANDING, Urgency.NOTABLE
    kingdom: KingdomCode
    rank: Rank
    title: str


class Honour(Term):
    """Something in which one kingdom alone is foremost."""

    TROOPS = "troops"
    KEEPS = "keeps"
    VICTORIES = "victories"
    MAGIC = "magic"
    FAITH = "faith"
    FAVOURS = "favours"
    SLAVES = "slaves"
    RAIDS = "raids"


class NotorietyEarned(Event, frozen=True, kw_only=True):
    chapter = Chapter.STANDING
    points: int
    total: int
    honours: tuple[Honour, ...]
