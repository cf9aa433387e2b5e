"""The clock stands while players cannot hand in, and a wrong clock destroys nothing."""

from datetime import time, timedelta
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games import outages, request_times
from games.clock import LONG_DOUBT
from games.deadlines import extend_deadline, pause, resume, set_deadline
from games.downtime import report_serving
from games.joining import take_seat
from games.locking import TurnNotOpen
from games.models import Game, Heartbeat, Notice, User
from orders.sheets import last_change
from tests.support.games import MARCH, account, form, run, seat, start, whereabouts, write
from turns.sweep import run_dispatched, sweep

pytestmark = pytest.mark.django_db

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
YEAR = timedelta(days=365)


class Site:
    """The system's clock, with a sweep and a web process that can each be left out."""

    def __init__(self):
        self.now, self.process = timezone.now(), uuid4()

    def tick(self, span=SECOND, *, web=True, sweeps=True):
        self.now += span
        if web:
            report_serving(self.process)
        if sweeps:
            sweep(run_dispatched)

    def lose_the_web(self, minutes):
        for _ in range(minutes):
            self.tick(MINUTE, web=False)

    def due_in(self, span, **options):
        game = start(**(options or {"interval": 10 * MINUTE}))
        game.turns.update(opened_at=self.now, deadline=self.now + span)
        return game

    def left(self, game):
        return game.current_turn().deadline - self.now


@pytest.fixture
def site(db, monkeypatch):
    site = Site()
    monkeypatch.setattr(timezone, "now", lambda: site.now)
    site.tick()
    return site


def warnings():
    return [notice.text for notice in account("gm").notices.filter(kind=Notice.Kind.TROUBLE)]


def test_while_the_web_server_alone_is_down_no_turn_runs_and_the_gm_hears_once(site, client):
    game = site.due_in(4 * MINUTE)
    site.lose_the_web(35)

    assert game.current_turn().number == 1
    assert not game.seats.filter(on_offer=True).exists()
    (warning,) = warnings()
    assert warning.startswith("The web server is not answering")
    with pytest.raises(CommandError, match="The clock has stood since"):
        call_command("health")
    client.force_login(account("gm"))
    assert "the clock has stood" in client.get(f"/admin/games/game/{game.pk}/change/").text

    site.tick()
    site.tick()
    assert site.left(game) == 4 * MINUTE - SECOND
    assert "down for 35 minutes" in account("west").notices.first().text
    assert len(warnings()) == 1


def test_a_save_is_taken_between_the_web_servers_return_and_the_next_sweep(site):
    game = site.due_in(MINUTE)
    site.lose_the_web(2)
    write(game, "WEST", MARCH)
    site.tick(sweeps=False)
    write(game, "EAST", "")
    assert game.current_turn().hand_ins.count() == 2


@pytest.mark.parametrize("first", ["web", "sweeps"])
def test_time_that_both_the_sweep_and_the_web_server_lost_is_given_back_once(site, first):
    game = site.due_in(4 * MINUTE)
    site.tick(HOUR, **{"web": False, "sweeps": False, first: True})
    site.tick(timedelta())
    site.tick(timedelta())
    assert site.left(game) == 4 * MINUTE
    assert warnings() == [
        "The server was down for 1 hour. The players of turn 1 have been given that time back."
    ]


def test_a_site_with_no_visitors_keeps_its_deadlines(site):
    game = site.due_in(8 * SECOND)
    write(game, "WEST", "")
    for _ in range(8):
        site.tick()
    assert (game.current_turn().number, warnings()) == (2, [])


def test_the_gm_may_run_a_turn_while_the_web_server_is_down(site):
    game = site.due_in(MINUTE)
    site.lose_the_web(2)
    run(game)
    site.lose_the_web(20)
    site.tick()
    assert (game.current_turn().number, site.left(game)) == (2, 10 * MINUTE)


