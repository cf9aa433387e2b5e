"""The question that is put when two tabs change one thing, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.games import start
from tests.support.sheet_page import command, find, line, open_battle, orders, press, target
from tests.support.sheets import come_to_battle, saved

OXLEA, SALTMARKET = "IA-1 Move to Province 4", "IA-1 Move to Province 3"


def yours(page):
    return page.locator("[data-clashes] dd", has_text="Your change")


def raising(page, field):
    return page.locator(f"[data-section=declarations] [name={field}]").first


def move_to_oxlea(page):
    find(line(page, "Imperial army 1"), "Oxlea", "Move to province")
    saved(page)


@pytest.mark.parametrize(
    ("choice", "added"),
    [("Keep both", ["2 Troops type 2 Raised"]), ("Keep what is saved", [])],
    ids=["both", "theirs"],
)
@pytest.mark.parametrize("queued", [False, True], ids=["while-asked", "queued"])
def test_later_edits_share_the_fate_of_their_declaration(sit, offline, queued, choice, added):
    game = start()
    first, stale = sit(game), sit(game)
    raising(first, "troop_type").select_option("1")
    saved(first)
    stale.context.set_offline(queued)
    raising(stale, "troop_type").select_option("2")
    stale.locator("#trouble").wait_for()
    command(stale, "Corin", "Adventure")
    raising(stale, "count").select_option("2")
    stale.context.set_offline(False)
    expect(yours(stale)).to_contain_text("count: 2", timeout=20_000)
    press(stale, choice)
    offline(stale, False)
    assert orders(game) == [*added, "WEST-3 Adventure"]
    expect(raising(stale, "troop_type")).to_have_value("1")
    expect(raising(stale, "count")).to_have_value("")


def test_a_line_that_was_given_up_takes_no_edit_until_it_is_redrawn(sit, offline):
    game = start()
    first, stale = sit(game), sit(game)
    raising(first, "troop_type").select_option("1")
    saved(first)
    raising(stale, "troop_type").select_option("2")
    yours(stale).wait_for()
    offline(stale, True)
    press(stale, "Keep both")
    stale.get_by_text("The server cannot be reached").wait_for()
    raising(stale, "count").focus()
    expect(raising(stale, "count")).not_to_be_focused()
    offline(stale, False)
    raising(stale, "count").focus()
    expect(raising(stale, "count")).to_be_focused()


@pytest.mark.parametrize(
    ("choice", "order", "shown"),
    [("Keep what is saved", OXLEA, "Oxlea (4)"), ("Use my change", SALTMARKET, "Saltmarket (3)")],
    ids=["theirs", "mine"],
)
@pytest.mark.parametrize("begun", ["", "Saltm"], ids=["blank", "begun"])
def test_typing_over_anothers_change_asks_and_one_click_answers(sit, begun, choice, order, shown):
    game = start()
    typist = sit(game)
    target(typist).press_sequentially(begun)
    saved(typist)
    move_to_oxlea(sit(game))
    typist.keyboard.type("Saltmark".removeprefix(begun))
    expect(yours(typist)).to_contain_text("Saltmarket (3)", timeout=20_000)
    assert orders(game) == [OXLEA]
    press(typist, choice)
    saved(typist)
    assert orders(game) == [order]
    expect(target(typist)).to_have_value(shown)


def test_leaving_a_field_does_not_write_it_over_anothers_change(sit):
    game = start()
    typist = sit(game)
    target(typist).press_sequentially("Saltm")
    saved(typist)
    move_to_oxlea(sit(game))
    typist.keyboard.press("Tab")
    expect(target(typist)).to_have_value("Oxlea (4)", timeout=20_000)
    assert orders(game) == [OXLEA]


def test_battle_lines_are_asked_about_once_as_they_stand_and_by_name(sit):
    game = start()
    come_to_battle(game)
    first, stale = sit(game), sit(game, viewport=PHONE)
    open_battle(first)
    open_battle(stale)
    press(first, "Commander’s proposal")
    first.locator(".ground .piece").first.wait_for()
    proposed = orders(game)
    for troop, named in ((3, "(Western Bowmen: 3)"), (4, "(Western Bowmen: 3, 4)")):
        stale.locator(f".reserve [data-troop='{troop}']").press("Enter")
        stale.keyboard.press("Enter")
        expect(yours(stale)).to_contain_text(named, timeout=20_000)
    assert_accessible(stale)
    press(stale, "Keep what is saved")
    saved(stale)
    assert orders(game) == proposed


def test_by_keyboard_the_question_is_one_tab_away_and_gives_the_focus_back(sit):
    game = start()
    first, stale = sit(game), sit(game)
    command(first, "Corin", "Adventure")
    saved(first)
    menu = stale.locator("#c-WEST-3-kind")
    menu.focus()
    menu.select_option("actively-rule")
    yours(stale).wait_for()
    stale.keyboard.press("Tab")
    expect(stale.get_by_role("button", name="Keep what is saved")).to_be_focused()
    stale.keyboard.press("Enter")
    saved(stale)
    expect(menu).to_have_value("adventure")
    expect(menu).to_be_focused()


def test_a_clashing_edit_that_was_undone_while_it_waited_asks_nothing(sit, offline):
    game = start()
    first, stale = sit(game), sit(game)
    command(first, "Corin", "Adventure")
    saved(first)
    offline(stale, True)
    command(stale, "Corin", "Actively rule")
    stale.locator("#undo").click()
    offline(stale, False)
    expect(stale.locator("#c-WEST-3-kind")).to_have_value("adventure")
    assert orders(game) == ["WEST-3 Adventure"]


def test_passing_through_the_saved_value_does_not_count_as_having_seen_it(sit, offline):
    game = start()
    first, stale = sit(game), sit(game)
    command(first, "Corin", "Adventure")
    saved(first)
    offline(stale, True)
    for title in ("Actively rule", "Adventure", "Join an army"):
        command(stale, "Corin", title)
    stale.context.set_offline(False)
    expect(yours(stale)).to_contain_text("Join an army", timeout=20_000)
    press(stale, "Keep what is saved")
    offline(stale, False)
    assert orders(game) == ["WEST-3 Adventure"]
