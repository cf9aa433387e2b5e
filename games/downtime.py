"""The guard against downtime: players get back the time that a silent server took from them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.deadlines import is_squeezed, move_deadline
from games.locking import lock_turn
from games.models import Game, Heartbeat, Turn
from games.pace import clear_of_holidays, describe_span

LONGEST_SILENCE = timedelta(minutes=2)  # any longer, and the server was down


@transaction.atomic
def keep_watch() -> None:
    """Note that the server is alive, first making up for any silence.

    Each sweep calls this, and so does each job that a worker takes up, so that a long queue is
    never mistaken for downtime. The wall clock is used because it runs on while a laptop sleeps.
    """
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - beat.at > LONGEST_SILENCE:
        _give_time_back(beat.at, now)
    beat.at = now
    beat.save()


def last_sweep() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def sweep_is_alive() -> bool:
    at = last_sweep()
    return at is not None and timezone.now() - at <= LONGEST_SILENCE


def _give_time_back(stopped: datetime, now: datetime) -> None:
    waiting = Turn.objects.filter(
        state=Turn.State.OPEN, game__status=Game.Status.RUNNING, deadline__gt=stopped
    )
    for game_id, number in waiting.values_list("game_id", "number"):
        turn = lock_turn(game_id, number)
        if turn is None or turn.deadline is None or not turn.is_open or turn.game.is_paused:
            continue
        since = max(stopped, turn.opened_at)
        if is_squeezed(turn.deadline, since, now):
            lost = now - since
            why = f"The server was down for {describe_span(lost)}, and you have that time back."
            move_deadline(turn, clear_of_holidays(turn.game, turn.deadline + lost), why, None)
