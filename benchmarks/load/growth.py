"""Growth: every page of a site, against the same page of one with ten times as much in it."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import requests
from django.db import connection
from django.test.utils import setup_test_environment

from benchmarks.load import copies
from benchmarks.load.plan import Plan, Row
from benchmarks.player import PATIENCE, session_of
from benchmarks.sites import Site
from games.letters.models import Complaint, Letter
from games.models import Game, Turn
from hyboria.archive import hall
from tests.support import midgame
from tests.support.hosted import HostedStack
from tests.support.pages import visits
from tests.support.services import scratch_database

TIMES = 10
MOST_SLOWING = 1.5
LETTERS = 60  # copies of each of the main game's, so that its threads fill a page
# It holds every letter of its reader's, so it is asked for by one whose own have not grown.
OWN_DATA = "/accounts/data/"
ROUNDS, ROUNDS_FOR_THE_WORST, WORST = 5, 20, 10


@dataclass
class Page:
    address: str
    reader: str
    headers: dict[str, str]
    ratios: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # on the larger site

    @property
    def slowing(self) -> float:
        return median(self.ratios)

    def __str__(self) -> str:
        return f"`{self.address}` as {self.reader}"


def tenfold(site: Site, plan: Plan) -> list[Row]:
    setup_test_environment()  # the small site is built through the tests' own client
    with tempfile.TemporaryDirectory() as folder:
        story = midgame.build(Path(folder))  # type: ignore[no-untyped-call]
    hall.enrol()
    pages, game = list(_pages(story)), story.keys["game"]
    copies.write_again(Letter.objects.all(), LETTERS)
    # With a second complaint in each copy, the host's list of them fills a page too.
    Complaint.objects.create(
        letter_id=story.keys["letter"], complainant=Complaint.objects.get().complainant
    )
    copies.multiply(plan.copies)
    copies.settle()
    before, large_url = _census(), site.environment["DATABASE_URL"]
    connection.close()
    server = large_url.rpartition("/")[0] + "/template1"
    with scratch_database(server, large_url) as small_url:
        copies.multiply(TIMES)
        copies.write_again(Letter.objects.filter(sender__seat__game=game), TIMES)
        copies.settle()
        with _serving(site, small_url) as small, _serving(site, large_url) as large:
            pages = _compare(pages, small, large)
    worst, slowest = pages[0], max(pages, key=lambda page: median(page.seconds))
    rows = [Row(f"Page {each}", _figure(each)) for each in pages] if plan.verbose else []
    return [
        Row("**Growth**: games, turns and letters", f"from {before} to {_census()}"),
        *rows,
        Row(f"The median of {len(pages)} pages", f"{pages[len(pages) // 2].slowing:.2f} times"),
        Row(
            f"The most slowed, {worst}",
            _figure(worst),
            f"{MOST_SLOWING} times",
            worst.slowing <= MOST_SLOWING,
        ),
        Row(f"The slowest, {slowest}", _figure(slowest)),
    ]


def _figure(page: Page) -> str:
    return f"{page.slowing:.2f} times, to {1000 * median(page.seconds):.0f} ms"


def _census() -> str:
    return " / ".join(f"{table.objects.count():,}" for table in (Game, Turn, Letter))


def _pages(story: midgame.Midgame) -> Iterator[Page]:
    headers: dict[str, dict[str, str]] = {"visitor": {}}
    for part, user in story.people.items():
        token, session = story.tokens[part], session_of(user)
        headers[part] = {"Authorization": f"Bearer {token}", "Cookie": f"sessionid={session}"}
    for address, part in visits():
        reader = "seated gm" if address == OWN_DATA else part
        yield Page(address.format(**story.keys), reader, headers[reader])


@contextmanager
def _serving(site: Site, database: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        stack = HostedStack(Path(folder), database, site.environment["CELERY_BROKER_URL"])
        stack.environment["HYBORIA_DATA"] = site.environment["HYBORIA_DATA"]  # the secret key
        try:
            stack.start("web")
            yield stack.url
        finally:
            stack.processes["web"].kill()


def _compare(pages: list[Page], small: str, large: str) -> list[Page]:
    """The two sites are asked by turns, so that whatever else the machine does slows both."""
    browser = requests.Session()
    browser.trust_env = False

    def ask(site: str, page: Page) -> tuple[int, float]:
        browser.cookies.clear()
        began = time.perf_counter()
        status = browser.get(
            site + page.address, headers=page.headers, allow_redirects=False, timeout=PATIENCE
        ).status_code
        return status, time.perf_counter() - began

    def measure(some: list[Page], rounds: int) -> None:
        for number in range(rounds):
            for page in some:
                order = (small, large) if number % 2 else (large, small)
                answers = {site: ask(site, page) for site in order}
                if {status for status, _ in answers.values()} != {200}:
                    raise RuntimeError(f"{page} answered {answers}.")
                page.ratios.append(answers[large][1] / answers[small][1])
                page.seconds.append(answers[large][1])
        pages.sort(key=lambda page: -page.slowing)

    # The rest only take a form, or lead elsewhere.
    pages = [page for page in pages if 200 in (ask(small, page)[0], ask(large, page)[0])]
    measure(pages, ROUNDS)
    # The worst of so many is partly luck, so those that look worst are measured for longer.
    while unsure := [page for page in pages[:WORST] if len(page.ratios) == ROUNDS]:
        measure(unsure, ROUNDS_FOR_THE_WORST)
    return pages
