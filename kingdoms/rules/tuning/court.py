"""The numbers of characters, missions and magic."""

from msgspec import Struct


class CourtTuning(Struct, frozen=True, kw_only=True):
    pass
