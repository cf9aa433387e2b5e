"""The sweep: find the turns that are due, and see that each is run."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Event

from django.db import Error, connection
from django.db.models import F, Q
from django.utils import timezone

from games.downtime import keep_watch
from games.leases import due_turns
from games.models import Turn
from turns.runner import run_turn

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
DISPATCH_AGAIN_AFTER = timedelta(seconds=10)  # the broker may have lost the first


def sweep(dispatch: Callable[[int, int], object]) -> None:
    """Call `dispatch` with the game's id and the number of each due turn, longest due first."""
    keep_watch()
    now = timezone.now()
    waiting = Q(dispatched_at=None) | Q(dispatched_at__lte=now - DISPATCH_AGAIN_AFTER)
    due = due_turns(now).filter(waiting).order_by(F("deadline").asc(nulls_first=True), "pk")
    for pk, game_id, number in due.values_list("pk", "game_id", "number"):
        if Turn.objects.filter(waiting, pk=pk).update(dispatched_at=timezone.now()):
            dispatch(game_id, number)


def run_dispatched(game_id: int, number: int) -> None:
    keep_watch()
    run_turn(game_id, number)


def run_forever(stop: Event) -> None:
    """Sweep and run turns in this thread until `stop` is set: the embedded server's worker."""

    def run_unless_stopped(game_id: int, number: int) -> None:
        if not stop.is_set():
            run_dispatched(game_id, number)

    while not stop.is_set():
        try:
            sweep(run_unless_stopped)
        except Error:
            logger.exception("The sweep could not use the database, and will try again.")
            connection.close()
        stop.wait(SECONDS_BETWEEN_SWEEPS)
    connection.close()
