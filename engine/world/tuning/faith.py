"""Gifts to the temple, titles, favours, the banner and the ban."""

from math import isqrt

from msgspec import Struct


class FaithTuning(Struct, frozen=True, kw_only=True):
    """The numbers of faith."""

    least_gift: int = 2  # talents
    most_gift: int = 200  # likewise
    gift_step: int = 2  # talents above the greatest gift, times the square of the extra faith
    slighted: int = 1  # faith lost by a gift below the greatest so far
    neglected: int = 2  # faith lost on a turn with no gift
    treasure: int = 4  # talents in a robbed temple, for each point of faith and each turn played
    pardon: int = 10  # the faith at which a robber of the temple is forgiven
    # The faith that each honorary title needs, from Acolyte to Hierophant
    titles: tuple[int, int, int, int, int, int] = (10, 20, 35, 50, 70, 90)
    title_tax: float = 0.02  # more tax for each step up the ladder of titles
    banner_from: int = 5  # the first turn on which the most faithful has the dragon banner
    banner_saving: float = 0.5  # the part of the price of its new troops that the temple repays
    ban_from: int = 3  # the first turn on which want of faith can bring the ban
    ban_tax: float = 0.15  # the part of its taxes that a banned kingdom loses
    crusade_favours: int = 2  # for storming the main castle of the banned kingdom
    crusade_faith: int = 3  # likewise
    favour_chance: float = 0.003  # of a favour on any turn, for each point of faith
    blessing_chance: float = 0.004  # of the god's blessing on any turn, for each point of faith
    wrath_chance: float = 0.15  # of the god's wrath, at no faith at all
    wrath_below: int = 20  # the faith at which that chance has fallen to nothing
    singled_out: float = 0.2  # more chance of either, for those whom the priests have named
    blessing_talents: tuple[int, int] = (20, 60)  # the least and most that a blessing brings
    blessing_troops: int = 2  # that it may bring instead
    wrath_share: float = 0.05  # of the treasury, that the god's wrath takes
    wrath_troops: int = 1  # that it may take instead

    def faith_for(self, gift: int, greatest: int) -> int:
        """What a gift adds to faith, after the greatest so far. One that falls short costs some."""
        if gift < greatest:
            return -self.slighted
        return 1 + isqrt((gift - greatest) // self.gift_step)

    def gift_for(self, faith: int, greatest: int) -> int:
        """The least gift that adds this much faith, or else the most that the priests take."""
        gift = greatest + self.gift_step * (faith - 1) ** 2
        return min(self.most_gift, max(self.least_gift, gift))

    def temple_treasure(self, faith: int, turn: int) -> int:
        return self.treasure * (faith + turn) if faith else 0
