import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.games import PASSWORD, account, run, start
from tests.support.sheet_page import DESKTOP, command, find, line, open_battle, orders, press
from tests.support.sheets import come_to_battle, saved, spare_the_courts


def test_two_people_fight_a_war_and_read_of_the_same_battle(sit, new_page, sign_in):
    game = start()
    spare_the_courts(game)
    west, east, gm = sit(game), sit(game, "EAST"), new_page()
    sign_in(gm, account("gm"))

    def end_turn(number):
        for page in (west, east):
            press(page, "Ready")
            expect(page.get_by_text("Your sheet is handed in")).to_be_visible(timeout=20_000)
        gm.goto(f"/admin/games/game/{game.pk}/change/")
        press(gm, "Run turn")
        gm.wait_for_load_state()
        if not gm.get_by_text(f"Turn {number} has been run.").count():
            press(gm, "Run turn")
        gm.get_by_text(f"Turn {number} has been run.").wait_for()
        for page in (west, east):
            page.goto(f"/games/{game.pk}/sheet/")

    find(line(west, "Intent to invade"), "Thornfield")
    find(line(east, "Imperial army 1"), "Thornfield", "Move to province")
    east.locator("#defence summary").click()
    line(east, "Defence of Thornfield (5)").get_by_label("Battle", exact=True).select_option(
        label="Set piece"
    )
    end_turn(1)

    invasion = line(west, "Invasion of Thornfield (5)")
    invasion.get_by_label("IA-1").check()
    invasion.get_by_label("Commander").select_option("WEST-2")
    invasion.get_by_label("Battle", exact=True).select_option(label="Set piece")
    end_turn(2)

    for page in (west, east):
        open_battle(page)
        press(page, "Commander’s proposal")
        page.locator(".ground .piece").first.wait_for()
    west.emulate_media(media="print")
    expect(west.locator(".ground .piece").first).to_be_visible()
    west.emulate_media(media="screen")
    front = west.locator(".ground tbody tr").first.locator(".spot")
    left, right = (spot.get_attribute("data-troop") for spot in (front.first, front.last))
    front.first.drag_to(front.last)
    saved(west)
    assert re.search(rf"Lines {right} [\d ]+ {left} /", orders(game)[0])
    end_turn(3)

    tolls = []
    for page in (west, east):
        page.goto(f"/games/{game.pk}/report/")
        page.get_by_role("button", name="Open all").click()
        battle = page.locator("section.battle")
        expect(page.locator("main")).to_contain_text("Thornfield")
        battle.locator("summary").first.click()
        rows = [
            row.locator("td").all_inner_texts()
            for row in battle.locator(".battle-losses tbody tr").all()
        ]
        tolls.append((battle.locator("h3").inner_text().lower(), rows))
    (west_says, west_rows), (east_says, east_rows) = tolls
    assert west_rows == [row[::-1] for row in east_rows]
    assert int(west_rows[0][0]) >= 12
    assert sorted(says.split()[0] for says in (west_says, east_says)) == ["defeat", "victory"]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_full_turn(sit, viewport):
    game = start(("WEST",), solo=True, gms=[])
    page = sit(game, viewport=viewport)
    command(page, "Delia", "Bless")
    line(page, "Delia").get_by_label("Province", exact=True).fill("Nowhere")
    page.keyboard.press("Enter")
    expect(line(page, "Delia")).to_contain_text("No province called “Nowhere”", timeout=20_000)
    find(line(page, "Delia"), "Barleyford")

    press(line(page, "Intent to invade"), "Pick on the map")
    page.locator(".barred path").first.wait_for(state="attached")
    page.get_by_label("Find a province by name or number").fill("Thornfield (5)")
    page.locator("#picker").wait_for(state="hidden")

    page.get_by_text("Add a declaration").click()
    press(page.locator("#menu"), "Name an army")
    line(page, "Name an army").get_by_label("Army", exact=True).select_option("IA-1")
    line(page, "Name an army").get_by_label("Name", exact=True).fill("The Lions")

    page.get_by_text("One command for many characters").click()
    command(page, "One command for many characters", "Actively rule")
    press(page, "all without orders")
    press(page, "Give the command")
    saved(page)
    assert_accessible(page)

    press(page, "Report" if viewport is PHONE else "Open the report here")
    page.locator("#beside").get_by_text("Godwin").first.wait_for()
    press(page, "Close the report")
    press(page, "Run turn")
    page.wait_for_url("**/report/")
    ruling = [f"WEST-{who} Actively Rule" for who in (1, 3, 5, 6, "ADJ", "CHA")]
    others = ["Intent to Invade 5", 'Name IA-1 "The Lions"', "WEST-4 Bless 2"]
    assert orders(game, turn=1) == sorted(ruling + others)
    page.goto(f"/games/{game.pk}/sheet/1/")
    assert_accessible(page)


