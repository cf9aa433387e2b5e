"""The kinds of delivery over HTTP, and their rounds on the embedded server."""

from threading import Event
from typing import Any

from django.db import connection

from hyboria.chat.courier import CHAT
from hyboria.outbound.queue import Courier
from hyboria.outbound.rounds import make_round
from hyboria.push.sending import PUSH_COURIER

COURIERS: list[Courier[Any]] = [PUSH_COURIER, CHAT]

SECONDS_BETWEEN_ROUNDS = 1.0


def deliver_until(stop: Event) -> None:
    while not stop.wait(SECONDS_BETWEEN_ROUNDS):
        make_round(COURIERS)
    connection.close()
