"""What raiders carry off besides their loot, from both sides."""

from engine.events import Chapter, Event, Urgency
from engine.world.terms import KingdomCode, ProvinceId, Talents


class GoldSeized(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    owner: KingdomCode
    talents: Talents


class GoldStolen(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    raider: KingdomCode
    talents: Talents


class SlavesTaken(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    slaves: int


class PeopleCarriedOff(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    raider: KingdomCode
    people: int
    slaves: int  # of the victim's own, besides
