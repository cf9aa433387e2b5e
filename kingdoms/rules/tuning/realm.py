"""The numbers of wealth, loyalty, diplomacy and victory."""

from msgspec import Struct


class RealmTuning(Struct, frozen=True, kw_only=True):
    norm_base: int = 2000  # talents: the usual treasury is this much
    norm_a_province: int = 500  # and this much more for each land province
    treasury_bands: tuple[int, ...] = (0, 40, 80, 120, 160)  # percent of it, to pass for a rating
    first_treasury: tuple[int, ...] = (0, 30, 60, 100, 140, 190)  # percent of it, by rating
