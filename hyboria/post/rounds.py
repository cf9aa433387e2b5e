"""The post's round, which a worker or the embedded server makes every few seconds."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from games.mail.addresses import ask_new_addresses
from games.mail.guard import contained
from games.mail.last_post import LONGEST_WAIT, all_orders_in_by
from games.mail.mailbox import MailboxError, collect
from games.mail.models import Arrival, Outgoing
from games.mail.reminders import remind
from games.mail.sending import GIVE_UP_AFTER, send_due
from games.models import Game, Turn
from games.notices import tell_gms
from games.pace import describe_span
from hyboria.post.notices import extras_for, write_receipts
from hyboria.post.receiving import receive

logger = logging.getLogger(__name__)

LONGEST_ROUND = 180  # seconds, after which its worker is taken for dead
SECONDS_BETWEEN_COLLECTIONS = 60  # mail providers bar those who sign in too often
LAST_CALL = timedelta(minutes=2)  # so near a deadline, the mailbox is read on every round
ARRIVALS_KEPT = timedelta(days=60)


def make_round() -> None:
    """One at a time, so that a mail server which hangs holds up one worker and never the turns."""
    if not cache.add("post:round", True, LONGEST_ROUND):
        return
    try:
        for errand in (_collect_orders, remind, write_receipts, _send, _sweep_up):
            with contained(f"finish the post's errand {errand.__name__}"):
                errand()
    finally:
        cache.delete("post:round")


def _collect_orders() -> None:
    if not settings.HYBORIA_MAILBOX:
        return
    now = timezone.now()
    last_call = _awaiting_post(now + LAST_CALL).exists()
    if cache.add("post:collected", True, SECONDS_BETWEEN_COLLECTIONS) or last_call:
        try:
            collect(receive)
        except MailboxError as error:
            logger.warning("%s", error)
            _warn_gms(_awaiting_post(now))


def _awaiting_post(due_by: datetime) -> QuerySet[Turn]:
    running = Turn.objects.filter(state=Turn.State.OPEN, game__status=Game.Status.RUNNING)
    return running.filter(deadline__range=(all_orders_in_by(timezone.now()), due_by))


def _warn_gms(held_up: QuerySet[Turn]) -> None:
    for turn in held_up.select_related("game"):
        text = (
            f"The mailbox cannot be read, and may hold orders for turn {turn.number}. The turn "
            f"runs without them {describe_span(LONGEST_WAIT)} after its deadline, unless you "
            "extend that."
        )
        tell_gms(turn.game, text, key=f"mailbox:{turn.pk}:{turn.deadline:%j%H%M}")


def _send() -> None:
    if settings.HYBORIA_MAIL:
        ask_new_addresses()
    send_due(extras_for)


def _sweep_up() -> None:
    if cache.add("post:swept", True, 3600):
        now = timezone.now()
        Outgoing.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
        Arrival.objects.filter(at__lt=now - ARRIVALS_KEPT).delete()
