"""Two tabs, undo and redo, reloading and a lost connection, in Chromium."""

import pytest
from playwright.sync_api import expect

from hyboria.api.models import Token
from kingdoms.models import Guide
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import player, run, seat, start, write
from tests.support.sheet_page import (
    DESKTOP,
    command,
    find,
    line,
    open_battle,
    orders,
    press,
    target,
)
from tests.support.sheets import come_to_battle, saved, spare_the_courts
from turns.taking_back import take_back

LOSSES = "Withdraw after losses that are"


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_two_tabs_are_merged_and_a_true_clash_is_put_to_the_player(sit, viewport):
    game = start()
    come_to_battle(game)
    first, stale = sit(game), sit(game, viewport=viewport)
    open_battle(first)
    open_battle(stale)
    press(first, "Commander’s proposal")
    first.locator(".ground .piece").first.wait_for()
    (plan,) = orders(game)

    stale.get_by_label(LOSSES).select_option("Heavy")
    stale.get_by_text("also changed elsewhere").wait_for()
    assert orders(game) == [f"{plan}; Losses Heavy"]
    expect(stale.locator(".ground .piece").first).to_be_visible()

    first.get_by_label(LOSSES).select_option("Light")
    expect(first.locator("[data-clashes] span")).to_have_text(["Heavy", "Light"], timeout=20_000)
    press(first, "Use my change")
    saved(first)
    assert orders(game) == [f"{plan}; Losses Light"]

    stale.get_by_label(LOSSES).select_option("Total")
    expect(stale.locator("[data-clashes] span")).to_have_text(["Light", "Total"], timeout=20_000)
    expect(stale.locator("#saving")).to_have_text("Not saved")
    expect(stale.locator("#undo")).to_be_disabled()
    assert_accessible(stale)
    press(stale, "Keep what is saved")
    expect(stale.get_by_label(LOSSES)).to_have_value("Light", timeout=20_000)

    first.locator("#undo").click()
    expect(first.get_by_label(LOSSES)).to_have_value("Heavy", timeout=20_000)
    saved(first)
    assert orders(game) == [f"{plan}; Losses Heavy"]


def test_a_stale_tab_shows_the_newer_sheet_before_it_runs_the_turn(sit):
    game = start(("WEST",), solo=True, gms=[])
    first, stale = sit(game), sit(game)
    command(first, "Corin", "Adventure")
    saved(first)
    press(stale, "Run turn")
    stale.get_by_text("Look over Corin").wait_for()
    expect(stale.locator("#c-WEST-3-kind")).to_have_value("adventure")
    expect(stale.locator("#saving")).to_have_text("Saved")
    assert game.current_turn().number == 1
    press(stale, "Run turn")
    stale.wait_for_url("**/report/")
    assert orders(game, turn=1) == ["WEST-3 Adventure"]


def test_on_a_phone_the_buttons_say_what_they_do_and_a_double_click_is_one_step(sit):
    game = start()
    page = sit(game, viewport=PHONE)
    undo, redo = page.locator("#undo"), page.locator("#redo")
    press(page, "Suggest orders")
    expect(undo).to_have_text("Undo suggested orders", timeout=20_000)
    advised = orders(game)
    command(page, "Aldric", "Adventure")
    saved(page)
    changed = orders(game)
    expect(undo).to_have_text("Undo Aldric: Adventure")
    expect(undo.locator("span")).to_be_in_viewport(ratio=1)

    undo.dblclick(delay=100)
    expect(redo).to_have_text("Redo Aldric: Adventure", timeout=20_000)
    saved(page)
    assert orders(game) == advised != changed
    undo.click()
    expect(redo).to_have_text("Redo suggested orders", timeout=20_000)
    saved(page)
    assert orders(game) == []
    for _ in range(2):
        redo.click()
    expect(undo).to_have_text("Undo Aldric: Adventure", timeout=20_000)
    saved(page)
    assert orders(game) == changed
    assert_accessible(page)


def test_typing_is_saved_without_leaving_the_field_and_is_one_step(sit):
    game = start()
    page = sit(game)
    for letters in ("Sa", "ltm"):
        target(page).press_sequentially(letters)
        assert page.locator("#saving").inner_text() == "Saving…"
        saved(page)
    expect(target(page)).to_have_value("Saltm")
    assert orders(game) == ["IA-1 Move to Province 3"]
    page.reload()
    expect(target(page)).to_have_value("Saltmarket (3)")
    page.locator("#undo").click()
    expect(target(page)).to_have_value("", timeout=20_000)
    expect(page.locator("#undo")).to_be_disabled()


def test_undo_pressed_while_typing_takes_back_the_typing(sit):
    game = start()
    page = sit(game)
    command(page, "Corin", "Adventure")
    saved(page)
    target(page).press_sequentially("Oxlea")
    page.locator("#undo").click()
    expect(page.locator("#redo")).to_contain_text("Imperial army 1", timeout=20_000)
    saved(page)
    expect(target(page)).to_have_value("")
    assert orders(game) == ["WEST-3 Adventure"]


def test_text_survives_a_tab_that_is_closed_before_it_can_be_sent(sit, offline):
    game = start()
    come_to_battle(game)
    page = sit(game)
    command(page, "Delia", "Bless")
    saved(page)
    open_battle(page)
    page.get_by_text("Saved plans").click()
    page.get_by_label("Name for this plan").fill("The anv")
    offline(page, True)
    target(page, "Delia", "Province").press_sequentially("Nowhe")
    context, address = page.context, page.url
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    expect(target(page, "Delia", "Province")).to_have_value("Nowhe", timeout=20_000)
    expect(page.get_by_label("Name for this plan")).to_have_value("The anv")
    offline(page, False)


