"""Lessons that are learnt."""

from engine.events import Chapter, Event
from engine.world.state.character import Person
from engine.world.terms import Ability, Rating, Spell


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
