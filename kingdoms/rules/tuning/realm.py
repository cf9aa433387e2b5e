"""The numbers of the calendar, wealth, diplomacy and victory."""

from msgspec import Struct


class RealmTuning(Struct, frozen=True, kw_only=True):
    pass
