"""The dragon's flights. No event says who sent it."""

from engine.events import Chapter, Event, Urgency
from engine.world.terms import KingdomCode, ProvinceId, Talents, TroopTypeId


class DragonWoke(Event, frozen=True, kw_only=True):
    """For every kingdom, and the chronicle: it can be hired on the next turn."""

    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE


class DragonFlew(Event, frozen=True, kw_only=True):
    """For the chronicle, and whoever hired it."""

    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    province: ProvinceId
    owner: KingdomCode
    wild: bool  # no kingdom holds the province


class DragonSuffered(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.PRESSING

    province: ProvinceId
    troops: dict[TroopTypeId, int]
    talents: Talents
    slaves: int
    faith: int  # lost


class DragonSlain(Event, frozen=True, kw_only=True):
    """For every kingdom, and the chronicle."""

    chapter = Chapter.REALM
    urgency = Urgency.PRESSING

    province: ProvinceId
    kingdom: KingdomCode  # that had hired the slayer
    talents: Talents  # its share of the hoard
    returns: int  # the turn on which the next can be hired
