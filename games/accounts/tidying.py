"""Deleting long-idle guests, abandoned solo games, and expired sessions and forms."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.abandoned import tidy_abandoned_games
from games.accounts.deletion import delete_account
from games.accounts.sessions import SessionStore
from games.clock import witnessed_now
from games.models import HandIn, Heartbeat, Seat, Turn, User
from games.refusal import Refusal
from games.submissions.answers import clear_old_forms

BETWEEN_TIDYINGS = timedelta(minutes=10)
GUESTS_AT_A_TIME = 10  # so that no deadline waits long for a sweep that tidies


def tidy_if_due() -> bool:
    """Whether it was."""
    now = timezone.now()
    due = Heartbeat.objects.filter(Q(tidied_at=None) | Q(tidied_at__lte=now - BETWEEN_TIDYINGS))
    if not due.update(tidied_at=now):
        return False
    SessionStore.clear_expired()
    clear_old_forms()
    for guest in idle_guests()[:GUESTS_AT_A_TIME]:
        with suppress(Refusal):  # a turn of theirs is being run, so they are not idle after all
            delete_account(guest)
    if settings.HYBORIA_TIDY_GAMES:
        tidy_abandoned_games()
    return True


def idle_guests() -> QuerySet[User]:
    """Guests who have not played for as long as a session lasts, and so have lost their key."""
    since = witnessed_now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guest = OuterRef("pk")
    return User.objects.filter(
        ~Exists(Turn.objects.filter(game__seats__player=guest, opened_at__gte=since)),
        ~Exists(HandIn.objects.filter(seat__player=guest, saved_at__gte=since)),
        ~Exists(Seat.objects.filter(player=guest, game__solo=False, game__finished_at=None)),
        is_guest=True,
        is_staff=False,
        date_joined__lt=since,
    ).order_by("pk")