def test_the_clock_stands_while_the_disk_is_full(site, monkeypatch):
    game = site.due_in(2 * SECOND)
    with monkeypatch.context() as patch:
        patch.setattr(outages, "LEAST_ROOM", 2**62)
        for _ in range(5):
            site.tick()
    assert game.current_turn().number == 1
    assert warnings()[0].startswith("The server’s disk has no room for sheets")
    site.tick()
    assert site.left(game) == 2 * SECOND


def test_a_turn_waits_for_a_save_that_arrived_in_time_and_for_no_other(site, monkeypatch):
    monkeypatch.setattr(request_times, "monotonic", lambda: site.now.timestamp())
    monkeypatch.setattr(
        request_times,
        "RequestStamp",
        lambda new=request_times.RequestStamp: new(site.now.timestamp()),
    )
    game = site.due_in(2 * SECOND)
    with request_times.arrived(holds_turns=True):
        for _ in range(5):
            site.tick()
        write(game, "WEST", MARCH)
    with request_times.arrived(holds_turns=True):
        with pytest.raises(TurnNotOpen, match="has passed"):
            write(game, "EAST", "")
        site.tick()
    assert (game.current_turn().number, whereabouts(game)) == (2, 3)


@pytest.mark.parametrize(("paused_for", "left"), [(12, 70), (90, 70)])
def test_an_extension_during_a_pause_keeps_the_time_paused(site, paused_for, left):
    game = site.due_in(HOUR)
    pause(game, 1, "", None)
    site.now += paused_for * MINUTE
    extend_deadline(game, 1, game.current_turn().deadline, 10 * MINUTE, None)
    resume(game, 1, None)
    assert site.left(game) == left * MINUTE


@pytest.mark.parametrize("jump", [YEAR, -YEAR, HOUR, -HOUR, 30 * SECOND, -30 * SECOND])
def test_a_clock_that_is_wrong_for_six_seconds_leaves_every_deadline_as_it_was(site, jump):
    weekly = site.due_in(50 * HOUR, weekdays=[6], time_of_day=time(18))
    games = [site.due_in(5 * MINUTE), site.due_in(20 * HOUR), weekly]
    before = [game.current_turn().deadline for game in games]
    for span in (jump, 3 * SECOND, 3 * SECOND, -jump, SECOND):
        site.tick(span)
    assert [game.current_turn().deadline for game in games] == before


def test_a_clock_set_ahead_deletes_no_guest_ends_no_session_and_starts_no_game(site):
    guest, browser = account("west", is_guest=True), Client()
    game = start(("WEST",), solo=True, gms=[])
    browser.force_login(guest)
    forming = form(starts_at=site.now + 48 * HOUR)
    take_seat(forming, "WEST", account("valeria"))

    def is_signed_in():
        return browser.get(f"/games/{game.pk}/sheet/").status_code == 200

    site.now += YEAR
    assert is_signed_in()
    for span in (SECOND, SECOND, -YEAR):
        site.tick(span)
        assert is_signed_in()
    assert Game.objects.get(pk=forming.pk).is_forming
    assert Heartbeat.objects.get().tidied_at <= site.now


def test_a_leap_that_is_never_taken_back_is_believed_in_the_end(site):
    account("idle", is_guest=True)
    site.tick(YEAR)
    site.now += LONG_DOUBT
    Heartbeat.objects.update(at=site.now)
    site.tick()
    assert not User.objects.filter(username="idle").exists()


def test_what_was_done_under_a_wrong_clock_comes_back_with_it(site):
    ran, moved, paused = (site.due_in(5 * MINUTE) for _ in range(3))
    site.tick(YEAR)
    run(ran)
    set_deadline(moved, 1, site.now + HOUR, None)
    pause(paused, 1, "", None)
    write(moved, "WEST", MARCH)
    cache.set("mail:collected", True, 60)

    site.tick(-YEAR)
    resume(paused, 1, None)

    assert [site.left(game) for game in (ran, moved, paused)] == [10 * MINUTE, HOUR, 5 * MINUTE]
    assert last_change(seat(moved, "WEST"), moved.current_turn()) == site.now
    assert cache.get("mail:collected") is None
