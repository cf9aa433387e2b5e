"""How long wars, peaces and the whole game last."""

import re

from msgspec import Struct

_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


# The defaults of `first_peace` and `publish_standings` are for games begun under release 1.0.0,
# whose first peace is like the rest and whose standings are secret. `Tuning` has the usual ones.
class CalendarTuning(Struct, frozen=True, kw_only=True):
    """The numbers of the calendar."""

    peace: bool = True  # false: there are no peace years, and every turn is one of war
    turn_months: int = 3  # in a turn of war: 1, 2, 3, 4 or 6, or 12 for each whole year
    war_seasons: tuple[int, int] = (4, 8)  # turns of war between two peaces
    peace_years: tuple[int, int] = (2, 30)  # the shortest peace and the longest
    mean_peace: int = 22  # years: strictly between those two, unless all three are the same
    first_peace: tuple[int, int] | None = None  # the fewest and most years that turn 1 lasts
    ice_age: tuple[int, int] = (40, 55)  # the turns on which the Ice Age may end the game
    omens_ahead: tuple[int, int] = (2, 6)  # turns before that, on which the omens begin
    publish_standings: bool = False  # at each peace and with each omen
    standings_every: int = 6  # with no peace years, they are published every so many turns
    treaties_every: int = 6  # with no peace years, all treaties lapse every so many turns

    @property
    def turn_name(self) -> str:
        """What a turn of war is called."""
        return {1: "month", 3: "season", 12: "year"}.get(self.turn_months, "turn")

    @property
    def treaties_end(self) -> str:
        """What a treaty lasts until."""
        return "the next peace" if self.peace else "all treaties next lapse"

    def treaties_last_to(self, turn: int) -> int:
        """With no peace years, the last turn of a treaty that is in force on this one."""
        return turn + -turn % self.treaties_every

    def say(self, text: str) -> str:
        """Our text, in which a season means a turn of war, for turns of this length.

        A placeholder such as `season:fall` is left as it is.
        """
        if self.turn_name == "season":
            return text
        return re.sub(r"\bseason(?=s?\b)(?!:\w)", self.turn_name, text)

    @property
    def turn_years(self) -> float:
        return self.turn_months / 12

    @property
    def by_years(self) -> bool:
        """Whether a turn of war is too long to have a season."""
        return self.turn_months >= 12

    @property
    def turn_length(self) -> str:
        """ "three months", "a year"."""
        years, months = divmod(self.turn_months, 12)
        count, unit = (years, "year") if years else (months, "month")
        return f"{_NUMBERS[count - 1]} {unit}{'s' * (count > 1)}"

    @property
    def ends_on_a_set_turn(self) -> bool:
        return self.ice_age[0] == self.ice_age[1]

    @property
    def standings_due(self) -> str:
        """When they are published, omens apart."""
        if self.peace:
            return "at each peace"
        return f"every {self.standings_every} turns" if self.standings_every > 1 else "every turn"

    def years_in(self, turns: float) -> float:
        """About how long so many turns last. Beside peaces, seasons are too short to count."""
        if not self.peace:
            return turns * self.turn_years
        peaces = turns / (1 + sum(self.war_seasons) / 2)
        return peaces * self.mean_peace + (turns - peaces) * self.turn_years * self.by_years

    @property
    def first_peace_years(self) -> tuple[int, int]:
        return self.first_peace or self.peace_years

    def peace_range(self, turn: int) -> tuple[int, int]:
        """The fewest and the most years that a peace on this turn may last."""
        return self.first_peace_years if turn == 1 else self.peace_years

    def usual_peace(self, turn: int) -> int:
        """The mean length of a peace on this turn, in whole years."""
        return sum(self.first_peace) // 2 if turn == 1 and self.first_peace else self.mean_peace
