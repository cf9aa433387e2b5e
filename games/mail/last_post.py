"""A deadline waits for the last post: the orders that reached the mailbox before it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache

LONGEST_WAIT = timedelta(minutes=30)  # for a mailbox that cannot be read
_KEY = "post:emptied"


def note_emptied(at: datetime) -> None:
    """Every message that had reached the mailbox by then has been dealt with."""
    cache.set(_KEY, at, LONGEST_WAIT.total_seconds())


def all_orders_in_by(now: datetime) -> datetime:
    """The latest deadline for which no orders can still be waiting."""
    if not settings.HYBORIA_MAILBOX:
        return now
    given_up = now - LONGEST_WAIT
    emptied: datetime = cache.get(_KEY, given_up)
    return min(now, max(emptied, given_up))
