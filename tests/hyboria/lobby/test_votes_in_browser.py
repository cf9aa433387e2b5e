from datetime import timedelta

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, start

SOON = 20_000  # milliseconds


def test_a_vote_reaches_open_pages_and_disturbs_nothing_typed(new_page, sign_in, transactional_db):
    game = start(("WEST", "EAST", "HILL"), interval=timedelta(minutes=5))
    west, east = new_page(), new_page(viewport=PHONE, color_scheme="dark")
    for page, kingdom, path in ((west, "WEST", ""), (east, "EAST", "report/")):
        sign_in(page, player(game, kingdom))
        page.goto(f"/games/{game.pk}/{path}")

    west.get_by_text("End the game as it stands").click()
    west.get_by_role("button", name="Propose to end").click()
    west.get_by_text("Pause the game").click()
    west.locator("#reason-pause").fill("Half a thou")
    east.get_by_role("link", name="To end the game as it stands").click()
    assert_accessible(east)
    east.get_by_role("button", name="Vote for").click()

    expect(west.locator("#votes")).to_contain_text("2 of the 3 needed", timeout=SOON)
    expect(west.locator("#reason-pause")).to_have_value("Half a thou")
    expect(west.locator("#reason-pause")).to_be_focused()
    assert_accessible(west)
