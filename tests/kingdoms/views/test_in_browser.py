from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, run, write

BROKEN_OR_CUT_OFF = """() => [...document.querySelectorAll(".stats dd, nav a")].filter(element => {
  const range = document.createRange();
  range.selectNodeContents(element.firstChild);
  return range.getClientRects().length > 1 || element.getBoundingClientRect().right > innerWidth;
}).map(element => element.textContent)"""


def test_a_stranger_is_playing_after_one_click(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    assert_accessible(page)
    page.get_by_label("Your kingdom").select_option("ZAMO")
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Zamora")
    expect(page.get_by_role("heading", name="Our history")).to_be_visible()


def test_a_player_sorts_a_table_finds_a_dossier_and_writes_in_it(new_page, sign_in, game):
    run(game)
    write(game, "WEST", "Intent to Invade 5")
    run(game)
    page = new_page(viewport=PHONE)
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/report/")
    assert_accessible(page)
    page.get_by_role("heading", name="The court", exact=True).click()
    court = page.get_by_role("table", name="Characters and their abilities")
    court.get_by_role("button", name="Intrigue").click()
    grades = court.locator("td[data-label=Intrigue][data-sort]")
    order = grades.evaluate_all("cells => cells.map(cell => cell.dataset.sort)")
    assert order == sorted(order, reverse=True)
    assert len(set(order)) > 1

    page.get_by_role("link", name="Dossiers").click()
    page.get_by_role("searchbox").fill("THÔRN")
    page.get_by_role("link", name="Thornfield").click()
    page.get_by_label("Your notes").fill("Weakly held")
    page.get_by_role("button", name="Save notes").click()
    expect(page.get_by_text("Your notes are saved.")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Show on the whole map").click()
    page.locator("#province").get_by_role("link", name="Dossier").click()
    expect(page.get_by_label("Your notes")).to_have_value("Weakly held")


def test_on_a_phone_no_figure_breaks_in_two_and_each_bar_of_links_is_one_row(
    new_page, sign_in, game
):
    page = new_page(viewport=PHONE)
    sign_in(page, player(game, "WEST"))
    page.goto("/kingdoms/STYG/")
    expect(page.locator(".stats")).to_contain_text("Excellent")
    assert page.evaluate(BROKEN_OR_CUT_OFF) == []

    page.goto(f"/games/{game.pk}/dossiers/")
    assert page.evaluate(BROKEN_OR_CUT_OFF) == []
    for name in ("Standings", "Letters"):
        expect(page.locator(".game-nav").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    for bar in (".site-nav", ".game-nav"):
        tops = page.locator(f"{bar} a:visible").evaluate_all("all => all.map(a => a.offsetTop)")
        assert max(tops) - min(tops) < 10
