"""Provinces and capitals that change hands."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.world.facts import Fact, LandLost
from engine.world.state.character import Person
from engine.world.terms import KingdomCode, ProvinceId, Talents


class ProvinceWon(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    province: ProvinceId
    loser: KingdomCode
    liberated: bool = False  # it is a home province


class ProvinceLost(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.GRAVE

    province: ProvinceId
    winner: KingdomCode

    def reveals(self) -> Iterable[Fact]:
        return [LandLost(province=self.province)]


class CapitalSacked(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    province: ProvinceId
    loser: KingdomCode
    plunder: Talents


class CapitalLost(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.GRAVE

    province: ProvinceId
    plunder: Talents
    refuge: ProvinceId | None  # the new capital, if any land is left
    unseated: Person | None = None  # its ruler, who makes way for the Chancellor


class ConquestProclaimed(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    winner: KingdomCode
    loser: KingdomCode
    capital: bool = False
    liberated: bool = False
