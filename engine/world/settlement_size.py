"""The five sizes of settlement."""

from engine.world.terms import Term


class SettlementSize(Term):
    """In order of size, from 1 to 5."""

    TOWN = "town"
    LARGE_TOWN = "large-town"
    CITY = "city"
    LARGE_CITY = "large-city"
    HUGE_CITY = "huge-city"

    @property
    def size(self) -> int:
        return list(SettlementSize).index(self) + 1

    @classmethod
    def of_size(cls, size: int) -> "SettlementSize":
        return list(cls)[size - 1]
