"""Edits that wait in the browser: whose they are, how they show, and that each is made once."""

from playwright.sync_api import expect

from tests.support.games import player, start, write
from tests.support.sheet_page import command, find, line, open_battle, orders, press, target
from tests.support.sheets import come_to_battle, saved

SAVE = "**/save/"


def test_edits_wait_for_their_owner_while_another_is_signed_in(sit, sign_in, console_errors):
    game = start()
    page = sit(game)
    sign_in(page, player(game, "EAST"))
    line(page, "Intent to invade").get_by_role("combobox").fill("Thornfield")
    page.get_by_text("no longer signed in as this kingdom’s ruler").wait_for()
    assert "EAST-1" not in page.content()

    other, address = page.context.new_page(), page.url
    page.close()
    other.goto(address)
    other.locator("#c-EAST-1-kind").select_option("adventure")
    saved(other)
    assert (orders(game), orders(game, "EAST")) == ([], ["EAST-1 Adventure"])

    sign_in(other, player(game, "WEST"))
    other.reload()
    other.get_by_text("Saved at").wait_for()
    assert orders(game) == ["Intent to Invade 5"]
    assert all("404" in error for error in console_errors)
    console_errors.clear()


def test_typing_that_was_saved_as_its_tab_closed_stays_undone(sit, console_errors):
    game = start()
    page = sit(game)
    page.route(SAVE, lambda route: (route.fetch(), route.abort()))
    target(page).press_sequentially("Saltm")
    page.get_by_text("The server cannot be reached").wait_for()
    again, address = page.context.new_page(), page.url
    page.unroute_all(behavior="wait")
    page.close()
    phone = sit(game)
    phone.locator("#undo").click()
    saved(phone)
    again.goto(address)
    again.get_by_text("Saved at").wait_for()
    assert orders(game) == []
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


def test_edits_that_a_second_tab_saved_and_undid_are_not_made_again(sit, console_errors):
    game = start()
    page = sit(game)
    page.route(SAVE, lambda route: route.abort())
    for who in ("Aldric", "Corin"):
        command(page, who, "Adventure")
    twin = page.context.new_page()
    twin.goto(page.url)
    twin.get_by_text("Saved at").wait_for()
    twin.locator("#undo").click()
    saved(twin)
    page.unroute(SAVE)
    page.evaluate("dispatchEvent(new Event('online'))")
    saved(page)
    assert orders(game) == ["WEST-1 Adventure"]
    expect(page.locator("#c-WEST-3-kind")).to_have_value("")
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


def test_offline_undo_and_redo_show_at_once_and_the_line_can_be_written_again(sit, offline):
    game = start()
    page = sit(game)
    corin, undo = page.locator("#c-WEST-3-kind"), page.locator("#undo")
    find(line(page, "Imperial army 1"), "Oxlea", "Move to province")
    saved(page)
    offline(page, True)
    command(page, "Corin", "Join an army")
    army = line(page, "Corin").get_by_label("Army", exact=True)
    army.select_option("IA-2")
    for control in (army, corin, target(page)):
        undo.press("Enter")
        expect(control).to_have_value("")
    page.locator("#redo").press("Enter")
    expect(target(page)).to_have_value("Oxlea (4)")
    command(page, "Corin", "Adventure")
    undo.press("Enter")
    command(page, "Corin", "Adventure")
    offline(page, False)
    assert orders(game) == ["IA-1 Move to Province 4", "WEST-3 Adventure"]


def test_offline_a_declaration_is_removed_and_brought_back(sit, offline):
    game = start()
    write(game, "WEST", "Intent to Raid 5", ready=False)
    page = sit(game)
    raid = line(page, "Intent to raid")
    offline(page, True)
    page.get_by_text("Add a declaration").click()
    press(page.locator("#menu"), "Name an army")
    page.locator("#undo").press("Enter")
    expect(line(page, "Name an army")).to_be_hidden()
    press(raid, "Remove")
    expect(raid).to_be_hidden()
    page.locator("#undo").press("Enter")
    raid.get_by_label("Province", exact=True).fill("7")
    offline(page, False)
    assert orders(game) == ["Intent to Raid 7"]
    expect(line(page, "Name an army")).to_be_hidden()


def test_a_lone_tab_does_not_clash_with_what_it_could_not_yet_show(sit, offline):
    game = start()
    write(game, "WEST", "WEST-3 Adventure\nWEST-1 Adventure", ready=False)
    page = sit(game)
    offline(page, True)
    press(page, "Clear the sheet")
    command(page, "Corin", "Actively rule")
    offline(page, False)
    assert orders(game) == ["WEST-3 Actively Rule"]


def test_unsaved_changes_to_a_battle_are_named_by_what_was_changed(sit, offline):
    game = start()
    come_to_battle(game)
    page = sit(game)
    offline(page, True)
    open_battle(page)
    page.locator(".reserve .spot").first.click()
    page.locator(".ground .spot").first.click()
    page.get_by_label("Withdraw after losses that are").select_option("Heavy")
    waiting = page.locator("[data-unsaved] li")
    expect(waiting).to_contain_text(["(5): battle lines", "losses that are: Heavy"], timeout=20_000)
    for _ in range(2):
        page.locator("#undo").press("Enter")
    expect(page.locator(".ground .piece")).to_have_count(0)
    offline(page, False)
    assert orders(game) == []


def test_ready_with_no_connection_does_not_call_a_saved_sheet_unsaved(sit, offline):
    page = sit(start())
    offline(page, True)
    press(page, "Ready")
    page.get_by_text("may not be handed in").wait_for()
    expect(page.locator("#saving")).to_have_text("Saved")
    offline(page, False)
