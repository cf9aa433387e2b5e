"""The numbers of armies and campaigns."""

from msgspec import Struct


class WarTuning(Struct, frozen=True, kw_only=True):
    pass
