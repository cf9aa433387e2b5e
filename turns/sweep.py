"""The sweep: find the turns that are due, and see that each is run."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Event, Thread

from django.db import Error, connection
from django.db.models import Case, Expression, F, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.accounts.tidying import tidy_if_due
from games.downtime import check_for_downtime
from games.holidays import keep_holidays
from games.leases import due_turns, turns_awaiting_mail
from games.mailbox_state import warn_gms
from games.models import Turn
from games.models.game import QUICK_INTERVAL
from games.outages import outage_behind
from kingdoms.storage.setting import delete_discarded_worlds
from turns.auto_start import start_due_games
from turns.crashes import Crash, catch_crash
from turns.runner import run_turn
from turns.solo import is_anyone_waiting, one_is_running, queue_joined
from turns.voting import settle_votes

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
SECONDS_BETWEEN_SOLO_LOOKS = 0.1
DISPATCH_AGAIN_AFTER = timedelta(seconds=10)  # the broker may have lost the first
MOST_HANDED_OUT = 4  # turns of one queue that no worker has taken up yet
MAIL_OVERDUE = timedelta(minutes=5)  # a reading that fails tells the GM at once; one may also hang

Dispatch = Callable[[int, int], object]  # given a game's id and a turn's number


def sweep(dispatch: Dispatch, *, solo: bool = True) -> bool:
    """Dispatch the next due turns, and start the games that are full or whose date has come.

    Says whether it dispatched a shared turn, in which case more may be waiting.
    """
    check_for_downtime()
    keep_holidays()
    settle_votes()
    now = timezone.now()
    for turn in turns_awaiting_mail():
        if turn.awaits_post_since and now - turn.awaits_post_since > MAIL_OVERDUE:
            warn_gms(turn)
    dispatched = dispatch_shared(dispatch)
    if solo:
        dispatch_solo(dispatch)
    start_due_games()
    if tidy_if_due():
        delete_discarded_worlds()
    return dispatched


def dispatch_shared(dispatch: Dispatch) -> bool:
    """The heads of two queues, for quick games and for slow ones, so neither holds up the other.

    A backlog stays in the database, where a quick game can pass it. Says whether any was sent.
    """
    due = due_turns(timezone.now()).filter(game__solo=False)
    quick = Q(game__interval__lte=QUICK_INTERVAL)
    # A turn that was handed out in vain goes to the back, so that it cannot stall the rest.
    since = Coalesce("dispatched_at", "deadline")
    sent = _hand_out(due.filter(quick), since + F("game__interval"), MOST_HANDED_OUT, dispatch)
    return _hand_out(due.exclude(quick), since, MOST_HANDED_OUT, dispatch) or sent


def dispatch_solo(dispatch: Dispatch) -> None:
    """The head of the queue, unless one is being run. It stays the head until it is taken up."""
    if is_anyone_waiting() and not one_is_running():
        due = due_turns(timezone.now()).filter(game__solo=True)
        _hand_out(due, F("queued_at"), 1, dispatch)


def _hand_out(due: QuerySet[Turn], order: F | Expression, most: int, dispatch: Dispatch) -> bool:
    """Dispatch the first in order, until `most` are waiting for a worker. Says whether any was."""
    out = Q(dispatched_at__gt=timezone.now() - DISPATCH_AGAIN_AFTER)
    turns = due.annotate(is_out=Case(When(out, then=True), default=False))
    heads = turns.order_by("-is_out", order.asc(nulls_first=True), "pk")[:most]
    sent = False
    for pk, game_id, number, is_out in heads.values_list("pk", "game_id", "number", "is_out"):
        if not is_out and Turn.objects.filter(~out, pk=pk).update(dispatched_at=timezone.now()):
            dispatch(game_id, number)
            sent = True
    return sent


def run_dispatched(game_id: int, number: int) -> None:
    check_for_downtime()
    run_turn(game_id, number)


def attempt(work: Callable[[], object]) -> bool:
    """Run a repeating job, and say whether it succeeded. An outage is one line of log."""
    try:
        return not isinstance(catch_crash(work), Crash)
    except Error as error:
        logger.error("%s", outage_behind(error))
        connection.close()
        return False


def run_forever(
    stop: Event, run_shared: Dispatch = run_dispatched, run_solo: Dispatch = run_dispatched
) -> None:
    """Sweep and run turns until `stop` is set, on a site with no Celery."""

    def run_unless_stopped(game_id: int, number: int) -> None:
        if not stop.is_set():
            run_shared(game_id, number)

    def sweep_until_none_is_due() -> None:
        while sweep(run_unless_stopped, solo=False) and not stop.is_set():
            pass

    solo = Thread(target=_keep_solo_queue, args=[stop, run_solo], name="solo", daemon=True)
    solo.start()
    while not stop.is_set():
        attempt(sweep_until_none_is_due)
        stop.wait(SECONDS_BETWEEN_SWEEPS)
    connection.close()
    solo.join()


def _keep_solo_queue(stop: Event, run: Dispatch) -> None:
    while not stop.is_set():
        queue_joined.clear()
        if attempt(lambda: dispatch_solo(run)):
            queue_joined.wait(SECONDS_BETWEEN_SOLO_LOOKS)
        else:
            stop.wait(SECONDS_BETWEEN_SWEEPS)
    connection.close()
