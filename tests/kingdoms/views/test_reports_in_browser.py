import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, run, start, write


def about_to_invade():
    game = start()
    run(game)
    write(game, "WEST", "Intent to Invade 5")
    run(game)
    return game


def test_a_report_is_read_by_its_headlines_and_leads_to_the_war_table(new_page, sign_in):
    game, page = about_to_invade(), new_page(viewport=PHONE, has_touch=True)
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/report/")
    opened = page.locator(".fold[open]")
    expect(opened).to_have_count(0)

    page.get_by_role("link", name=re.compile("^Treasury")).tap()
    expect(opened).to_have_id("state")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".fold:not([open])")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(opened).to_have_id("state")

    page.get_by_role("button", name="Open all").tap()
    expect(page.locator(".fold:not([open])")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(page)
    page.get_by_role("button", name="Fold all").tap()
    expect(opened).to_have_count(0)

    page.get_by_role("link", name="Order the invasion").tap()
    expect(page.locator("#f-invasion-orders-5")).to_be_in_viewport()


def test_the_report_beside_the_sheet_unfolds_and_leads_to_the_sheets_lines(page, sign_in):
    game = about_to_invade()
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/sheet/")
    page.locator("[data-beside]:visible").first.click()

    page.get_by_role("link", name=re.compile("^Treasury")).click()
    expect(page.locator(".fold[open]")).to_have_id("state")
    page.get_by_role("link", name="Order the invasion").click()
    expect(page.locator("#f-invasion-orders-5")).to_be_in_viewport()
    assert len(page.context.pages) == 1
