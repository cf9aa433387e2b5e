"""The auctions for the dragon and its slayer, and the harm that the dragon does."""

from msgspec import Struct


class DragonTuning(Struct, frozen=True, kw_only=True):
    """The numbers of the dragon."""

    first_turn: int = 4  # on which it can be hired
    absence: int = 3  # turns for which there is none, after one is slain
    fee: float = 0.1  # of the winning bid, that each loser pays; never more than its own bid
    troops: float = 0.25  # of the owner's troops in the province, that the dragon kills
    gold: float = 0.15  # of the treasury, that it takes from a main castle to its hoard
    slaves: float = 0.25  # of the slaves, that it kills at a main castle
    faith: int = 3  # that its victim loses
    reward: float = 0.5  # of the hoard, for the kingdom on whose land it is slain
    rumoured: int = 250  # talents: the hoard is known only in whole steps of so many

    def next_flight(self, slain_on: int) -> int:
        """The first turn on which a dragon can be hired, given when the last was slain, if ever."""
        return slain_on + self.absence + 1 if slain_on else self.first_turn
