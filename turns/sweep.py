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
from games.leases import due_turns
from games.models import Turn
from games.outages import outage_behind
from turns.guard import guarded
from turns.opening import start_due_games
from turns.runner import run_turn

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
SECONDS_BETWEEN_POST_ROUNDS = 10.0
DISPATCH_AGAIN_AFTER = timedelta(seconds=10)  # the broker may have lost the first


def sweep(dispatch: Callable[[int, int], object]) -> None:
    """Call `dispatch` with the game's id and the number of each due turn, longest due first.

    Then start the games that are full or whose date has come.
    """
    keep_watch()
    now = timezone.now()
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


def make_post_round() -> None:
    import_string(settings.HYBORIA_POST_ROUND)()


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

    # The post has a thread of its own, so that a slow mail server delays no turn.
    rounds = (make_post_round, SECONDS_BETWEEN_POST_ROUNDS, stop)
    post = Thread(target=_repeat, args=rounds, name="post", daemon=True)
    post.start()
    _repeat(lambda: sweep(run_unless_stopped), SECONDS_BETWEEN_SWEEPS, stop)
    post.join()


def _repeat(work: Callable[[], None], seconds_between: float, stop: Event) -> None:
    while not stop.is_set():
        attempt(work)
        stop.wait(seconds_between)
    connection.close()
