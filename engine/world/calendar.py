"""The calendar: peace years and war seasons, drawn whole from the seed when a game begins."""

from msgspec import Struct

from engine.world.dice import Dice
from engine.world.terms import Season
from engine.world.tuning.calendar import CalendarTuning

WAR_SEASONS = (Season.SPRING, Season.SUMMER, Season.FALL, Season.WINTER)
REAPING = (Season.FALL, Season.YEAR)  # the turns of war that have a harvest


class Date(Struct, frozen=True, array_like=True):
    """When a turn begins. It does not tell how long the turn will last."""

    turn: int
    season: Season
    year: int

    @property
    def peace(self) -> bool:
        return self.season is Season.PEACE

    @property
    def whole_year(self) -> bool:
        """Whether it is a turn of war that has no season."""
        return self.season is Season.YEAR


class Calendar(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A secret of the game: a kingdom knows only the date of its open sheet."""

    dates: tuple[Date, ...]  # from turn 1 to the turn after the Ice Age
    ice_age: int  # the last turn that can be played
    omens_from: int
    turn_months: int = 3  # the length of a turn of war

    def date(self, turn: int) -> Date:
        return self.dates[turn - 1]

    def years(self, turn: int) -> float:
        """How long a turn lasts."""
        date = self.date(turn)
        return self.date(turn + 1).year - date.year if date.peace else self.turn_months / 12


def draw_calendar(dice: Dice, tuning: CalendarTuning, first_year: int) -> Calendar:
    ice_age = dice.between(*tuning.ice_age)
    omens_from = ice_age - dice.between(*tuning.omens_ahead)
    dates: list[Date] = []
    month = 12 * first_year  # counted from the spring of year 0
    while len(dates) <= ice_age:
        if tuning.peace:
            dates.append(Date(len(dates) + 1, Season.PEACE, month // 12))
            month += 12 * _length_of_peace(dice, tuning, dates[-1].turn)
        for _ in range(dice.between(*tuning.war_seasons)):
            dates.append(Date(len(dates) + 1, season_of(tuning, month), month // 12))
            month += tuning.turn_months
    return Calendar(
        dates=tuple(dates[: ice_age + 1]),
        ice_age=ice_age,
        omens_from=max(1, omens_from),
        turn_months=tuning.turn_months,
    )


def season_of(tuning: CalendarTuning, month: int) -> Season:
    """Of a turn of war that begins so many months after the start of a spring."""
    return Season.YEAR if tuning.by_years else WAR_SEASONS[month % 12 // 3]


def _length_of_peace(dice: Dice, tuning: CalendarTuning, turn: int) -> int:
    shortest, longest = tuning.peace_range(turn)
    if turn == 1 and tuning.first_peace:
        return shortest + int((longest - shortest + 1) * dice.fraction())
    if not shortest < tuning.mean_peace < longest:  # only a fixed length has such a mean
        return tuning.mean_peace
    # A uniform roll to the power k has the mean 1 / (k + 1).
    skew = (longest - shortest) / (longest - tuning.mean_peace) - 1
    return round(longest - (longest - shortest) * float(dice.fraction() ** skew))
