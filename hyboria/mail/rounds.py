"""A mail round: read the mailbox, write reminders and receipts, and send what is due."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Lock

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from games.clock import witnessed_now
from games.leases import turns_awaiting_mail
from games.mailbox_state import is_emptied_since, note_failure, takes_mail, warn_gms
from games.models import Game, Turn
from hyboria.mail.addresses import ask_new_addresses
from hyboria.mail.errors import logging_errors
from hyboria.mail.mailbox import MailboxError, collect
from hyboria.mail.models import Arrival, Outgoing
from hyboria.mail.receipts import write_receipts
from hyboria.mail.receiving import receive
from hyboria.mail.reminders import remind
from hyboria.mail.sending import FIRST_RETRY, GIVE_UP_AFTER, send_due

logger = logging.getLogger(__name__)

LONGEST_ROUND = 180  # seconds, after which its worker is taken for dead
SECONDS_BETWEEN_COLLECTIONS = 60  # mail providers bar those who sign in too often
NEAR_DEADLINE = timedelta(minutes=2)  # so near a deadline, the mailbox is read on every round
ARRIVALS_KEPT = timedelta(days=60)

_UNDER_WAY = {"reminding": Lock(), "collecting": Lock(), "sending": Lock()}


def make_round() -> None:
    """Rounds may overlap. Each skips the half in which an earlier one is still held up."""
    _alone("reminding", remind)  # first, so that no slow mail server makes one late
    _alone("collecting", _collect_orders)
    _alone("sending", write_receipts, _send, _tidy)


def _alone(half: str, *steps: Callable[[], None]) -> None:
    """The cache keeps out other processes. The lock keeps hung threads from piling up in this."""
    if not _UNDER_WAY[half].acquire(blocking=False):
        return
    try:
        if cache.add(f"mail:{half}", True, LONGEST_ROUND):
            try:
                for step in steps:
                    with logging_errors(f"finish the mail round's step {step.__name__}"):
                        step()
            finally:
                cache.delete(f"mail:{half}")
    finally:
        _UNDER_WAY[half].release()


def _collect_orders() -> None:
    if not settings.HYBORIA_MAILBOX:
        return
    awaited = turns_awaiting_mail()
    running = Q(takes_mail(), state=Turn.State.OPEN, game__status=Game.Status.RUNNING)
    is_near = Turn.objects.filter(running, deadline__lte=timezone.now() + NEAR_DEADLINE).exists()
    if not (cache.add("mail:collected", True, SECONDS_BETWEEN_COLLECTIONS) or awaited or is_near):
        return
    try:
        # If the last sheet has just come by mail, its turn need not wait for another round.
        if collect(receive) and turns_awaiting_mail():
            collect(receive)
    except MailboxError as error:
        logger.warning("%s", error)
        for turn in turns_awaiting_mail():
            warn_gms(turn)


def read_mailbox_first(game: Game, number: int) -> bool:
    """Read the mailbox before a turn is run by hand. Says whether all its orders are in."""
    if not game.turns.filter(takes_mail(), number=number, state=Turn.State.OPEN).exists():
        return True
    began = timezone.now()
    try:
        collect(receive)
    except MailboxError as error:
        logger.warning("%s", error)
    if not is_emptied_since(began):
        note_failure()
        return False
    return True


def _send() -> None:
    if settings.HYBORIA_MAIL:
        ask_new_addresses()
    send_due()


def _tidy() -> None:
    if cache.add("mail:tidied", True, 3600):
        _restamp_future_rows()
        now = witnessed_now()
        Outgoing.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
        Arrival.objects.filter(at__lt=now - ARRIVALS_KEPT).delete()


def _restamp_future_rows() -> None:
    """When the clock is set back the cache is cleared, so the next round comes here at once."""
    now = timezone.now()
    soon = now + FIRST_RETRY  # no sooner, since another round may be sending it
    Outgoing.objects.filter(mail_due_at__gt=soon).update(mail_due_at=soon)
    Outgoing.objects.filter(created_at__gt=now).update(created_at=now)
    Arrival.objects.filter(at__gt=now).update(at=now)
