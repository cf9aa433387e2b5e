"""A round hands each due post to a thread, and waits for none.

Each service has threads of its own, so one that hangs holds up only what is addressed to it.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from threading import BoundedSemaphore, Lock, Thread
from typing import Any

from django.db import connection

from games.refusal import Refusal
from hyboria.outbound.guard import check_address
from hyboria.outbound.queue import Courier, deliver, due_rows
from turns.crashes import catch_crash
from turns.sweep import attempt

POSTS_AT_ONCE = 8  # to one service, from one process

Job = Callable[[], None]

_under_way = Lock()
_places: dict[str, BoundedSemaphore] = defaultdict(lambda: BoundedSemaphore(POSTS_AT_ONCE))


def make_round(couriers: Iterable[Courier[Any]]) -> list[Thread]:
    """Returns the threads that it started. While one round is held up, the next do nothing."""
    if not _under_way.acquire(blocking=False):
        return []
    try:
        jobs: dict[str, deque[Job]] = defaultdict(deque)
        attempt(partial(_find_jobs, couriers, jobs))
        return [thread for service in jobs for thread in _start(_places[service], jobs[service])]
    finally:
        _under_way.release()


def _find_jobs(couriers: Iterable[Courier[Any]], jobs: dict[str, deque[Job]]) -> None:
    """A fault in one step stops no other, but an outage of the database ends the round."""
    for courier in couriers:
        catch_crash(courier.gather)
        catch_crash(partial(_sort_by_service, courier, jobs))


def _sort_by_service(courier: Courier[Any], jobs: dict[str, deque[Job]]) -> None:
    for row in due_rows(courier):
        try:
            service = check_address(courier.address(row), courier.kind).service
        except Refusal:
            service = ""  # `deliver` records the refusal
        jobs[service].append(partial(deliver, courier, row))


def _start(places: BoundedSemaphore, jobs: deque[Job]) -> list[Thread]:
    threads: list[Thread] = []
    for _ in range(len(jobs)):
        if places.acquire(blocking=False):
            threads.append(Thread(target=_work, args=[places, jobs], name="post", daemon=True))
            threads[-1].start()
    return threads


def _work(places: BoundedSemaphore, jobs: deque[Job]) -> None:
    try:
        while job := _next(jobs):
            attempt(job)
    finally:
        places.release()
        connection.close()


def _next(jobs: deque[Job]) -> Job | None:
    try:
        return jobs.popleft()
    except IndexError:
        return None
