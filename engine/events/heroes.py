"""Lessons, summoned creatures and the making of artefacts."""

from engine.events import Chapter, Event, Urgency
from engine.world.state.character import Person
from engine.world.terms import Ability, ArmyId, Rating, Spell, Talents, TroopTypeId


class AbilityLearnt(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person
    teacher: Person
    ability: Ability
    rating: Rating


class SpellLearnt(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person
    teacher: Person
    spell: Spell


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
