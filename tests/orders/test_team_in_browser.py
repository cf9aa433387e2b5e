"""A team-mate's evening: a request on the sheet, one on the map, and a letter to the team."""

import pytest
from django.urls import reverse

from games.models import Game
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, run, start

SIDES = [["WEST", "EAST", "SOUT"], ["HILL"]]
SCREENS = {"desk": {}, "phone": {"viewport": PHONE, "color_scheme": "dark"}}


@pytest.fixture(params=SCREENS)
def screen(request):
    return SCREENS[request.param]


@pytest.fixture
def look(tmp_path):
    def check(page, name):
        page.screenshot(path=tmp_path / f"{name}.png")
        assert_accessible(page)

    return check


def test_requests_are_made_by_one_press_and_answered(new_page, sign_in, look, screen):
    game, page = start(("WEST", "HILL"), teams=2, sides=SIDES), new_page(**screen)
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/sheet/")
    page.locator("#d-ally-EAST-request").select_option(label="A gift")
    page.locator("#d-ally-EAST-ask").click()
    page.get_by_role("heading", name="Request to Eastmark").wait_for()
    look(page, "sheet")

    page.goto(f"{reverse('orders:table', args=[game.pk])}#province-11")
    page.get_by_role("button", name="Ask Eastmark to attack").click()
    page.locator("#act-offer-east-war.given").wait_for()
    look(page, "map")

    run(game)
    page.goto(f"/games/{game.pk}/sheet/")
    assert "Promises with Eastmark" in page.locator("main").inner_text()


def test_a_letter_to_a_group_appears_and_is_answered(new_page, sign_in, look, screen):
    game = start(("WEST", "EAST", "SOUT", "HILL"), contact=Game.Contact.OPEN, teams=2, sides=SIDES)
    west, east = new_page(**screen), new_page(**screen)
    sign_in(west, player(game, "WEST")), sign_in(east, player(game, "EAST"))
    east.goto(f"/games/{game.pk}/letters/")
    east.locator("#threads").get_by_role("link", name="Your team").click()
    east.get_by_label("Your letter").fill("I will take")

    west.goto(f"/games/{game.pk}/letters/")
    look(west, "index")
    west.get_by_role("link", name="Choose kingdoms").click()
    for code in ("EAST", "SOUT"):
        west.locator(f"input[value={code}]").check()
    look(west, "choose")
    west.get_by_role("button", name="Write to them").click()
    west.get_by_label("Your letter").fill("Who takes the pass?")
    west.get_by_role("button", name="Send to all").click()
    west.get_by_text("Your letter is sent").wait_for()

    east.get_by_text("Who takes the pass?").wait_for()
    assert east.get_by_label("Your letter").input_value() == "I will take"
    east.get_by_role("button", name="Send to all").click()
    east.get_by_text("Your letter is sent").wait_for()
    look(east, "thread")
