"""The kinds of delivery over HTTP, and their rounds, from Celery beat or the embedded server."""

from threading import Event
from typing import Any

from celery import shared_task
from django.db import connection

from hyboria.chat.courier import CHAT
from hyboria.outbound.queue import Courier
from hyboria.outbound.rounds import make_round
from hyboria.push.sending import PUSH_COURIER

COURIERS: list[Courier[Any]] = [PUSH_COURIER, CHAT]

SECONDS_BETWEEN_ROUNDS = 1.0

BEAT_SCHEDULE = {
    "delivery round": {
        "task": "hyboria.delivery_round",
        "schedule": SECONDS_BETWEEN_ROUNDS,
        "options": {"expires": 5},
    },
}


@shared_task(name="hyboria.delivery_round", ignore_result=True)  # type: ignore[untyped-decorator]
def delivery_round() -> None:
    """The posts go on in threads, so the worker is free for a turn at once."""
    make_round(COURIERS)


def deliver_until(stop: Event) -> None:
    while not stop.wait(SECONDS_BETWEEN_ROUNDS):
        make_round(COURIERS)
    connection.close()
