"""Every kind of reason."""

from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING

from engine.events.kinds import kinds_in
from engine.events.reasons import (
    Reason,
    attacks,
    bargains,
    battles,
    black_magic,
    booty,
    building,
    court,
    darkness,
    diplomacy,
    dragon,
    faith,
    forces,
    heroes,
    magic,
    missions,
    sentences,
    sheet,
    spending,
    teams,
    vassals,
)

_MODULES = (
    attacks,
    bargains,
    battles,
    court,
    diplomacy,
    forces,
    magic,
    missions,
    sentences,
    sheet,
    teams,
    vassals,
    faith,
    booty,
    dragon,
    black_magic,
    spending,
    building,
    darkness,
    heroes,
)


@cache
def reason_kinds() -> dict[str, type[Reason]]:
    """Each reason that these modules declare, by its stored name."""
    return {kind.kind(): kind for kind in kinds_in(_MODULES, Reason)}


# The type of an event's field that holds a reason. From the union, msgspec picks by the tag.
if TYPE_CHECKING:
    AnyReason = Reason
else:
    AnyReason = reduce(or_, reason_kinds().values())
