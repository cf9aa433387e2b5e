"""Opening a game on a phone, and passing on its invitation."""

from playwright.sync_api import expect

from games.models import Game
from tests.support.browser import assert_accessible
from tests.support.games import account

PHONE = {"viewport": {"width": 375, "height": 700}}
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"


def test_the_invitation_goes_to_the_share_sheet_where_there_is_one(new_page, sign_in):
    phone, desktop = new_page(**PHONE), new_page()
    phone.add_init_script(SHARE_SHEET)
    desktop.add_init_script("delete Navigator.prototype.share")
    for page in (phone, desktop):
        sign_in(page, account("ann"))
    phone.goto("/games/new/")
    phone.get_by_text("More options").click()
    assert_accessible(phone)
    phone.get_by_label("The game’s name").fill("Border War")
    phone.get_by_role("button", name="Open the game").click()
    phone.get_by_role("button", name="Share").click()
    assert_accessible(phone)

    game = Game.objects.get()
    assert phone.evaluate("shared.url").endswith(f"/join/{game.invitation}/")
    desktop.goto(f"/games/{game.pk}/")
    expect(desktop.get_by_role("button", name="Copy")).to_be_visible()
    expect(desktop.get_by_role("button", name="Share")).to_be_hidden()
