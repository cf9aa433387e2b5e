"""The queue of solo turns. They run one at a time, so a worker is always left for deadlines."""

from datetime import timedelta
from math import inf
from threading import Event, main_thread
from time import sleep

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.limits import Limit
from games.deadlines import resume
from games.downtime import sweep_is_alive
from games.locking import TurnNotOpen, lock_unplayed_turn
from games.models import Game, Turn, User
from games.refusal import Refusal
from games.request_times import arrival
from turns.runner import FAILED, run_now, run_turn

TURNS_RUN = Limit("turns run or taken back", 20, timedelta(minutes=1), each_guest=True)
SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_BETWEEN_FIRST_LOOKS = 0.02  # in the first second, within which most turns are done

# Wakes the queue's keeper on a site with no Celery, where it is a thread of the web server.
queue_joined = Event()


def play_solo_turn(game: Game, number: int, player: User, patience: float = inf) -> bool:
    """Queue the turn and wait for it. False if it has not run `patience` seconds after arrival.

    With no server or no sweep there is no queue, and it is run here. Raises `Refusal`.
    """
    if game.is_paused:
        resume(game, number, player)
    stamp = arrival()
    if stamp is None or not sweep_is_alive():
        run_now(game, number, player)
        return True
    _join_queue(game, number)
    queue_joined.set()
    while not has_run(game, number):
        if stamp.age > patience:
            return False
        if game.turns.filter(number=number, state=Turn.State.CLOSED, lease=None).exists():
            run_now(game, number, player)  # an outage put it off, and the player should be told
        elif not (sweep_is_alive() and main_thread().is_alive()):  # as when the server stops
            run_turn(game.pk, number)
        sleep(SECONDS_BETWEEN_FIRST_LOOKS if stamp.age < 1 else SECONDS_BETWEEN_LOOKS)
    return True


def has_run(game: Game, number: int) -> bool:
    """False while the turn is queued or being run. Raises `Refusal` if it is neither."""
    turn = game.turns.filter(number=number).first()
    if turn is None or (turn.is_open and not turn.run_requested):
        raise TurnNotOpen(f"Turn {number} is not waiting to be run. Reload the page.")
    if turn.state == Turn.State.CLOSED and turn.lease is None and turn.failures:
        raise Refusal(FAILED.format(number))
    return turn.state == Turn.State.DONE


def turns_ahead(turn: Turn) -> int:
    queue = _unplayed().filter(run_requested=True)
    return queue.filter(queued_at__lt=turn.queued_at).count() if turn.queued_at else 0


def is_anyone_waiting() -> bool:
    """A quick look, which may say yes too often: a host can give a solo game a deadline."""
    called = Q(run_requested=True) | Q(deadline__lte=timezone.now()) | Q(game__run_when_ready=True)
    return _unplayed().filter(called).exists()


def one_is_running() -> bool:
    return _unplayed().filter(lease__isnull=False, held_until__gt=timezone.now()).exists()


def _unplayed() -> QuerySet[Turn]:
    turns = Turn.objects.filter(state__in=(Turn.State.OPEN, Turn.State.CLOSED))
    return turns.filter(game__solo=True)


@transaction.atomic
def _join_queue(game: Game, number: int) -> None:
    """Asking twice keeps the first place."""
    turn = lock_unplayed_turn(game.pk, number)
    if turn.game.is_paused:
        raise Refusal("The game is paused. Resume it first.")
    if not turn.run_requested:
        turn.run_requested, turn.queued_at, turn.dispatched_at = True, timezone.now(), None
        turn.save()
