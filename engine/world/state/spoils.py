"""What a kingdom's raiders have brought home."""

from msgspec import Struct


class Spoils(Struct, kw_only=True):
    slaves: int = 0
    gold_raids: int = 0  # that brought booty home, ever
    slave_raids: int = 0  # likewise
