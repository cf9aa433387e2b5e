"""Growth: every page of a site, against the same page of one with ten times as much in it."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import requests
from django.db import connection
from django.test.utils import setup_test_environment

from benchmarks.load.pairs import Ask, PagePair, compare, verdict
from benchmarks.load.plan import LoadRow, Plan
from benchmarks.sites import Site
from games.letters.models import Complaint, Letter
from games.models import Game, Turn
from hyboria.archive import hall
from tests.support import copies, midgame
from tests.support.hosted import HostedStack
from tests.support.http_player import TIMEOUT, session_of
from tests.support.pages import visits
from tests.support.services import scratch_database

TIMES = 10
LETTERS = 60  # copies of each of the main game's, so that its threads fill a page
# It holds every letter of its reader's, so it is asked for by one whose own have not grown.
OWN_DATA = "/accounts/data/"

Headers = dict[str, dict[str, str]]  # by reader


def tenfold(site: Site, plan: Plan) -> list[LoadRow]:
    setup_test_environment()  # the small site is built through the tests' own client
    with tempfile.TemporaryDirectory() as folder:
        story = midgame.build(Path(folder))  # type: ignore[no-untyped-call]
    hall.record_results()
    pages, headers, game = list(_pages(story)), _credentials(story), story.keys["game"]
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
        with (
            _serving(site, small_url, headers) as small,
            _serving(site, large_url, headers) as large,
        ):
            pages = compare(pages, small, large)
    return [
        LoadRow("**Growth**: games, turns and letters", f"from {before} to {_census()}"),
        *verdict(pages, plan.verbose),
        max(pages, key=lambda page: median(page.seconds)).row("The slowest,"),
    ]


def _census() -> str:
    return " / ".join(f"{table.objects.count():,}" for table in (Game, Turn, Letter))


def _pages(story: midgame.Midgame) -> Iterator[PagePair]:
    for address, part in visits():
        yield PagePair(address.format(**story.keys), "seated gm" if address == OWN_DATA else part)


def _credentials(story: midgame.Midgame) -> Headers:
    headers: Headers = {"visitor": {}}
    for part, user in story.people.items():
        token, session = story.tokens[part], session_of(user)
        headers[part] = {"Authorization": f"Bearer {token}", "Cookie": f"sessionid={session}"}
    return headers


@contextmanager
def _serving(site: Site, database: str, headers: Headers) -> Iterator[Ask]:
    browser = requests.Session()
    browser.trust_env = False

    def ask(page: PagePair) -> float | None:
        browser.cookies.clear()
        address, began = stack.url + page.address, time.perf_counter()
        answer = browser.get(
            address, headers=headers[page.reader], allow_redirects=False, timeout=TIMEOUT
        )
        if answer.status_code == 429 and "Retry-After" in answer.headers:
            time.sleep(int(answer.headers["Retry-After"]) + 1)  # the API's limit on requests
            return ask(page)
        return time.perf_counter() - began if answer.status_code == 200 else None

    with tempfile.TemporaryDirectory() as folder:
        stack = HostedStack(Path(folder), database, site.environment["CELERY_BROKER_URL"])
        stack.environment["HYBORIA_DATA"] = site.environment["HYBORIA_DATA"]  # the secret key
        try:
            stack.start("web")
            yield ask
        finally:
            stack.processes["web"].kill()
