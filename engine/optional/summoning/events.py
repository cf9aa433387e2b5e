"""Summoned creatures that come, go, or turn on their summoner."""

from engine.events import Chapter, Event, Urgency
from engine.world.state.character import Person
from engine.world.terms import ArmyId, Talents, TroopTypeId


class CreaturesCame(Event, frozen=True, kw_only=True):
    chapter = Chapter.FORCES

    who: Person
    troops: dict[TroopTypeId, int]
    army: ArmyId
    last_turn: int
    talents: Talents


class CreaturesLeft(Event, frozen=True, kw_only=True):
    chapter = Chapter.FORCES

    who: Person  # their summoner
    troops: dict[TroopTypeId, int]
    fought: bool


class SummonerMauled(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.PRESSING

    who: Person
    troops: dict[TroopTypeId, int]
    slain: bool
