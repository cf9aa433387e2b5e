"""The sweep: find the turns that are due, and see that each is run."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Event, Thread

from django.conf import settings
from django.db import Error, connection
from django.db.models import F, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from games.accounts.tidying import tidy_if_due
from games.downtime import keep_watch
from games.leases import due_turns, turns_awaiting_post
from games.mail.last_post import warn_gms
from games.models import Turn
from games.outages import outage_behind
from turns.guard import guarded
from turns.opening import start_due_games
from turns.runner import run_turn

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
SECONDS_BETWEEN_POST_ROUNDS = 10.0
DISPATCH_AGAIN_AFTER = timedelta(seconds=10)  # the broker may have lost the first
POST_OVERDUE = timedelta(minutes=5)  # a reading that fails tells the GM at once; one may also hang


def sweep(dispatch: Callable[[int, int], object]) -> None:
    """Call `dispatch` with the game's id and the number of each due turn, longest due first.

    Then start the games that are full or whose date has come.
    """
    keep_watch()
    now = timezone.now()
    for turn in turns_awaiting_post():
        if turn.awaits_post_since and now - turn.awaits_post_since > POST_OVERDUE:
            warn_gms(turn)
    waiting = Q(dispatched_at=None) | Q(dispatched_at__lte=now - DISPATCH_AGAIN_AFTER)
    due = due_turns(now).filter(waiting).order_by(F("deadline").asc(nulls_first=True), "pk")
    for pk, game_id, number in due.values_list("pk", "game_id", "number"):
        if Turn.objects.filter(waiting, pk=pk).update(dispatched_at=timezone.now()):
            dispatch(game_id, number)
    start_due_games()
    tidy_if_due()


def run_dispatched(game_id: int, number: int) -> None:
    keep_watch()
    run_turn(game_id, number)


def begin_post_round() -> Thread:
    """In a thread of its own, so that a mail server which hangs takes no worker from the turns."""

    def make_round() -> None:
        attempt(import_string(settings.HYBORIA_POST_ROUND))
        connection.close()

    thread = Thread(target=make_round, name="post round", daemon=True)
    thread.start()
    return thread


def attempt(work: Callable[[], None]) -> None:
    """Do a job that will come round again. An outage gets one line in the log."""
    try:
        guarded(work)
    except Error as error:
        logger.error("%s", outage_behind(error))
        connection.close()


def run_forever(stop: Event) -> None:
    """Sweep and run turns in this thread until `stop` is set: the embedded server's worker."""

    def run_unless_stopped(game_id: int, number: int) -> None:
        if not stop.is_set():
            run_dispatched(game_id, number)

    post = Thread(target=_keep_post, args=[stop], name="post", daemon=True)
    post.start()
    while not stop.is_set():
        attempt(lambda: sweep(run_unless_stopped))
        stop.wait(SECONDS_BETWEEN_SWEEPS)
    connection.close()
    post.join()


def _keep_post(stop: Event) -> None:
    rounds: list[Thread] = []
    while not stop.is_set():
        rounds = [*filter(Thread.is_alive, rounds), begin_post_round()]
        stop.wait(SECONDS_BETWEEN_POST_ROUNDS)
    for each in rounds:
        each.join()
