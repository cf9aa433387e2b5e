"""The queues in which requests wait inside a web process, and its reports that it is serving.

The server has many threads, which only stamp each request's arrival and wait. A few others do the
work and keep the connections to the database. Requests that wait for a solo turn have their own,
so however many there are, they take none from the pages. So have those that may draw a new world.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event, Thread
from uuid import uuid4
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import close_old_connections, connection

from games.downtime import report_serving
from games.request_times import RequestStamp, arrived
from turns.sweep import attempt

RUNS_A_TURN = re.compile(r"(/api/v1|)/games/\d+/run/")
SHOWS_A_NEW_WORLD = re.compile(r"(/worlds/[^/]+)?/new-world/\d+/.+")
MAY_DRAW_A_WORLD = re.compile(
    r"/games/(new|\d+/organise/world)/|/api/v1/games/(shared/|\d+/organiser/world/|)"
)
SECONDS_BETWEEN_REPORTS = 1.0
LONGEST_QUEUE = 30  # seconds; when a page waits longer for a thread, the site is as good as down


class RequestQueues:
    """A WSGI application that hands each request to a pool of threads, by its kind."""

    def __init__(self, site: WSGIApplication, threads: int) -> None:
        self._site = site
        self._pages = ThreadPoolExecutor(threads, "page")
        self._runs = {"": ThreadPoolExecutor(1, "run"), "/api/v1": ThreadPoolExecutor(2, "api-run")}
        self._drawings = ThreadPoolExecutor(2, "draw")
        self._queued: set[RequestStamp] = set()
        self._process, self._stop = uuid4(), Event()
        self._reporter: Thread | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        apart = self._pool_apart(environ)

        def answer() -> Iterable[bytes]:
            self._queued.discard(stamp)
            try:
                return self._site(environ, start_response)
            finally:
                close_old_connections()  # Django does so only in the thread that sends the answer

        with arrived(holds_turns=_changes(environ) and not apart) as stamp:
            if not apart:
                self._queued.add(stamp)
            return (apart or self._pages).submit(copy_context().run, answer).result()

    def _pool_apart(self, environ: WSGIEnvironment) -> ThreadPoolExecutor | None:
        path, changes = environ.get("PATH_INFO", ""), _changes(environ)
        if changes and (run := RUNS_A_TURN.fullmatch(path)):
            return self._runs[run[1]]
        if SHOWS_A_NEW_WORLD.fullmatch(path) or (changes and MAY_DRAW_A_WORLD.fullmatch(path)):
            return self._drawings
        return None

    def start_reporting(self) -> None:
        self._process, self._stop = uuid4(), Event()
        self._reporter = Thread(target=self._keep_reporting, name="report", daemon=True)
        self._reporter.start()

    def stop_reporting(self) -> None:
        self._stop.set()
        if self._reporter:
            self._reporter.join()

    def close(self) -> None:
        self._stop.set()
        for pool in (self._pages, self._drawings, *self._runs.values()):
            pool.shutdown(wait=False, cancel_futures=True)

    def report(self) -> None:
        if all(stamp.age < LONGEST_QUEUE for stamp in self._queued.copy()):
            attempt(lambda: report_serving(self._process))

    def _keep_reporting(self) -> None:
        while not self._stop.wait(SECONDS_BETWEEN_REPORTS):
            self.report()
        connection.close()


def _changes(environ: WSGIEnvironment) -> bool:
    return environ["REQUEST_METHOD"] not in ("GET", "HEAD", "OPTIONS")
