import gzip
from datetime import timedelta

from playwright.sync_api import expect

from engine.scenarios import HYBORIA
from games.seating import leave
from kingdoms.reporting.maps import shipped_land
from orders.sheets import load_sheet
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, run, seat, start, write
from turns.suggest import take_counsel

SIDES = [["AQUI", "ARGO", "OPHI"], ["CORI", "KOTH", "NEME"]]


def test_a_team_mates_draft_appears_on_the_map_and_can_be_read_and_hidden(
    transactional_db, new_page, sign_in
):
    game = start(("AQUI", "ARGO"), scenario=HYBORIA, sides=SIDES, interval=timedelta(minutes=10))
    assert shipped_land().address  # drawing the world is slow, so no request should wait for it
    page = new_page(viewport=PHONE)
    sign_in(page, player(game, "ARGO"))
    page.goto(f"/games/{game.pk}/map/")
    expect(page.locator(".atlas-sheet .team-border")).to_have_count(1)
    drafts = page.locator(".atlas-marks button[data-tone=team]")

    write(game, "AQUI", "IA-1 Move to Province 2", ready=False)
    expect(drafts).to_have_text(["AQUI"], timeout=20_000)
    drafts.press("Enter")
    hint = page.locator("#table-hint")
    expect(hint).to_contain_text("Draft of Aquilonia: IA-1 moves to")
    expect(hint.locator("[data-ways] button")).to_have_count(0)
    assert load_sheet(seat(game, "ARGO")).revision == 0

    page.get_by_label("Layers and key").click()
    assert_accessible(page)
    page.get_by_label("Team-mates’ drafts").uncheck()
    expect(drafts).to_have_count(0)

    page.goto(f"/games/{game.pk}/team/")
    write(game, "AQUI", "Intent to Invade 283", ready=False)
    expect(page.locator("#mate-AQUI li")).to_contain_text("283", timeout=20_000)
    assert_accessible(page)


def test_one_who_has_left_a_listed_game_is_told_that_the_teams_page_is_stale(
    transactional_db, page, sign_in, console_errors
):
    sides = [["WEST", "EAST"], ["HILL"]]
    game = start(sides[0], sides=sides, listed=True, interval=timedelta(minutes=10))
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/team/")

    leave(game, player(game, "WEST"))
    expect(page.get_by_text("no longer kept up to date").first).to_be_visible(timeout=20_000)
    assert all("404" in each for each in console_errors)
    console_errors.clear()


def test_a_teams_pages_stay_within_forty_kilobytes(db, client):
    game = start(SIDES[0], scenario=HYBORIA, sides=SIDES)
    run(game, 2)
    for kingdom in SIDES[0]:
        take_counsel(seat(game, kingdom), 3)
    client.force_login(player(game, "AQUI"))

    assert len(client.get(f"/games/{game.pk}/team/marks.json").json()) > 10
    for page in ("map/", "team/", "team/marks.json", "team/ARGO/report/"):
        assert len(gzip.compress(client.get(f"/games/{game.pk}/{page}").content)) < 40_000, page
