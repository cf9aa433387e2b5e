"""Every kind of event."""

from functools import cache

from engine.catalogue.kinds import kinds_in
from engine.catalogue.packages import PACKAGES
from engine.events import (
    Event,
    bargains,
    battles,
    campaigns,
    captivity,
    conquest,
    court,
    diplomacy,
    forces,
    missions,
    orders,
    raids,
    realm,
    rebellion,
    sorcery,
    spying,
)

_MODULES = (
    bargains,
    battles,
    campaigns,
    captivity,
    conquest,
    court,
    diplomacy,
    forces,
    missions,
    orders,
    raids,
    realm,
    rebellion,
    sorcery,
    spying,
    *(package.events for package in PACKAGES if package.events),
)


@cache
def event_kinds() -> dict[str, type[Event]]:
    """Each event that these modules declare, by its stored name."""
    return {kind.kind(): kind for kind in kinds_in(_MODULES, Event)}
