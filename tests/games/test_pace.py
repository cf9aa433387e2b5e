from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError

from games.models import Game
from games.pace import describe_pace, next_deadline

pytestmark = pytest.mark.django_db

BERLIN = ZoneInfo("Europe/Berlin")
SUNDAY = 6


def in_berlin(weekdays, at):
    return Game.objects.create(weekdays=weekdays, time_of_day=at, time_zone="Europe/Berlin")


def deadlines(game, start, how_many):
    """The deadlines of turns that each run a second after the last one's."""
    found = [start]
    for _ in range(how_many):
        found.append(next_deadline(game, found[-1] + timedelta(seconds=1)))
    return [f"{deadline.astimezone(BERLIN):%d %b %H:%M %Z}" for deadline in found[1:]]


def test_six_on_sunday_stays_six_when_the_clocks_change():
    game = in_berlin([SUNDAY], time(18))
    assert deadlines(game, datetime(2027, 3, 15, tzinfo=UTC), 2) == [
        "21 Mar 18:00 CET",
        "28 Mar 18:00 CEST",
    ]


def test_a_deadline_in_the_skipped_hour_comes_once_just_after_it():
    game = in_berlin(list(range(7)), time(2, 30))
    assert deadlines(game, datetime(2027, 3, 26, 2, tzinfo=UTC), 3) == [
        "27 Mar 02:30 CET",
        "28 Mar 03:30 CEST",
        "29 Mar 02:30 CEST",
    ]


def test_a_deadline_in_the_doubled_hour_comes_once():
    game = in_berlin(list(range(7)), time(2, 30))
    assert deadlines(game, datetime(2027, 10, 30, 2, tzinfo=UTC), 2) == [
        "31 Oct 02:30 CEST",
        "01 Nov 02:30 CET",
    ]


def test_a_turn_run_early_on_saturday_is_not_followed_by_one_due_on_sunday():
    game = in_berlin([SUNDAY], time(18))
    assert deadlines(game, datetime(2027, 1, 9, 12, tzinfo=UTC), 1) == ["17 Jan 18:00 CET"]


def test_daily_turns_do_not_creep_later():
    game = Game.objects.create(interval=timedelta(days=1))
    now = datetime(2027, 1, 9, 12, 0, 3, tzinfo=UTC)
    assert next_deadline(game, now) == datetime(2027, 1, 10, 12, tzinfo=UTC)


def test_fixed_days_skip_a_holiday():
    game = in_berlin([SUNDAY], time(18))
    game.holidays.create(first_day=date(2027, 1, 8), last_day=date(2027, 1, 17))
    assert deadlines(game, datetime(2027, 1, 4, tzinfo=UTC), 1) == ["24 Jan 18:00 CET"]


def test_an_interval_that_ends_in_a_holiday_ends_on_the_day_after_it():
    game = Game.objects.create(interval=timedelta(days=2), time_zone="Europe/Berlin")
    game.holidays.create(first_day=date(2027, 1, 5), last_day=date(2027, 1, 7))
    game.holidays.create(first_day=date(2027, 1, 8), last_day=date(2027, 1, 8))
    assert deadlines(game, datetime(2027, 1, 4, 9, tzinfo=UTC), 1) == ["09 Jan 10:00 CET"]


def test_a_game_may_have_no_deadlines():
    assert next_deadline(Game.objects.create(), datetime(2027, 1, 4, tzinfo=UTC)) is None


def test_the_pace_reads_as_english():
    assert describe_pace(in_berlin([6, 2], time(18))) == (
        "Wednesdays and Sundays at 18:00 (Europe/Berlin)"
    )
    assert describe_pace(Game(interval=timedelta(hours=36))) == "A turn every 1 day 12 hours"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"interval": timedelta(days=1), "weekdays": [1]}, "not both"),
        ({"weekdays": [1]}, "need a time of day"),
        ({"time_zone": "Berlin"}, "not a time zone"),
        ({"ice_age_earliest": 9, "ice_age_latest": 8}, "cannot be after"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Game(name="Odd", **options).full_clean()
