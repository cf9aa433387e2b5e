"""Every kind of event."""

from functools import cache

from engine.events import (
    Event,
    bargains,
    battles,
    black_magic,
    booty,
    bounties,
    building,
    campaigns,
    captivity,
    conquest,
    court,
    darkness,
    diplomacy,
    dragon,
    faith,
    forces,
    heroes,
    missions,
    orders,
    raids,
    ranks,
    realm,
    rebellion,
    sorcery,
    spying,
    vassals,
)
from engine.events.kinds import kinds_in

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
    vassals,
    ranks,
    faith,
    booty,
    dragon,
    black_magic,
    bounties,
    building,
    darkness,
    heroes,
)


@cache
def event_kinds() -> dict[str, type[Event]]:
    """Each event that these modules declare, by its stored name."""
    return {kind.kind(): kind for kind in kinds_in(_MODULES, Event)}
