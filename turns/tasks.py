"""Celery's tasks. Any of them may be lost or repeated: the database says what is due."""

from celery import shared_task

from turns import sweep

BEAT_SCHEDULE = {
    "sweep for due turns": {
        "task": "turns.sweep",
        "schedule": sweep.SECONDS_BETWEEN_SWEEPS,
        # Sweeps that piled up while no worker ran are not worth making.
        "options": {"expires": 30},
    },
}


@shared_task(name="turns.sweep", ignore_result=True)  # type: ignore[untyped-decorator]
def sweep_for_due_turns() -> None:
    sweep.attempt(lambda: sweep.sweep(run_turn.delay))


@shared_task(name="turns.run_turn", ignore_result=True)  # type: ignore[untyped-decorator]
def run_turn(game_id: int, number: int) -> None:
    sweep.attempt(lambda: sweep.run_dispatched(game_id, number))
    sweep.attempt(_dispatch_next)


def _dispatch_next() -> None:
    """Without waiting for a sweep, so that no worker is idle while a turn is due."""
    sweep.dispatch_shared(run_turn.delay)
    sweep.dispatch_solo(run_turn.delay)
