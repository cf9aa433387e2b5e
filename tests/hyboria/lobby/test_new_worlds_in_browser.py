"""A new world, from the form to the first turn's report."""

from datetime import timedelta

from playwright.sync_api import expect

from games.models import Game
from kingdoms.storage import scenario_of
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import account
from tests.support.sheet_page import press

SOON = 30_000  # milliseconds


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def shows_the_world(page):
    """The game's own, once, in a working atlas that fits the screen."""
    scenario = scenario_of(Game.objects.get())
    expect(page.get_by_role("img", name=f"Map of {scenario.name}")).to_be_visible(timeout=SOON)
    expect(page.locator(".atlas")).to_have_count(1)
    expect(page.locator(".atlas.live .atlas-labels")).not_to_be_empty(timeout=SOON)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return scenario


def test_friends_open_a_game_on_a_new_world_draw_it_again_and_play_a_turn(new_page, sign_in, clock):
    ann, bob = new_page(), new_page(viewport=PHONE)
    sign_in(ann, account("ann"))
    sign_in(bob, account("bob"))
    ann.goto("/games/new/")
    ann.get_by_label("The game’s name").fill("Friday night")
    ann.get_by_label("A new world", exact=True).check()
    ann.locator("[name=players]").fill("3")
    press(ann, "Open the game")
    first = shows_the_world(ann)

    # Bob reads about a kingdom, takes one, and plays with the map's layers.
    bob.goto(ann.get_by_label("Invitation link").input_value())
    bob.locator(".thrones a").first.click()
    expect(bob.get_by_role("heading", name="The troops")).to_be_visible()
    follow(bob, "Back to the game")
    bob.get_by_role("button", name="Take").first.click()
    expect(bob.locator("#your-seat")).to_contain_text("You will rule")
    shows_the_world(bob)
    bob.locator(".atlas-controls input[type=checkbox]").first.click()

    # His page follows the new drawing without a reload.
    press(ann, "Draw again")
    expect(ann.get_by_role("main")).to_contain_text("The world is drawn again.", timeout=SOON)
    assert shows_the_world(ann) != first
    game = Game.objects.get()
    his = game.seats.held().get().kingdom_name
    expect(bob.locator("#your-seat")).to_contain_text(f"You will rule {his}", timeout=SOON)
    expect(bob.get_by_role("main")).to_contain_text(game.world_seed, timeout=SOON)
    shows_the_world(bob)
    assert_accessible(bob)

    ann.get_by_role("button", name="Take").first.click()
    follow(ann, "Start now")
    press(ann, "Start now")
    expect(bob.get_by_role("main")).to_contain_text("Turn 1 is due", timeout=SOON)
    for page in (ann, bob):
        follow(page, "Sheet")
        with page.expect_navigation():
            press(page, "Ready")
    clock.go(timedelta(seconds=1))
    assert game.current_turn().number == 2
    bob.goto(f"/games/{game.pk}/report/1/")
    expect(bob.get_by_role("main")).to_contain_text(his.removeprefix("the "))


def test_a_guest_draws_a_world_twice_goes_back_to_the_first_and_plays(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    follow(page, "a new world")
    page.locator("[name=players]").fill("2")
    press(page, "Draw a world")
    expect(page.locator(".atlas.live")).to_be_visible(timeout=SOON)
    first = page.url
    page.get_by_label("Players").fill("3")
    press(page, "Draw again")
    expect(page.locator(".exhibit")).to_have_count(3, timeout=SOON)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.go_back()
    page.get_by_label("Your kingdom").select_option(index=1)
    chosen = page.get_by_label("Your kingdom").input_value()
    press(page, "Play now")
    page.wait_for_url("**/report/")
    game = Game.objects.get()
    assert first.endswith(f"/2/{game.world_seed}/") and game.seats.held().get().kingdom == chosen
