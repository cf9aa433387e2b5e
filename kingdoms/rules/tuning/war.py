"""The numbers of armies and campaigns."""

from msgspec import Struct


class WarTuning(Struct, frozen=True, kw_only=True):
    army_limit: int = 30  # troops
    empty_army_pace: int = 12  # provinces a turn
    provinces_an_army: int = 3  # land provinces for each imperial army, to the nearest
    fewest_armies: int = 2
    seazones_a_navy: int = 3
