"""Taking and selling slaves."""

from engine.events.reasons import Reason
from engine.world.terms import ProvinceId, Talents


class NoRaidThere(Reason, frozen=True):
    words = (
        "No army of yours raids {province} this turn. Send one on its raid form, or first declare "
        "an intent to raid."
    )
    province: ProvinceId


class RaidersCameBackEmpty(Reason, frozen=True):
    words = "No raiders brought anything home from {province}."
    province: ProvinceId


class HasNoSlaves(Reason, frozen=True):
    words = "You have no slaves to sell. Take some on a raid."


class TooFewSlaves(Reason, frozen=True):
    words = "You have only {slaves:,} {slaves:slave|slaves}; sell no more than that."
    slaves: int


class SlavesFetched(Reason, frozen=True):
    words = "They fetched {talents:,} {talents:talent|talents}."
    talents: Talents
