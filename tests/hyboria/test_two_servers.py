"""Two machines, each with a web server and a worker, share PostgreSQL, Redis and the settings."""

import re
import shutil
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import lxml.html
import pytest
from django.utils import timezone

from games.clock import standing_since
from games.models import Game
from hyboria.backups.models import SiteKey
from kingdoms.storage import scenario_of
from orders.sheets import load_sheet
from tests.support.games import MARCH, MARCHES, PASSWORD, seat, start, whereabouts
from tests.support.hosted import HostedStack
from tests.support.http_player import HttpPlayer
from tests.support.processes import answers, wait_until
from tests.support.written import read_orders


@pytest.fixture
def machines(hosted, tmp_path_factory, postgres_url, redis_url):
    """Each program has a data folder of its own, and only the database holds the secret key."""
    SiteKey.objects.create(pk=1, secret="only-in-the-database" * 3)
    other = HostedStack(tmp_path_factory.mktemp("other"), postgres_url, redis_url)
    other.environment["HYBORIA_URL"] = hosted.url
    for machine in (hosted, other):
        web = machine.services["web"]  # with one process, as each is slow at its first page
        web["command"] = re.sub(r"--workers \d+", "--workers 1", web["command"])
        for name in ("worker", "web-1"):
            machine.environment["HYBORIA_DATA"] = str(machine.folder / name)
            machine.start(name)
    hosted.start("beat")
    wait_until(lambda: all(answers(f"{each.url}/healthz") for each in (hosted, other)), "gunicorn")
    yield hosted, other
    for name, process in other.processes.items():
        process.kill()
        print(f"--- the other {name}\n{process.output}")


class BalancedPlayer(HttpPlayer):
    """One browser, whose requests go to whichever machine the test names."""

    def on(self, machine):
        self.site = machine.url
        return self

    def send(self, address, *, shown_by, to, **typed):
        """The page's form that has the fields which are typed."""
        page = lxml.html.fromstring(self.on(shown_by).get(address))
        form = next(each for each in page.forms if typed.keys() <= set(each.inputs.keys()))
        action = urljoin(address, form.get("action") or "")
        return self.on(to).ask("POST", action, data=dict(form.form_values()) | typed)


def sign_in(game, *, shown_by, to):
    player = BalancedPlayer(to.url, game.pk, "")
    player.browser.cookies.clear()
    page = lxml.html.fromstring(player.browser.get(f"{shown_by.url}/accounts/login/").text)
    form = next(each for each in page.forms if "login" in each.inputs)
    typed = dict(form.form_values()) | {"login": "west", "password": PASSWORD}
    player.ask("POST", "/accounts/login/", data=typed)
    return player


def run_by_the_deadline(game, number):
    deadline = timezone.now() + timedelta(seconds=1)
    game.turns.filter(number=number).update(deadline=deadline)
    wait_until(lambda: game.current_turn().number > number, f"turn {number} to run")
    return deadline


def test_two_web_servers_and_two_workers_serve_one_site(machines, settings):
    one, two = machines
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]  # the site's
    game = start(("WEST",), interval=timedelta(days=1), gms=[])
    player = sign_in(game, shown_by=one, to=two)

    # A sheet is saved on each in turn, and an edit that reaches both is made once.
    march, rule = read_orders(f"{MARCH}\nWEST-1 Actively Rule")
    player.on(one).open_sheet()
    saves = [
        player.on(machine).write(order, name)
        for machine, order, name in ((two, march, "a"), (one, rule, "b"), (two, rule, "b"))
    ]
    assert [(each.revision, each.unsaved) for each in saves] == [(1, ""), (2, ""), (2, "")]
    assert set(load_sheet(seat(game, "WEST")).orders) == {march, rule}

    # A turn is run once, and read alike on both.
    run_by_the_deadline(game, 1)
    turns = list(game.turns.values_list("state", "failures", "takeovers"))
    assert (turns, whereabouts(game)) == ([("done", 0, 0), ("open", 0, 0)], 3)
    assert game.notices.filter(facts__type="ReportReady", facts__turn=1).count() == 1
    first, second = (main_text(player.on(each).get("report/")) for each in machines)
    assert first == second and "Give orders for turn 2" in first

    # A new world is previewed on one, and started on the other.
    world = "/new-world/2/twins/"
    title = lxml.html.fromstring(player.on(one).get(world)).findtext(".//h1")
    player.send(world, shown_by=one, to=two, level="easy")
    assert scenario_of(Game.objects.get(solo=True)).name.lower() == title.lower()

    # A game keeps its world, so it is played on a machine that lacks the host's folder.
    shutil.copytree(MARCHES, one.folder / "web-1" / "worlds" / "marches")
    report = player.send("/worlds/marches/play/", shown_by=one, to=one, level="easy").url
    assert "Give orders for turn 1" in player.on(two).get(urlsplit(report).path)

    # One machine dies, and the other keeps the deadline as it stood.
    for process in two.processes.values():
        process.kill()
    player.on(one).open_sheet()
    assert not player.write(rule).unsaved
    deadline = run_by_the_deadline(game, 2)
    assert game.turns.get(number=2).deadline == deadline
    assert standing_since() is None
    assert not game.notices.filter(facts__type="TimeGivenBack").exists()

    keys = [key.read_text() for each in machines for key in each.folder.glob("*/secret-key")]
    assert keys == [SiteKey.objects.get().secret] * 4


def main_text(page):
    return lxml.html.fromstring(page).find(".//main").text_content()
