"""Towns, forts and roads that are built, and those that are sacked."""

from engine.events import Chapter, Event, Urgency
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import Structure
from engine.world.terms import KingdomCode, ProvinceId, Talents


class SettlementGrew(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.NOTABLE
    province: ProvinceId
    settlement: SettlementSize


class FortBuilt(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.NOTABLE
    province: ProvinceId


class RoadBuilt(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    province: ProvinceId
    joins: tuple[ProvinceId, ...]


class WorkLost(Event, frozen=True, kw_only=True):
    """The province fell before it was finished."""

    chapter, urgency = Chapter.REALM, Urgency.NOTABLE
    province: ProvinceId
    structure: Structure


class ProvinceSacked(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    province: ProvinceId
    loot: Talents


class SackSuffered(Event, frozen=True, kw_only=True):
    """Told to the kingdom whose home it is, and to one that has lost it on this turn."""

    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    province: ProvinceId
    sacker: KingdomCode
    refugees: int  # people who have reached our other towns
