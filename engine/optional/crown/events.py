"""The winning of the crown."""

from engine.events import Chapter, Event, Urgency
from engine.world.state.character import Person
from engine.world.state.ending import Claim
from engine.world.terms import KingdomCode


class CrownWon(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.GRAVE
    kingdom: KingdomCode
    who: Person
    title: str
    claim: Claim
