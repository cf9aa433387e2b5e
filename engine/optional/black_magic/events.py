"""A kingdom's mages, and the great spells from both sides."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.world.facts import Fact, Wrong
from engine.world.great_spells import GreatSpell
from engine.world.terms import KingdomCode, ProvinceId, Talents


class MagesPaid(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    talents: Talents
    risen: bool
    level: int  # afterwards
    mages: int  # likewise


class MagesUnpaid(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    one_left: bool


class GreatSpellFound(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    spell: GreatSpell
    blood: int  # that it needs


class GreatSpellCast(Event, frozen=True, kw_only=True):
    """A spell on the caster's own kingdom."""

    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    spell: GreatSpell
    amount: int  # talents, faith, a castle's new class, or the invaders turned back


class GreatSpellStruck(Event, frozen=True, kw_only=True):
    """A spell on another kingdom, as its caster hears of it."""

    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    spell: GreatSpell
    kingdom: KingdomCode
    place: ProvinceId  # the castle that it was aimed at, or else the victim's capital
    amount: int  # talents, troops or a castle's new class


class GreatSpellSuffered(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.PRESSING

    spell: GreatSpell
    caster: KingdomCode
    place: ProvinceId
    amount: int  # likewise

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.caster, gravity=2)]


class GreatSpellDeflected(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    spell: GreatSpell
    caster: KingdomCode

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.caster, gravity=1)]
