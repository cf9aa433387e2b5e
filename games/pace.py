"""When a game's deadlines fall."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from games.models import Game
from games.models.game import WEEKDAYS

DAY = timedelta(days=1)


def next_deadline(game: Game, now: datetime) -> datetime | None:
    """The deadline of a turn that opens now."""
    if game.interval:
        deadline = now + game.interval
        if game.interval >= timedelta(hours=1):
            deadline = deadline.replace(second=0, microsecond=0)  # or each run would add seconds
        return clear_of_holidays(game, deadline)
    if game.weekdays:
        return _first_fixed_time(game, now + _least_notice(game.weekdays))
    return None


def clear_of_holidays(game: Game, deadline: datetime) -> datetime:
    """The deadline itself or, if it falls in a holiday, the like time after it."""
    local = deadline.astimezone(ZoneInfo(game.time_zone))
    day = next(_working_days(game, local.date()))
    if day == local.date():
        return deadline
    if game.weekdays:
        return _first_fixed_time(game, deadline)
    return _moment(game, day, local.time())


def describe_pace(game: Game) -> str:
    if game.interval:
        return f"A turn every {describe_span(game.interval)}"
    if game.weekdays:
        *others, last = (f"{WEEKDAYS[day]}s" for day in sorted(game.weekdays))
        days = f"{', '.join(others)} and {last}" if others else last
        return f"{days} at {game.time_of_day:%H:%M} ({game.time_zone})"
    return "No deadlines"


def describe_span(span: timedelta) -> str:
    """A span in its two largest units: "2 days 3 hours"."""
    hours, minutes = divmod(span.seconds // 60, 60)
    amounts = {"day": span.days, "hour": hours, "minute": minutes}
    parts = [f"{n} {unit}{'s' * (n != 1)}" for unit, n in amounts.items() if n]
    return " ".join(parts[:2]) or "under a minute"


def _least_notice(weekdays: list[int]) -> timedelta:
    """Half the shortest gap, so that a turn run early or late is not followed by a rushed one."""
    days = sorted(set(weekdays))
    return min(later - earlier for earlier, later in pairwise([*days, days[0] + 7])) * DAY / 2


def _first_fixed_time(game: Game, earliest: datetime) -> datetime:
    days = _working_days(game, earliest.astimezone(ZoneInfo(game.time_zone)).date())
    at = game.time_of_day or time()
    moments = (_moment(game, day, at) for day in days if day.weekday() in game.weekdays)
    return next(moment for moment in moments if moment >= earliest)


def _working_days(game: Game, first: date) -> Iterator[date]:
    holidays = list(game.holidays.all())
    for day in (first + n * DAY for n in count()):
        if not any(holiday.first_day <= day <= holiday.last_day for holiday in holidays):
            yield day


def _moment(game: Game, day: date, at: time) -> datetime:
    """A time the clocks skip comes an hour later; one they repeat, on its first passing."""
    return datetime.combine(day, at.replace(fold=0), ZoneInfo(game.time_zone)).astimezone(UTC)
