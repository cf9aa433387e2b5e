"""The sweep: find the turns that are due, and see that each is run."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Event, Thread

from django.db import Error, connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.accounts.tidying import tidy_if_due
from games.downtime import check_for_downtime
from games.holidays import keep_holidays
from games.leases import due_turns, turns_awaiting_mail
from games.mailbox_state import warn_gms
from games.models import Turn
from games.outages import outage_behind
from kingdoms.storage.setting import delete_discarded_worlds
from turns.auto_start import start_due_games
from turns.crashes import Crash, catch_crash
from turns.runner import run_turn
from turns.solo import is_anyone_waiting, one_is_running
from turns.voting import settle_votes

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
SECONDS_BETWEEN_SOLO_LOOKS = 0.1
DISPATCH_AGAIN_AFTER = timedelta(seconds=10)  # the broker may have lost the first
MAIL_OVERDUE = timedelta(minutes=5)  # a reading that fails tells the GM at once; one may also hang

Dispatch = Callable[[int, int], object]  # given a game's id and a turn's number


def sweep(dispatch: Dispatch, *, solo: bool = True) -> None:
    """Dispatch each shared turn that is due, longest due first, and then the next solo turn.

    Then start the games that are full or whose date has come.
    """
    check_for_downtime()
    keep_holidays()
    settle_votes()
    now = timezone.now()
    for turn in turns_awaiting_mail():
        if turn.awaits_post_since and now - turn.awaits_post_since > MAIL_OVERDUE:
            warn_gms(turn)
    shared = due_turns(now).filter(game__solo=False)
    _hand_out(shared.order_by(F("deadline").asc(nulls_first=True), "pk"), dispatch)
    if solo:
        dispatch_solo(dispatch)
    start_due_games()
    if tidy_if_due():
        delete_discarded_worlds()


def dispatch_solo(dispatch: Dispatch) -> None:
    """The head of the queue, unless one is being run. It stays the head until it is taken up."""
    due = due_turns(timezone.now()).filter(game__solo=True)
    head = due.order_by(F("queued_at").asc(nulls_first=True), "pk").first()
    if head and not one_is_running():
        _hand_out(due.filter(pk=head.pk), dispatch)


def _hand_out(turns: QuerySet[Turn], dispatch: Dispatch) -> None:
    waiting = Q(dispatched_at=None) | Q(dispatched_at__lte=timezone.now() - DISPATCH_AGAIN_AFTER)
    for pk, game_id, number in turns.filter(waiting).values_list("pk", "game_id", "number"):
        if Turn.objects.filter(waiting, pk=pk).update(dispatched_at=timezone.now()):
            dispatch(game_id, number)


def run_dispatched(game_id: int, number: int) -> None:
    check_for_downtime()
    run_turn(game_id, number)


def attempt(work: Callable[[], None]) -> bool:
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

    solo = Thread(target=_keep_solo_queue, args=[stop, run_solo], name="solo", daemon=True)
    solo.start()
    while not stop.is_set():
        attempt(lambda: sweep(run_unless_stopped, solo=False))
        stop.wait(SECONDS_BETWEEN_SWEEPS)
    connection.close()
    solo.join()


def _keep_solo_queue(stop: Event, run: Dispatch) -> None:
    def look() -> None:
        if is_anyone_waiting():
            dispatch_solo(run)

    while not stop.is_set():
        went_well = attempt(look)
        stop.wait(SECONDS_BETWEEN_SOLO_LOOKS if went_well else SECONDS_BETWEEN_SWEEPS)
    connection.close()
