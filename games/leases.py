"""Leases, which give one process at a time the right to run a turn.

Closing a turn takes a lease with a fresh token, and only the holder of that token may commit. A
lease is short, and is renewed while its turn runs. One that runs out is taken over; a pause
voids it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Event, Thread
from uuid import UUID, uuid4

from django.db import Error, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import log, news
from games.clock import closing_time
from games.deadlines import grant_grace, pause
from games.dormancy import pause_if_unplayed
from games.locking import lock_turn
from games.mailbox_state import read_since, takes_mail
from games.models import Act, Game, HandIn, Seat, Turn
from games.notices import tell_gms
from games.outages import Outage

logger = logging.getLogger(__name__)

MOST_FAILURES = 3
MOST_TAKEOVERS = 10  # a turn that kills every worker leaves no error to count
LEASE = timedelta(seconds=15)
RENEW_EVERY = timedelta(seconds=4)
LONGEST_RUN = timedelta(minutes=2)  # after which a worker is taken to have hung, and is ended
RETRY_AFTER = timedelta(seconds=5)


@dataclass(frozen=True)
class Lease:
    game: Game
    number: int
    token: UUID

    def turn_while_held(self) -> QuerySet[Turn]:
        return Turn.objects.filter(game=self.game, number=self.number, lease=self.token)


def due_turns(now: datetime) -> QuerySet[Turn]:
    """The turns that should be run, or given their grace, now."""
    late = Q(read_since("deadline"), deadline__lte=closing_time(now))
    early = Q(_all_ready(), read_since("awaits_post_since"))
    called = late | early | Q(run_requested=True)
    abandoned = Q(state=Turn.State.CLOSED, held_until__lte=now)
    return Turn.objects.filter(
        Q(called, state=Turn.State.OPEN) | abandoned, game__status=Game.Status.RUNNING
    )


def _all_ready() -> Q:
    awaited = Seat.objects.filter(game=OuterRef("game")).awaited()
    ready = HandIn.objects.filter(turn=OuterRef(OuterRef("pk")), seat=OuterRef("pk"), ready=True)
    return Q(Exists(awaited), ~Exists(awaited.filter(~Exists(ready))), game__run_when_ready=True)


def turns_awaiting_mail() -> list[Turn]:
    """The turns that only the mailbox holds back. Each notes when it began to wait."""
    now = timezone.now()
    turns = Turn.objects.filter(state=Turn.State.OPEN)
    called = Q(deadline__lte=closing_time(now)) | _all_ready()
    waiting = turns.filter(takes_mail(), called, game__status=Game.Status.RUNNING)
    begun = waiting.filter(awaits_post_since=None)
    ended = turns.exclude(awaits_post_since=None).exclude(pk__in=waiting.values("pk"))
    for changed, since in ((begun, now), (ended, None)):
        # A row at a time, so that two sweeps cannot each hold a lock that the other wants.
        for pk in changed.values_list("pk", flat=True):
            changed.filter(pk=pk).update(awaits_post_since=since)
    held = waiting.exclude(awaits_post_since=None).exclude(pk__in=due_turns(now).values("pk"))
    return list(held.select_related("game"))


@transaction.atomic
def take_lease(game_id: int, number: int) -> Lease | None:
    """Close the turn's sheets and take its lease, if it is due."""
    turn = lock_turn(game_id, number)
    now = timezone.now()
    if turn is None or not due_turns(now).filter(pk=turn.pk).exists():
        return None
    if turn.is_open and not turn.run_requested:
        if pause_if_unplayed(turn):
            return None
        if turn.is_owed_grace():
            grant_grace(turn)
            return None
    if turn.lease:
        turn.takeovers += 1
        if turn.takeovers >= MOST_TAKEOVERS:
            _give_up(turn, news.TurnNeverFinished(number, turn.takeovers))
            return None
    turn.state, turn.lease = Turn.State.CLOSED, uuid4()
    turn.held_until = now + LEASE
    turn.save()
    return Lease(turn.game, number, turn.lease)


@contextmanager
def renewed(lease: Lease) -> Iterator[None]:
    """Keep the lease from running out for as long as this process lives and works on it."""
    if connection.in_atomic_block:  # the caller still holds the turn's lock
        yield
        return
    done = Event()
    keeper = Thread(target=_renew_until, args=(done, lease), name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join()


def _renew_until(done: Event, lease: Lease) -> None:
    for _ in range(LONGEST_RUN // RENEW_EVERY):
        if done.wait(RENEW_EVERY.total_seconds()):
            return
        try:
            lease.turn_while_held().update(held_until=timezone.now() + LEASE)
        except Error as error:
            logger.warning("A turn's lease could not be renewed: %s", error)
        finally:
            connection.close()


def lock_leased_turn(lease: Lease) -> Turn | None:
    """Lock the turn, unless the lease has been voided or taken over."""
    turn = lock_turn(lease.game.pk, lease.number)
    return turn if turn and turn.lease == lease.token else None


@transaction.atomic
def record_failure(lease: Lease, error: str) -> None:
    """Put the turn off, with its sheets still closed; at the third failure, pause the game."""
    turn = lock_leased_turn(lease)
    if turn is None:
        return
    turn.failures += 1
    turn.last_error = _fit_to_keep(error, turn.game)
    turn.failed_at = timezone.now()
    turn.lease, turn.held_until = None, turn.failed_at + RETRY_AFTER
    turn.save()
    log.record(turn, None, Act.Kind.FAILURE, f"Turn {turn.number} failed. Nothing was changed.")
    if turn.failures >= MOST_FAILURES:
        _give_up(turn, news.TurnKeptFailing(turn.number, turn.failures))


def put_off(lease: Lease, outage: Outage) -> None:
    """Let a turn wait out an outage, which counts as no failure.

    Each write is small and stands alone, since the next may fail. With none, the lease runs out.
    """
    now = timezone.now()
    with suppress(Error):
        if not connection.is_usable():
            connection.close()
        noted = lease.turn_while_held().update(
            lease=None, held_until=now + RETRY_AFTER, last_error=str(outage), failed_at=now
        )
        if noted and outage.disk_full:
            tell_gms(
                lease.game,
                news.TurnAwaitsDisk(lease.number),
                key=f"disk:{lease.game.pk}:{lease.number}",
            )


def note_error(game: Game, number: int, error: str) -> None:
    """Keep the error of a trial, which counts as no failure; a blank one clears the last."""
    turns = game.turns.filter(number=number)
    turns.update(last_error=_fit_to_keep(error, game), failed_at=timezone.now() if error else None)


def _fit_to_keep(error: str, game: Game) -> str:
    return error.replace(game.seed, "[seed]").replace("\0", "")


def _give_up(turn: Turn, why: news.TurnKeptFailing) -> None:
    reason = f"{why.without_deadline()} Every sheet is safe, and the GM has been told."
    pause(turn.game, turn.number, reason, None)
    tell_gms(turn.game, why)
