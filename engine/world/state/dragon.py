"""The dragon that serves the highest bidder."""

from msgspec import Struct

from engine.world.terms import ProvinceId, Talents


class DragonState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    hoard: Talents = 0
    slain_on: int = 0  # the turn on which the last one was killed
    seen_in: ProvinceId | None = None  # where it came down or was slain, on the last turn
