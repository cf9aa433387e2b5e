"""Every kind of reason."""

from functools import cache

from engine.catalogue.kinds import kinds_in
from engine.catalogue.packages import PACKAGES
from engine.events.reasons import (
    Reason,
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
    spending,
    teams,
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
    spending,
    *(module for package in PACKAGES for module in package.reasons),
)


@cache
def reason_kinds() -> dict[str, type[Reason]]:
    """Each reason that these modules declare, by its stored name."""
    return {kind.kind(): kind for kind in kinds_in(_MODULES, Reason)}
