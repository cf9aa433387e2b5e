"""The queue of solo turns."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
import requests
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.downtime import check_for_downtime
from games.leases import take_lease
from games.models import Game, Heartbeat, Turn
from games.request_times import arrived
from hyboria.api.models import Token
from kingdoms.storage import report_turns
from tests.support.bare_games import let_deadline_pass
from tests.support.games import account, start
from tests.support.processes import wait_until
from turns import views
from turns.solo import TURNS_RUN, play_solo_turn, queue_joined
from turns.sweep import run_dispatched, sweep


def solo():
    return start(("WEST",), solo=True, gms=[])


def queue(game):
    with arrived(holds_turns=False):
        assert not play_solo_turn(game, 1, account("west"), patience=-1)


def dispatched():
    jobs = []
    sweep(lambda game_id, number: jobs.append(game_id))
    return jobs


def test_solo_turns_go_one_at_a_time_in_the_order_asked_and_after_shared_ones(db):
    check_for_downtime()
    second, first, shared = solo(), solo(), start()
    for game in (first, second, first):
        queue(game)
    let_deadline_pass(shared)

    assert dispatched() == [shared.pk, first.pk]
    assert dispatched() == []
    take_lease(first.pk, 1)
    assert dispatched() == []
    first.turns.update(held_until=timezone.now())  # its worker died
    run_dispatched(first.pk, 1)
    assert dispatched() == [second.pk]


def test_joining_the_queue_wakes_its_keeper(db):
    check_for_downtime()
    queue_joined.clear()
    queue(solo())
    assert queue_joined.is_set()


def test_a_page_waits_for_a_queued_turn_and_then_opens_its_report(db, client, monkeypatch):
    monkeypatch.setattr(views, "PATIENCE", -1)
    check_for_downtime()
    queue(solo())
    game = solo()
    client.force_login(account("west"))
    with arrived(holds_turns=False):
        waiting = client.post(f"/games/{game.pk}/run/", {"turn": 1}).url
    page = client.get(waiting).text
    assert "1 other turn is ahead" in page
    assert "/static/django_htmx/" in page

    sweep(run_dispatched)
    sweep(run_dispatched)

    answer = client.get(waiting, headers={"HX-Request": "true"})
    assert answer.headers["HX-Redirect"] == f"/games/{game.pk}/report/"


def test_a_queue_that_has_stopped_does_not_strand_its_player(db, client):
    check_for_downtime()
    queue(game := solo())
    Heartbeat.objects.update(at=timezone.now() - timedelta(hours=1))
    client.force_login(account("west"))
    assert "Run it now" in client.get(f"/games/{game.pk}/waiting/").text
    with arrived(holds_turns=False):
        client.post(f"/games/{game.pk}/run/", {"turn": 1})
    assert game.current_turn().number == 2


def test_the_pages_and_the_api_share_one_limit_on_turns(db, client):
    assert (TURNS_RUN.count, TURNS_RUN.period) == (20, timedelta(minutes=1))
    game, west = solo(), account("west")
    for _ in range(19):
        replace(TURNS_RUN, period=timedelta(hours=1)).allows_key(f"user {west.pk}")
    client.force_login(west)
    token = {"Authorization": f"Bearer {Token.issue(west, 'A bot')}"}
    answers = [
        client.post(f"/games/{game.pk}/run/", {"turn": 1}),
        client.post(f"/games/{game.pk}/run/", {"turn": 2}),
        client.post(f"/games/{game.pk}/take-back/", {"turn": 2}),
        client.post(
            f"/api/v1/games/{game.pk}/run/", {"turn": 2}, "application/json", headers=token
        ),
    ]
    assert [each.status_code for each in answers] == [302, 429, 429, 429]
    assert game.current_turn().number == 2


def test_twenty_visitors_from_one_address_get_a_game_each(db):
    answers = [Client().post("/play/", {"kingdom": "AQUI"}).status_code for _ in range(21)]
    assert answers == [302] * 20 + [429]
    assert Game.objects.count() == 20


@pytest.fixture
def runs(hosted):
    """Ask gunicorn for a game's first turn, by the API."""
    token = {"Authorization": f"Bearer {Token.issue(account('west'), 'A bot')}"}

    def ask(game):
        with requests.Session() as session:
            session.trust_env = False
            address = f"{hosted.url}/api/v1/games/{game.pk}/run/"
            answer = session.post(address, json={"turn": 1}, headers=token, timeout=120)
        reports = report_turns(game, "WEST")
        connection.close()
        return answer.json()["turn"]["number"], reports

    return ask


def test_hosted_turns_wait_for_a_worker_and_the_api_for_their_reports(hosted, runs):
    games = [solo() for _ in range(4)]
    hosted.start("web")
    check_for_downtime()
    with ThreadPoolExecutor(len(games)) as pool:
        answers = [pool.submit(runs, game) for game in games]
        wait_until(Turn.objects.exclude(queued_at=None).exists, "a turn to be queued")
        assert not any(each.done() for each in answers)
        assert not Turn.objects.exclude(state=Turn.State.OPEN).exists()
        hosted.start("worker", "beat")
        assert [each.result() for each in answers] == [(2, [0, 1])] * len(games)