def tab_to(page, selector):
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"The Tab key never reaches {selector}")


def test_a_turn_with_a_battle_by_keyboard_alone(sit):
    game = start()
    come_to_battle(game)
    page = sit(game)
    keys = page.keyboard
    tab_to(page, ".battle .fold > summary")
    keys.press("Enter")
    tab_to(page, ".reserve .spot")
    for key in ("Enter", "ArrowRight", "Enter"):  # troop 1 to the second place in the front line
        keys.press(key)
    saved(page)
    tab_to(page, "#c-WEST-4-kind")
    keys.type("Bless")
    page.locator("#c-WEST-4-province").wait_for()
    saved(page)
    keys.press("Tab")
    keys.type("salt")
    page.get_by_role("option", name="Saltmarket (3) Yours").wait_for()
    for key in ("ArrowDown", "Enter"):
        keys.press(key)
    tab_to(page, "#readiness")
    keys.press("Enter")
    page.get_by_text("Your sheet is handed in").wait_for()
    battle, blessing = orders(game)
    assert battle.startswith("Battle in 5: Lines - 1 -")
    assert blessing == "WEST-4 Bless 3"


def test_battle_lines_are_tapped_out_tried_and_kept_on_a_phone(sit):
    game = start()
    come_to_battle(game)
    page = sit(game, viewport=PHONE, has_touch=True)
    open_battle(page)
    for troop in (1, 2):
        page.locator(f".reserve [data-troop='{troop}']").tap()
        page.locator(".ground .spot").nth(troop - 1).tap()
    page.locator(".ground .spot").nth(1).tap()
    press(page, "Reserve")
    press(page, "Try it")
    page.get_by_text("You won").wait_for()
    assert orders(game)[0].startswith("Battle in 5: Lines 1 - -")
    page.get_by_text("Saved plans").click()
    page.get_by_label("Name for this plan").fill("Forlorn hope")
    press(page, "Save the plan")
    press(page, "Clear the field")
    expect(page.locator(".ground .piece")).to_have_count(0, timeout=20_000)
    press(page, "Draw up to it")
    expect(page.locator(".ground .piece")).to_have_count(1, timeout=20_000)
    assert_accessible(page)


def test_a_dropped_connection_or_an_expired_sign_in_loses_nothing(sit, console_errors):
    game = start()
    page = sit(game)
    page.context.set_offline(True)
    command(page, "Corin", "Adventure")
    page.locator("#trouble").get_by_text("Corin: Adventure").wait_for()
    page.context.set_offline(False)
    saved(page)
    assert orders(game) == ["WEST-3 Adventure"]
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()

    page.context.clear_cookies(name="sessionid")
    command(page, "Aldric", "Actively rule")
    page.get_by_role("link", name="Sign in again").click()
    page.locator("[name=login]").fill("west")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_text("Saved at").wait_for()
    assert orders(game) == ["WEST-1 Actively Rule", "WEST-3 Adventure"]
    expect(page.locator("#c-WEST-1-kind")).to_have_value("actively-rule")


def test_a_late_change_is_refused_and_stays_on_the_screen(sit):
    game = start()
    spare_the_courts(game)
    page = sit(game)
    run(game)
    command(page, "Fenna", "Adventure")
    page.get_by_text("Turn 1 has already been run").wait_for()
    expect(page.locator("#c-WEST-6-kind")).to_have_value("adventure")
    press(page, "Reload")
    page.get_by_text("for turn 1 were not saved before it closed").wait_for()
    command(page, "Aldric", "Adventure")
    saved(page)
    assert orders(game) == ["WEST-1 Adventure"]
