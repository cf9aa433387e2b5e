"""Tunnels into the under-dark."""

from engine.events import Chapter, Event, Urgency
from engine.world.terms import KingdomCode, ProvinceId


class TunnelDug(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    province: ProvinceId


class CavernBreached(Event, frozen=True, kw_only=True):
    """Told to the kingdom that holds it."""

    chapter, urgency = Chapter.WAR, Urgency.NOTABLE
    province: ProvinceId
    digger: KingdomCode
