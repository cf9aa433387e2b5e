"""What a visitor with no seat is shown of a running game."""

import re

import pytest
from django.db import transaction
from django.urls import reverse
from lxml import html

from kingdoms import page_cache
from kingdoms.storage import scenario_of, view_of
from kingdoms.storage.world import load_world, save_world
from tests.support.comparing import without_tokens
from tests.support.games import MARCH, OTHER_MARCH, account, run, start, write
from turns.ending import end_game

pytestmark = pytest.mark.django_db

PAGES = ("watch/", "chronicle/", "standings/")
DATA = ("map/history.json", "map/labels/0.json", "map/labels/1.json")


def seen_by_onlooker(client, game):
    page_cache.clear()
    answers = {page: client.get(f"/games/{game.pk}/{page}") for page in (*PAGES, *DATA)}
    assert {answer.status_code for answer in answers.values()} == {200}
    # The version that a live page polls with is a digest of times and of who is ready.
    return {
        page: re.sub(r'data-seen="[^"]*"', "", without_tokens(answer.text))
        for page, answer in answers.items()
    }


def links_on(client, address):
    return html.fromstring(client.get(address).text).xpath("//a/@href")


def test_no_secret_changes_a_byte(client):
    game = start(listed=True)
    witness = scenario_of(game).recommended
    assert witness == "WEST", "The public pages read this kingdom's reports, so its secrets vary."

    def after(march, talents, disband):
        with transaction.atomic():
            world = load_world(game)
            for code, kingdom in world.kingdoms.items():
                kingdom.treasury += talents
                for army in world.armies[code].values():
                    del army.troops[len(army.troops) - disband :]
            save_world(game, world)
            write(game, "WEST", march)
            run(game)
            view, seen = view_of(game, witness), seen_by_onlooker(client, game)
            transaction.set_rollback(True)
        return view, seen

    (view, seen), (other_view, other_seen) = after(MARCH, 0, 0), after(OTHER_MARCH, 777, 1)
    assert view.treasury != other_view.treasury
    assert view.forces != other_view.forces
    assert seen == other_seen


def test_what_an_open_sheet_says_changes_no_byte(client):
    game = start(listed=True)
    run(game)
    write(game, "WEST", MARCH)
    before = {page: without_tokens(client.get(f"/games/{game.pk}/{page}").text) for page in PAGES}
    write(game, "WEST", OTHER_MARCH)
    for page, text in before.items():
        assert without_tokens(client.get(f"/games/{game.pk}/{page}").text) == text


@pytest.mark.parametrize("turns", [0, 4])
def test_a_visitor_goes_from_the_lobby_to_the_map_and_meets_no_dead_link(client, turns):
    game = start(listed=True, anonymous=True)
    run(game, turns)
    home = reverse("lobby:game", args=[game.pk])
    assert home in links_on(client, reverse("lobby:games"))

    links = set()
    for page in ("", "record/", *PAGES):
        found = links_on(client, home + page)
        assert {home + each for each in PAGES} <= set(found)
        links.update(link for link in found if link.startswith("/"))
    assert {link for link in links if client.get(link).status_code != 200} == set()
    assert not [link for link in links if "/players/" in link]


def test_secret_standings_are_not_offered(client):
    game = start(listed=True, secret_standings=True)
    links = links_on(client, reverse("kingdoms:watch", args=[game.pk]))
    assert reverse("kingdoms:standings", args=[game.pk]) not in links


def test_an_unlisted_game_needs_its_invitation_and_a_finished_one_has_its_time_lapse(client, game):
    watch = reverse("kingdoms:watch", args=[game.pk])
    assert client.get(watch).status_code in (302, 404)
    client.force_login(account("stranger"))
    assert client.get(watch).status_code == 404
    client.get(reverse("lobby:invitation", args=[game.invitation]))
    assert client.get(watch).status_code == 200

    end_game(game, 1, account("gm"))
    assert client.get(watch).url == reverse("archive:time_lapse", args=[game.pk])
