"""The numbers of battle."""

from msgspec import Struct


class BattleTuning(Struct, frozen=True, kw_only=True):
    pass
