"""A queue of posts, and one attempt at one of them: the claim, the answer, and the next try."""

import logging
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, TypeVar

from django.db import connection, models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clock import witnessed_now
from games.refusal import Refusal
from hyboria.outbound.guard import ServiceKind, check_address
from hyboria.outbound.posting import LONGEST_RETRY_AFTER, NoAnswerError, ServiceAnswer, post

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=1)  # far longer than a post may take
FIRST_RETRY = timedelta(seconds=3)
LONGEST_WAIT = timedelta(minutes=15)
MOST_ATTEMPTS = 30  # about five hours of them
KEPT = timedelta(days=7)  # after a finished row has expired
LONGEST_REASON = 200  # characters in the log
BUSY = (406, 408, 429)  # Microsoft's push service says 406 for “too many”


class PostOutcome(models.TextChoices):
    SENT = "sent"
    GONE = "gone"  # 404 or 410: the address is no more
    REFUSED = "refused"  # by the guard, or by an answer that another try would not change
    GIVEN_UP = "given-up"  # it expired, or failed too often
    DROPPED = "dropped"  # it was no longer wanted


class QueuedPost(models.Model):
    """What every queue's table has."""

    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # null when done
    expires_at = models.DateTimeField(db_index=True)  # it is not worth sending after this
    attempts = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=10, choices=PostOutcome, blank=True)
    # Rows that share a lane go in order, one a round. Those with none wait for no other.
    lane = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True


@dataclass(frozen=True)
class Payload:
    body: bytes
    headers: Mapping[str, str]


Row = TypeVar("Row", bound=QueuedPost)


@dataclass(frozen=True)
class Courier(Generic[Row]):
    """One kind of delivery."""

    kind: ServiceKind
    gather: Callable[[], None]  # adds the new rows; several processes may call it at once
    rows: Callable[[], QuerySet[Row]]  # the whole table, joined to whatever `address` reads
    address: Callable[[Row], str]
    compose: Callable[[Row], Payload | None]  # just before each try; None drops the row
    finished: Callable[[Row, PostOutcome, ServiceAnswer | None], None]  # once for each row


def due_rows(courier: Courier[Row]) -> QuerySet[Row]:
    now, rows = timezone.now(), courier.rows()
    # No row is put off for so long, unless the clock has been set back.
    due = Q(due_at__lte=now) | Q(due_at__gt=now + LONGEST_RETRY_AFTER + LEASE)
    ahead = rows.filter(due_at__isnull=False, lane=OuterRef("lane"), pk__lt=OuterRef("pk"))
    return rows.filter(due).filter(Q(lane="") | ~Exists(ahead)).order_by("pk")


def deliver(courier: Courier[Row], row: Row) -> None:
    """Try the row once, unless another process has claimed it."""
    unclaimed = courier.rows().filter(pk=row.pk, attempts=row.attempts, due_at__isnull=False)
    if not unclaimed.update(due_at=timezone.now() + LEASE, attempts=row.attempts + 1):
        return
    if fresh := courier.rows().filter(pk=row.pk).first():
        _try(courier, fresh)


def _try(courier: Courier[Row], row: Row) -> None:
    if row.expires_at <= timezone.now() or row.attempts > MOST_ATTEMPTS:
        return _finish(courier, row, PostOutcome.GIVEN_UP)
    url = courier.address(row)
    try:
        to = check_address(url, courier.kind)
    except Refusal:
        return _finish(courier, row, PostOutcome.REFUSED)
    payload = courier.compose(row)
    if payload is None:
        return _finish(courier, row, PostOutcome.DROPPED)
    if not connection.in_atomic_block:
        connection.close()  # or a slow service would use up the database's connections
    try:
        answer = post(url, courier.kind, payload.body, payload.headers)
    except NoAnswerError as error:
        logger.warning("%s did not answer (%s). It will be tried again.", to.service, error)
        return _put_off(courier, row, timedelta())
    outcome = _outcome_of(answer.status)
    if outcome in (None, PostOutcome.REFUSED):
        reason = _reason_in(answer, to.address.target)
        logger.warning("%s answered a post with %s %r.", to.service, answer.status, reason)
    if outcome is None:
        return _put_off(courier, row, answer.retry_after)
    return _finish(courier, row, outcome, answer)


def _reason_in(answer: ServiceAnswer, target: str) -> str:
    """The service's own words, less any part of the address that is long enough to be a secret."""
    words = answer.body.decode(errors="replace")
    for part in re.findall(r"[\w-]{8,}", target):
        words = words.replace(part, "…")
    return words[:LONGEST_REASON]


def _outcome_of(status: int) -> PostOutcome | None:
    """None if another try may succeed."""
    if 200 <= status < 300:
        return PostOutcome.SENT
    if status in (404, 410):
        return PostOutcome.GONE
    return None if status in BUSY or status >= 500 else PostOutcome.REFUSED


def _put_off(courier: Courier[Row], row: Row, asked: timedelta) -> None:
    """Waits grow even if the service asks for short ones, or the tries would soon be spent."""
    wait = min(FIRST_RETRY * 2 ** (row.attempts - 1), LONGEST_WAIT)
    due = min(timezone.now() + max(wait, asked), row.expires_at)
    courier.rows().filter(pk=row.pk, attempts=row.attempts).update(due_at=due)


@transaction.atomic
def _finish(
    courier: Courier[Row], row: Row, outcome: PostOutcome, answer: ServiceAnswer | None = None
) -> None:
    if courier.rows().filter(pk=row.pk, due_at__isnull=False).update(due_at=None, outcome=outcome):
        courier.finished(row, outcome, answer)
    courier.rows().filter(due_at=None, expires_at__lt=witnessed_now() - KEPT).delete()
