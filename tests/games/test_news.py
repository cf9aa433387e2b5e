"""Each kind of notice is stored as plain facts, and worded when it is read."""

import json
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from msgspec.structs import fields

from games import news
from games.motions import Motion, MotionKind
from games.time_words import DayRange, Deadline, PaceRule, StopCause

DUE = Deadline(4, datetime(2099, 1, 3, 6, 57, tzinfo=UTC))
LOS_ANGELES = ZoneInfo("America/Los_Angeles")
SAMPLES = {
    int: 3,
    str: "{turn} & <b>",
    bool: True,
    list[str]: ["one", "two"],
    list[tuple[str, list[str]]]: [("Understood", ["IA-1 Move to Province 3"])],
    timedelta: timedelta(hours=2),
    date: date(2099, 3, 5),
    StopCause: StopCause.WEB,
    DayRange: DayRange(date(2099, 12, 20), date(2099, 12, 31)),
    PaceRule: PaceRule(None, [1, 4], time(18), "Europe/Berlin"),
    Motion: Motion(MotionKind.PAUSE, timedelta(days=2)),
    Deadline | None: DUE,
}


BASES = {"News", "NewsForGms", "OrganiserNews", "VoteNews"}


@pytest.mark.parametrize("name", sorted(news.CLASSES.keys() - BASES))
def test_a_notice_comes_back_from_its_json_with_words_and_a_page(name):
    kind = news.CLASSES[name]
    told = kind(**{field.name: SAMPLES[field.type] for field in fields(kind)})

    loaded = news.load_news(json.loads(json.dumps(told.stored())))

    assert loaded == told
    text = loaded.text_in(LOS_ANGELES)
    assert "{" not in text.replace(SAMPLES[str], "")
    assert kind is news.SheetReceipt or "Turn 4 is due on Friday 2 January at 22:57 PST." in text
    assert not kind.route or reverse(kind.route, args=[1])


def test_what_a_person_wrote_is_never_taken_for_a_pattern():
    assert news.PlainText("{due} {0} %s").text_in(UTC) == "{due} {0} %s"
    assert news.GamePaused("{reason}").text_in(UTC) == "The game is paused. {reason}"
    assert news.GamePaused("").text_in(UTC) == "The game is paused."
