"""The court's table, the troops' lines, the folds, and the bar at the foot."""

from playwright.sync_api import expect

from engine.world.terms import Ability
from orders.page.layout import Layout
from orders.writing import OpenSheet
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import run, seat, start, write
from tests.support.sheet_page import command, line, open_battle, orders, press
from tests.support.sheets import come_to_battle, saved, spare_the_courts

LAPTOP = {"width": 1280, "height": 800}


def test_the_court_sorts_and_explains_itself_and_troops_are_divided(sit):
    game = start()
    spare_the_courts(game)
    write(game, "WEST", "5 Troops type 1 Raised")
    run(game)
    layout = Layout(OpenSheet(seat(game, "WEST")))
    court = list(layout.checker.context.characters.values())
    magic = {who.name: who.abilities.of(Ability.MAGIC) if who.abilities else -1 for who in court}
    page = sit(game, viewport=LAPTOP)
    names = page.locator(".character h3")
    by_rank = names.all_inner_texts()
    by_magic = sorted(by_rank, key=magic.get, reverse=True)
    assert by_magic != by_rank

    press(page, "Mag: sort by magic")
    command(page, "Corin", "Adventure")
    saved(page)
    expect(line(page, "Corin")).to_contain_text("% chance")
    assert names.all_inner_texts() == by_magic
    page.reload()
    expect(names).to_have_text(by_magic)
    press(page, "Mag: sort by magic")
    expect(names).to_have_text(by_rank)

    bars = (".sheet-body > .tabs", ".court-head", ".sheet-foot")
    room = LAPTOP["height"] - sum(page.locator(bar).bounding_box()["height"] for bar in bars)
    assert 16 * max(row.bounding_box()["height"] for row in page.locator(".character").all()) < room
    manual = line(page, "Corin").get_by_role("link", name="Manual")
    expect(manual).to_be_hidden()
    press(page, "Explain")
    expect(manual).to_be_visible()

    troops = line(page, layout.troop_types[0].name)
    troops.get_by_label("Send all 5 to").select_option("IA-1")
    troops.get_by_label("Send", exact=True).select_option("3")
    troops.get_by_label("Send the other 2 to").select_option("IA-2")
    saved(page)
    sent = ["1 Join IA-1", "2 Join IA-1", "3 Join IA-1", "4 Join IA-2", "5 Join IA-2"]
    assert orders(game) == [*sent, "WEST-3 Adventure"]
    page.locator("#undo").click()
    saved(page)
    expect(troops.get_by_label("Send the other 2 to")).to_have_value("")
    assert orders(game) == [*sent[:3], "WEST-3 Adventure"]
    assert_accessible(page)


def test_on_a_phone_a_battle_opens_by_link_or_for_print_and_nothing_covers_it(sit):
    game = start()
    come_to_battle(game)
    page = sit(game, viewport=PHONE, has_touch=True)
    reserve, foot = page.locator(".reserve"), page.locator(".sheet-foot")
    expect(page.locator(".line .who").first).to_be_in_viewport(ratio=1)
    for tab in page.locator(".sheet-body > .tabs > *").all():
        expect(tab).to_be_in_viewport(ratio=1)
    expect(reserve).to_be_hidden()

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(reserve).to_be_visible()
    expect(page.locator(".line.defence").first).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(reserve).to_be_hidden()

    page.locator("#summary").get_by_role("link", name="Battle in Thornfield").tap()
    expect(reserve).to_be_visible()
    quiet = foot.bounding_box()
    press(page, "Commander’s proposal")
    expect(page.locator("#said")).to_contain_text("drawn up", timeout=20_000)
    assert foot.bounding_box() == quiet
    assert page.locator("#said").bounding_box()["y"] >= quiet["y"]

    page.emulate_media(media="print")
    expect(page.locator(".field-of-battle .piece:visible")).to_have_count(12)  # each troop once


def test_a_trial_and_a_battle_in_the_report_beside_the_sheet_are_replayed(sit):
    game = start()
    come_to_battle(game)
    page = sit(game, viewport=LAPTOP, reduced_motion="reduce")
    open_battle(page)
    press(page, "Try it")
    press(page, "Watch a typical one")
    trial = page.get_by_role("dialog", name="A trial of your plan")
    expect(trial.locator(".counter.near").first).to_be_visible()
    press(trial, "Step forward")
    expect(trial.get_by_role("slider")).to_have_value("1")
    assert_accessible(page)
    press(trial, "Back to the plan")
    expect(page.get_by_role("button", name="Watch a typical one")).to_be_focused()
    assert orders(game) == []

    run(game)
    page.reload()
    press(page, "Open the report here")
    assert page.locator(".character").first.bounding_box()["height"] < 50  # still one row
    battle = page.locator("#beside .battle-fold").first
    page.locator("#beside details:has(.battle-fold) > summary").first.click()
    battle.locator("summary").first.click()
    expect(battle.locator(".counter.near").first).to_be_visible()
    press(battle, "Step forward")
    expect(battle.get_by_role("slider")).to_have_value("1")
