"""Raids for gold and for slaves, and what slaves are worth."""

from msgspec import Struct


class BootyTuning(Struct, frozen=True, kw_only=True):
    """The numbers of booty. A raider is a troop, counted by the part of its loot that it keeps."""

    gold_share: float = 0.01  # of the victim's treasury, that each raider takes on a gold raid
    most_gold: float = 0.08  # and the greatest part that one raid takes
    captives: int = 4  # slaves that each raider makes of a province's people
    slave_share: float = 0.04  # of the victim's own slaves, that each raider takes besides
    most_slaves: float = 0.3  # and the greatest part that one raid takes
    labour: float = 0.3  # talents that a slave earns each turn
    dwindling: float = 0.1  # the part of them that die or run away each turn
    price: int = 2  # talents for each that is sold

    def earnings(self, slaves: int) -> int:
        return round(self.labour * slaves)