def test_offline_a_command_and_a_declaration_show_their_fields(sit, offline):
    game = start()
    page = sit(game)
    offline(page, True)
    command(page, "Delia", "Bless")
    target(page, "Delia", "Province").fill("Saltmarket")
    target(page, "Delia", "Province").blur()
    target(page, "Delia", "Province").fill("Barleyford")
    command(page, "Corin", "Join an army")
    line(page, "Corin").get_by_label("Army", exact=True).select_option("IA-2")
    page.get_by_text("Add a declaration").click()
    press(page.locator("#menu"), "Name an army")
    line(page, "Name an army").get_by_label("Army", exact=True).select_option("IA-1")
    line(page, "Name an army").get_by_label("Name", exact=True).fill("The Lions")
    expect(page.locator("#saving")).to_have_text("Not saved")
    offline(page, False)
    assert orders(game) == ['Name IA-1 "The Lions"', "WEST-3 Join IA-2", "WEST-4 Bless 2"]


def test_standing_stays_ticked_when_the_command_is_changed(sit):
    game = start()
    page = sit(game)
    command(page, "Delia", "Adventure")
    line(page, "Delia").get_by_label("Standing command").check()
    command(page, "Delia", "Bless")
    saved(page)
    find(line(page, "Delia"), "Barleyford")
    saved(page)
    page.reload()
    expect(line(page, "Delia").get_by_label("Standing command")).to_be_checked()
    assert orders(game) == ["WEST-4 Bless 2"]


def test_keys_pressed_on_a_menu_are_one_step_and_a_double_click_removes_one_line(sit):
    game = start()
    write(game, "WEST", "Intent to Raid 5\nIntent to Raid 7", ready=False)
    page = sit(game)
    page.locator("#c-WEST-4-kind").focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    saved(page)
    page.locator("#undo").press("Enter")
    expect(page.locator("#c-WEST-4-kind")).to_have_value("", timeout=20_000)
    line(page, "Intent to raid").get_by_role("button", name="Remove").dblclick(delay=300)
    saved(page)
    assert orders(game) == ["Intent to Raid 7"]


def test_the_guide_forgets_an_invasion_as_soon_as_it_is_undone(sit):
    game = start(("WEST",), solo=True, gms=[])
    Guide.objects.create(seat=seat(game, "WEST"))
    page = sit(game)
    find(line(page, "Intent to invade"), "Thornfield")
    expect(page.locator("#guide")).to_contain_text("to invade Thornfield", timeout=20_000)
    page.locator("#undo").click()
    expect(page.locator("#guide")).to_contain_text("No invasion is declared", timeout=20_000)
    press(page, "Hide the guide")
    page.get_by_text("The guide is put away").wait_for()


def test_the_guide_follows_undo_and_redo_on_a_turn_that_was_taken_back(sit):
    game = start(("WEST",), solo=True, gms=[])
    Guide.objects.create(seat=seat(game, "WEST"))
    spare_the_courts(game)
    page = sit(game)
    guide = page.locator("#guide")
    find(line(page, "Intent to invade"), "Thornfield")
    saved(page)
    run(game)
    page.reload()
    expect(guide).to_contain_text("tick the armies that march")
    take_back(game, 2, None)
    page.reload()
    expect(guide).to_contain_text("to invade Thornfield")
    page.locator("#undo").click()
    expect(guide).to_contain_text("No invasion is declared", timeout=20_000)
    page.locator("#redo").click()
    expect(guide).to_contain_text("to invade Thornfield", timeout=20_000)


def test_a_sheet_put_by_the_api_is_undone_and_then_the_edit_before_it(sit):
    game = start()
    page = sit(game)
    command(page, "Corin", "Adventure")
    saved(page)
    bearer = {"Authorization": f"Bearer {Token.issue(player(game, 'WEST'), 'bot')}"}
    body = {"turn": 1, "revision": 1, "text": "WEST-3 Actively Rule\nIntent to Raid 7"}
    assert page.request.put(f"/api/v1/games/{game.pk}/sheet/", data=body, headers=bearer).ok
    page.reload()
    press(page, "Undo the orders sent by the API")
    saved(page)
    expect(page.locator("#c-WEST-3-kind")).to_have_value("adventure")
    assert orders(game) == ["WEST-3 Adventure"]
    press(page, "Undo Corin: Adventure")
    saved(page)
    assert orders(game) == []


def test_undoing_an_edit_that_changed_nothing_says_so(sit):
    game = start()
    write(game, "WEST", "IA-1 Move to Province 3", ready=False)
    page = sit(game)
    target(page).press("End")
    target(page).press("Space")
    page.locator("#undo").click()
    saved(page)
    expect(page.locator("#said")).to_contain_text("That changed nothing")
    expect(page.locator("#trouble")).to_be_hidden()
    assert orders(game) == ["IA-1 Move to Province 3"]


def test_standing_stays_ticked_through_a_blank_line(sit):
    game = start()
    page = sit(game)
    tick = line(page, "Delia").get_by_label("Standing command")
    command(page, "Delia", "Adventure")
    saved(page)
    tick.check()
    page.locator("#c-WEST-4-kind").select_option("")
    saved(page)
    command(page, "Delia", "Bless")
    find(line(page, "Delia"), "Barleyford")
    saved(page)
    page.reload()
    expect(tick).to_be_checked()
    expect(line(page, "Delia")).not_to_contain_text("not in force")
