from datetime import timedelta

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.games import account, run, start
from turns.taking_back import take_back

PATIENCE = 20_000  # milliseconds


def test_an_onlooker_slides_through_past_turns_and_new_ones_arrive(page):
    game = start((), listed=True, interval=timedelta(minutes=10))
    run(game, 2)
    page.goto("/games/")
    page.get_by_role("link", name="The Marches").click()
    page.get_by_role("link", name="Watch the game").click()
    shown, slider = page.locator("[data-number]"), page.get_by_role("slider")
    expect(shown).to_have_text("Turn 2")
    assert_accessible(page)

    run(game)
    expect(shown).to_have_text("Turn 3", timeout=PATIENCE)
    expect(page.locator("#latest-news h2")).to_have_text("The news of turn 3")
    expect(page.locator(".lapse-realms li.listed .num").first).not_to_be_empty()

    slider.fill("1")
    run(game)
    expect(slider).to_have_attribute("max", "4", timeout=PATIENCE)
    expect(shown).to_have_text("Turn 1")

    with page.expect_response("**/labels/4.json"):
        slider.fill("4")
    take_back(game, 5, account("gm"))
    expect(shown).to_have_text("Turn 3", timeout=PATIENCE)

    slider.fill("1")
    page.get_by_role("link", name="Read it in the chronicle").click()
    expect(page.locator("#turn-1")).to_be_visible()
