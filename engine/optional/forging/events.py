"""The making of artefacts."""

from engine.events import Chapter, Event, Urgency
from engine.world.state.character import Person
from engine.world.terms import Talents


class ForgingWentOn(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person
    artefact: str
    turns_left: int
    talents: Talents  # paid, if the work began on this turn


class ArtefactForged(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    who: Person
    artefact: str


class ForgingSpoilt(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person
    artefact: str
