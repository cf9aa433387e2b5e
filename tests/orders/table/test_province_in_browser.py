from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.sheet_page import orders, press
from tests.support.sheets import saved, spare_the_courts


def test_a_player_plans_an_invasion_sends_a_chosen_spy_and_opens_an_offer(game, sit):
    spare_the_courts(game)
    page = sit(game, viewport=PHONE)
    page.goto(f"/games/{game.pk}/map/#province-5")
    page.locator("#act-invade summary").click()
    page.locator("[data-mark-kind]").first.wait_for()
    expect(page.locator(".atlas-card")).to_be_hidden()
    page.locator("#act-invade").get_by_label("PA-2").check()
    expect(page.locator("#act-invade summary")).to_contain_text("16 troops")
    assert_accessible(page)
    press(page, "Invade Thornfield next turn")
    expect(page.locator("#act-invade summary")).to_contain_text("Declared · IA-1, PA-2")

    spy = page.locator("#act-spy-on-garrison")
    spy.locator("select").select_option("kind=spy-on-garrison&character=WEST-2&province=5")
    expect(spy.locator("button")).to_contain_text("Leaves IA-1")
    spy.locator("button").click()
    expect(page.locator("#province-orders")).to_contain_text("Berrin")
    page.get_by_role("button", name="Remove: Intent to invade").click()
    saved(page)
    assert orders(game) == ["WEST-2 Spy 5 Military"]

    page.locator("#act-terms").click()
    expect(page.get_by_role("group", name="Offer to Eastmark", exact=True)).to_be_visible()
