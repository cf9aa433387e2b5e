"""Players at a human pace, each in a thread, and a record of how long each request took."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from threading import Event
from typing import NamedTuple

import requests

from benchmarks.load.live_page import LivePage
from benchmarks.load.plan import LoadRow, none_of
from games.models import Seat
from kingdoms.storage import view_of
from tests.support.http_player import HttpPlayer, session_of

PAUSE = (2.0, 4.0)  # seconds from the start of one request to the start of the next


class TimedRequest(NamedTuple):
    kind: str
    seconds: float
    error: str
    began: float = 0  # by `time.perf_counter`


class ReadingPlayer:
    """Goes between the report, the map, the sheet and the dossiers, each of them live."""

    def __init__(self, site: str, seat: Seat) -> None:
        assert seat.player
        session = session_of(seat.player)
        self.player, self.script = (HttpPlayer(site, seat.game_id, session) for _ in range(2))
        self.live: LivePage | None = None
        self.turn_read = 0  # that was open when the player last read the report
        self.dice = Random(f"{seat.game_id} {seat.kingdom}")
        self.first_poll = self.dice.uniform(1, 6)  # seconds, or all would poll in step
        self.answers: list[TimedRequest] = []
        self.polls: list[TimedRequest] = []
        view = view_of(seat.game, seat.kingdom)
        self.dossiers = [
            [f"kingdoms/{seat.kingdom}/"],
            [f"provinces/{army.province}/" for army in view.forces.armies.values()],
            [f"characters/{character}/" for character in view.court.characters],
        ]

    def pages(self) -> dict[str, Callable[[], object]]:
        dossier = self.dice.choice(self.dice.choice(list(filter(None, self.dossiers))))
        return {
            "report": lambda: self.player.get("report/"),
            "map": lambda: self.player.get("map/"),
            "sheet": lambda: self.player.get("sheet/"),
            "dossier": lambda: self.player.get(dossier),
        }

    def act(self) -> None:
        """A report that the player has not read comes before all else."""
        if self.live is None or self.live.turn != self.turn_read:
            self.visit("report")
            self.turn_read = self.live.turn if self.live else 0
        else:
            self.go_on()

    def go_on(self) -> None:
        self.visit(self.dice.choice(list(self.pages())))

    def visit(self, kind: str) -> None:
        self.answers.append(answer := timed_request(kind, self.pages()[kind]))
        if not answer.error:
            self.live = LivePage(*self.player.shown)

    def carry_on(self, stop: Event) -> None:
        due = time.monotonic() + self.dice.uniform(0, sum(PAUSE) / 2)
        while not stop.wait(due - time.monotonic()):
            due = time.monotonic() + self.dice.uniform(*PAUSE)
            self.act()

    def keep_polling(self, stop: Event) -> None:
        """A browser would begin its pause anew on each page, and so hardly poll at this pace."""
        pause = self.first_poll
        while not stop.wait(pause):
            if live := self.live:
                self.polls.append(timed_request("poll", partial(live.poll, self.script)))
                pause = live.pause


def timed_request(kind: str, request: Callable[[], object]) -> TimedRequest:
    began, error = time.perf_counter(), ""
    try:
        request()
    except requests.RequestException as failure:
        error = f"{kind}: {failure}"
        print(error, file=sys.stderr)
    return TimedRequest(kind, time.perf_counter() - began, error, began)


def warm_up(readers: Sequence[ReadingPlayer]) -> None:
    """Side by side, so that every process of the web server has loaded what its pages need."""
    pages = [page for reader in readers for page in reader.pages().values()]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda page: page(), pages))


@contextmanager
def busy(readers: Sequence[ReadingPlayer]) -> Iterator[None]:
    stop = Event()
    jobs = [job for reader in readers for job in (reader.carry_on, reader.keep_polling)]
    with ThreadPoolExecutor(len(jobs)) as pool:
        at_work = [pool.submit(job, stop) for job in jobs]
        try:
            yield
        finally:
            stop.set()
    for each in at_work:
        each.result()


def within(answers: Iterable[TimedRequest], share: float) -> float:
    """The milliseconds within which this share of the answers came."""
    times = sorted(answer.seconds for answer in answers)
    return 1000 * times[math.ceil(share * len(times)) - 1] if times else math.inf


def spread(measure: str, answers: Sequence[TimedRequest]) -> LoadRow:
    figures = " / ".join(f"{within(answers, share):.0f}" for share in (0.5, 0.95, 1))
    return LoadRow(f"{measure}: median / 95% / slowest", f"{figures} ms")


def by_kind(answers: Sequence[TimedRequest]) -> Iterator[LoadRow]:
    for kind in sorted({answer.kind for answer in answers}):
        yield spread(kind.capitalize(), [answer for answer in answers if answer.kind == kind])


def errors(answers: Sequence[TimedRequest]) -> LoadRow:
    return none_of("Requests that failed", [each for each in answers if each.error], len(answers))
