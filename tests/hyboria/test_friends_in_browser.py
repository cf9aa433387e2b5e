"""From "shall we play?" to the last turn, on three phones, with no host and no admin.

Only the clock and the sweep are worked from here. All else is done on the site's pages.
"""

import re
from datetime import timedelta

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from games.models import Game, User
from kingdoms.reporting.maps import shipped_land
from tests.support.browser import PHONE, assert_accessible
from tests.support.sheet_page import press

PACE, AT_ONCE = timedelta(minutes=3), timedelta(seconds=1)
LAST_TURN = 5
SOON = 20_000  # milliseconds


@pytest.fixture
def paths_asked_for():
    """Of every request that reaches the server."""
    paths = set()

    def note(environ, **_):
        paths.add(environ["PATH_INFO"])

    request_started.connect(note)
    yield paths
    request_started.disconnect(note)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def shows(page, words):
    """Without a reload."""
    expect(page.get_by_role("main")).to_contain_text(words, timeout=SOON)


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    for box in page.locator("[type=password]").all():
        box.fill("the ice is coming")
    press(page, "Sign up")


def take_a_seat(page, team):
    page.locator("section.team").nth(team).get_by_role("button", name="Take").first.click()
    expect(page.locator("#your-seat")).to_contain_text("You will rule")


def join(page, name, link, team):
    page.goto(link)
    follow(page, "Sign up to join")
    sign_up(page, name)
    take_a_seat(page, team)


def invitation(page):
    return page.get_by_label("Invitation link").input_value()


def hand_in(*pages):
    """From the game's page, and back to it."""
    for page in pages:
        follow(page, "Sheet")
        with page.expect_navigation():
            press(page, "Ready")
        follow(page, "Game")


def open_turn():
    return Game.objects.get().turns.order_by("number").last().number


def test_three_friends_play_a_team_game_to_its_end(new_page, clock, monkeypatch, paths_asked_for):
    monkeypatch.setattr("turns.starting.SHORT_GAME", (LAST_TURN, LAST_TURN))
    assert shipped_land().address  # drawing the world is slow, so no request should wait for it
    ann, bob, cat = (new_page(viewport=PHONE) for _ in range(3))
    for page in (ann, bob, cat):
        page.on("dialog", lambda question: question.accept())

    # Ann opens a game and sends its link to Bob, who forwards it to Cat.
    ann.goto("/")
    ann.get_by_role("link", name="Open a game").first.click()
    ann.get_by_role("main").get_by_role("link", name=re.compile("Sign up", re.I)).click()
    sign_up(ann, "ann")
    ann.get_by_label("The game’s name").fill("Friday night")
    ann.get_by_label("Teams").select_option(label="2 teams")
    ann.locator("[name=interval]").select_option(label="3 minutes")
    press(ann, "Open the game")
    take_a_seat(ann, team=0)
    join(bob, "bob", invitation(ann), team=0)
    join(cat, "cat", invitation(bob), team=1)

    # The computer takes the fourth seat. The first turn runs as soon as all three are ready.
    shows(ann, "cat")
    follow(ann, "Start now")
    press(ann, "Start now")
    shows(ann, "Turn 1 is due")
    hand_in(ann, bob, cat)
    clock.go(AT_ONCE)
    assert open_turn() == 2

    # Cat vanishes. The others vote for a pause, which no deadline outlasts.
    cat.goto("about:blank")
    shows(bob, "Turn 2 is due")
    bob.locator("#votes").get_by_text("Pause the game").click()
    bob.locator("#minutes-pause").select_option(label="15 minutes")
    press(bob, "Propose to pause")
    press(ann, "Vote for")
    shows(bob, "Turn 2 is paused")
    assert_accessible(bob)
    clock.go(PACE, times=4)
    assert open_turn() == 2
    clock.go(PACE + AT_ONCE)

    # The pause has ended by itself. Three turns wait for Cat until their deadlines.
    for number in (2, 3, 4):
        shows(ann, f"Turn {number} is due")
        hand_in(ann, bob)
        clock.go(AT_ONCE)
        assert open_turn() == number
        clock.go(PACE)

    # The last does not.
    shows(ann, "On offer")
    hand_in(ann, bob)
    clock.go(AT_ONCE)
    game = Game.objects.get()
    for page in (ann, bob):
        shows(page, f"It ended on turn {LAST_TURN}")
    assert_accessible(ann)
    follow(ann, "Standings and every report")
    shows(ann, "bob")

    cat.goto("/notices/")
    shows(cat, "the caretaker played for you")
    shows(cat, "The game is over, with the ")

    assert not game.gms.exists()
    people = User.objects.order_by("pk").values_list("username", "is_staff", "is_superuser")
    assert list(people) == [(name, False, False) for name in ("ann", "bob", "cat")]
    assert f"/join/{game.invitation}/" in paths_asked_for
    assert not [path for path in paths_asked_for if "admin" in path]
