"""A castle that rises by a class."""

from engine.events import Chapter, Event, Urgency
from engine.world.terms import ProvinceId, Talents


class CastleRaised(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.NOTABLE
    province: ProvinceId
    castle_class: int
    cost: Talents
