import re

from playwright.sync_api import expect

from kingdoms.reporting import page as report_page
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
    page.locator("#f-invasion-orders-5").wait_for()  # the table fetches its lines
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


def test_a_heavy_reports_battles_are_fetched_to_be_read_or_printed(page, sign_in, monkeypatch):
    monkeypatch.setattr(report_page, "HEAVIEST_PARTS", 0)
    game = about_to_invade()
    write(game, "WEST", "Invasion of 5: Armies IA-1; Battle Open Field")
    write(game, "EAST", "Open Field in 5")
    run(game)
    sign_in(page, player(game, "WEST"))
    stories = page.locator(".battle-story")

    page.goto(f"/games/{game.pk}/report/")
    expect(stories).to_have_count(0)
    printed = "dispatchEvent(new Event('beforeprint')), document.querySelector('#war').innerText"
    assert "The end." in page.evaluate(printed)

    page.reload()
    page.evaluate("location.hash = 'battle-5'")
    page.locator(".battle-fold > summary").first.click()
    expect(stories.first).to_be_visible()
    expect(page.locator("[data-rest]")).to_have_count(0)
    expect(page.locator("#war #state")).to_have_count(0)
