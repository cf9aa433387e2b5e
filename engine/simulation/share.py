"""Counts of how often something held."""

from collections.abc import Iterable

from msgspec import Struct


class Share(Struct):
    """So many out of so many."""

    part: int = 0
    whole: int = 0

    def count(self, holds: bool) -> None:
        self.part += holds
        self.whole += 1


def percent(shares: Iterable[Share]) -> float | None:
    """Of all the shares together; None if nothing was counted."""
    counted = list(shares)
    whole = sum(share.whole for share in counted)
    return 100 * sum(share.part for share in counted) / whole if whole else None
