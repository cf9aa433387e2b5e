"""How long wars, peaces and the whole game last."""

from msgspec import Struct


class CalendarTuning(Struct, frozen=True, kw_only=True):
    """The numbers of the calendar."""

    war_seasons: tuple[int, int] = (4, 8)  # between two peaces
    peace_years: tuple[int, int] = (2, 30)
    mean_peace: int = 22  # years; unless it is strictly between those two, every peace is so long
    # Years. With none, as in games begun under release 1.0.0, the first peace is like the rest.
    first_peace: tuple[int, int] | None = None
    ice_age: tuple[int, int] = (40, 55)  # the turns on which it may fall
    omens_ahead: tuple[int, int] = (2, 6)  # turns
    # At each peace and with each omen. Games begun under release 1.0.0 promised secrecy.
    publish_standings: bool = False

    @property
    def first_peace_years(self) -> tuple[int, int]:
        return self.first_peace or self.peace_years

    def peace_range(self, turn: int) -> tuple[int, int]:
        """The fewest and the most years that a peace on this turn may last."""
        return self.first_peace_years if turn == 1 else self.peace_years

    def usual_peace(self, turn: int) -> int:
        """The mean length of a peace on this turn, in whole years."""
        return sum(self.first_peace) // 2 if turn == 1 and self.first_peace else self.mean_peace
