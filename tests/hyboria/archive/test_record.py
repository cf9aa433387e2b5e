import html
import re
import subprocess

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.models import Game
from tests.support.browser import PHONE, assert_accessible
from tests.support.exports import command, enrich
from tests.support.games import MARCH, account, run, start, write
from turns.ending import end_game

pytestmark = pytest.mark.django_db


def url(name, *arguments):
    return reverse(f"archive:{name}", args=arguments)


def secret_pages(game):
    return [url("map", game.pk, 0), url("report", game.pk, "WEST", 0)]


def parts_of(report):
    folds = report.partition('class="report-end')[0].split('<details class="part fold"')[1:]
    return [strip_tags(f"<details{fold}") for fold in folds]


def finished_game(**options):
    game = start(listed=True, ice_age_earliest=2, ice_age_latest=2, **options)
    write(game, "WEST", MARCH)
    run(game)
    enrich(game, "EAST", 7777)
    write(game, "WEST", "")
    run(game)
    return game


def test_a_running_game_shows_its_hash_and_no_secret_even_to_the_host(admin_client, game):
    enrich(game, "EAST", 7777)

    page = admin_client.get(url("game", game.pk)).text

    assert game.seed_hash in page
    assert "edited the world" in page
    assert game.seed not in page
    assert "treasury 7777" not in page
    assert [admin_client.get(each).status_code for each in secret_pages(game)] == [404, 404]
    assert game.name not in admin_client.get(url("finished")).text


def test_the_check_that_the_page_gives_prints_the_hash(client):
    game = finished_game(seed="Crom's 100% $seed")

    page = client.get(url("game", game.pk)).text

    check = html.unescape(re.search("<code>(printf .*?)</code>", page)[1])
    printed = subprocess.run(check, shell=True, capture_output=True, text=True).stdout
    assert printed.split()[0] == game.seed_hash
    assert "EAST: treasury 7777" in page


def test_a_stranger_reads_every_report_and_the_true_map_of_every_turn(client):
    game = finished_game()

    maps = [client.get(url("map", game.pk, turn)) for turn in range(3)]
    report = client.get(url("report", game.pk, "WEST", 1)).text

    assert ["7,777" in each.text for each in maps] == [False, True, False]
    assert f"/games/{game.pk}/provinces/" not in report
    for seat in game.seats.all():
        assert client.get(url("report", game.pk, seat.kingdom, 2)).status_code == 200
    for beyond in (url("map", game.pk, 3), url("report", game.pk, "MOON", 1)):
        assert client.get(beyond).status_code == 404
    client.force_login(account("west"))
    own = client.get(reverse("kingdoms:report", args=[game.pk, 1])).text
    assert parts_of(report) == parts_of(own) != []


def test_a_game_ended_before_its_first_turn_has_a_record(client, game):
    client.force_login(account("east"))
    end_game(game, 1, account("gm"))

    assert "The GM ended the game" in client.get(url("game", game.pk)).text
    assert [client.get(each).status_code for each in secret_pages(game)] == [200, 200]


@pytest.mark.parametrize("options", [{"solo": True}, {"listed": False}])
def test_a_private_game_stays_its_players_own(client, options):
    game = start(("WEST",), **options)
    end_game(game, 1, account("west"))
    pages = [url("game", game.pk), *secret_pages(game)]

    client.force_login(account("stranger"))
    assert {client.get(each).status_code for each in pages} == {404}
    assert client.post(reverse("export:download", args=[game.pk])).status_code == 404
    assert game.name not in client.get(url("finished")).text

    client.force_login(account("west"))
    assert {client.get(each).status_code for each in pages} == {200}
    assert game.name in client.get(url("finished")).text


def test_a_visitor_goes_from_the_hall_through_a_game_and_verifies_it(new_page, sign_in):
    game = finished_game(seed=None)
    Game.objects.update(name="<i>The Marches</i>")
    page = new_page(viewport=PHONE)
    sign_in(page, account("stranger"))
    page.goto(url("hall"))
    assert_accessible(page)

    kingdom = game.seats.get(kingdom="WEST").title
    for link in (kingdom, "<i>The Marches</i>", "Follow it turn by turn", "Turn 1 →", kingdom):
        page.get_by_role("link", name=link).click()
        page.wait_for_load_state()
        assert_accessible(page)
    assert page.url.endswith(url("report", game.pk, "WEST", 1))

    page.get_by_role("link", name="Standings").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the game").click()
    assert "Verified: 2 turns" in command("verify", download.value.path())
