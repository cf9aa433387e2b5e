"""The time by which deadlines are judged. It stands while players cannot hand in.

`games.downtime` stops it and starts it again; this module only reads it.
"""

from datetime import datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from games.models import Heartbeat, WebProcess

LONGEST_SILENCE = timedelta(minutes=2)  # of the sweep; any longer, and the server was down
LONGEST_WEB_SILENCE = timedelta(seconds=5)
LONG_DOUBT = timedelta(days=7)  # for which a leap of the system's clock may yet prove a mistake


def closing_time(now: datetime) -> datetime:
    """The latest deadline that may fall due: every save that arrived before it has been made."""
    # In this order, since a web server that comes back stops the clock as it reports.
    answered = WebProcess.objects.aggregate(until=Min("answered_until"))["until"]
    stood = Heartbeat.objects.values_list("stood_since", flat=True).first()
    return min(now, answered or now, stood or now)


def standing_since() -> datetime | None:
    """When the clock stopped, if it has, whether or not a sweep has noticed."""
    now = timezone.now()
    stops = [web_down_since(now)]
    if beat := Heartbeat.objects.first():
        stops += [beat.stood_since, beat.at if now - beat.at > LONGEST_SILENCE else None]
    return min(filter(None, stops), default=None)


def web_down_since(now: datetime) -> datetime | None:
    """A site that has never served a page is driven by commands, and is not down."""
    seen: datetime | None = WebProcess.objects.aggregate(at=Max("seen_at"))["at"]
    return seen if seen and now - seen > LONGEST_WEB_SILENCE else None


def witnessed_now(doubt: timedelta = LONG_DOUBT) -> datetime:
    """The time for whatever cannot be undone: it leaves out leaps made in the last `doubt`.

    Nothing tells a server that slept for a year from one whose clock was set a year ahead, except
    that the second is soon set back.
    """
    now, beat = timezone.now(), Heartbeat.objects.first()
    if beat is None:
        return now
    seen = beat.at if now - beat.at > LONGEST_SILENCE else now
    return seen - beat.unwitnessed if beat.leapt_at and seen - beat.leapt_at < doubt else seen
