"""Raids, from both sides."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.world.facts import Fact, RouteFound, Wrong
from engine.world.state.character import Person
from engine.world.terms import ArmyId, KingdomCode, ProvinceId, Talents, TroopTypeId


class RaidMade(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE
    source = "raiders"

    province: ProvinceId
    owner: KingdomCode
    army: ArmyId
    troops: dict[TroopTypeId, int]
    commander: Person | None
    routes: tuple[int, ...]  # the trade routes that were raided, if they were the prey
    no_routes: bool  # they were sought, and there were none
    caught: bool
    havoc: int  # percent of the province's yield, or of its caravans
    loot: Talents
    loot_lost: Talents

    def reveals(self) -> Iterable[Fact]:
        return [RouteFound(route=route) for route in self.routes]


class RaidSuffered(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    province: ProvinceId
    raider: KingdomCode
    caravans: bool  # they were the prey
    guarded: bool  # the province had troops at home
    caught: bool
    havoc: int

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.raider, gravity=2, province=self.province)]
