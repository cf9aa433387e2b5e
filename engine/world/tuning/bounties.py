"""Prices on monarchs' heads."""

from msgspec import Struct


class BountyTuning(Struct, frozen=True, kw_only=True):
    """The numbers of bounties."""

    proclaimed: int = 20  # talents on one head, from which all the world knows of them
