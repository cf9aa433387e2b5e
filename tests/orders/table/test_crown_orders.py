"""The orders of a contest for the crown, on the sheet and on the map."""

from msgspec.structs import replace
from playwright.sync_api import expect

from engine.world.ranks import Rank
from engine.world.state.renown import Renown
from orders.page.layout import Layout
from orders.table.marks import marks_of
from orders.table.province import ProvincePanel
from orders.writing import OpenSheet
from tests.support.browser import PHONE, assert_accessible
from tests.support.crown_games import next_turn
from tests.support.games import run, seat, write
from tests.support.sheet_page import orders
from tests.support.sheets import Tab, saved, words
from turns.suggest import take_counsel


def layout(game, kingdom="WEST"):
    return Layout(OpenSheet(seat(game, kingdom)))


def acts(game, province, kingdom="WEST"):
    return {act.kind.kind() for act in ProvincePanel(layout(game, kingdom), province).finder.acts}


def test_each_act_is_where_a_player_would_look_for_it(crown_game):
    assert {"donate", "pay-mages"} <= acts(crown_game, 1)
    assert "donate" not in acts(crown_game, 2)
    assert {"call-vassal", "offer-bounty"} <= acts(crown_game, 6)
    assert "call-vassal" not in acts(crown_game, 12)
    assert "rebel" in acts(crown_game, 2, "EAST") - acts(crown_game, 12, "EAST")


def test_the_panel_says_that_a_stormed_main_castle_makes_a_vassal(crown_game):
    west = Tab(crown_game, "WEST")
    said = {p: words(west.client.get(west.url("orders:province", p)).text) for p in (6, 11, 12)}

    assert "Main castle (class 1) of Eastmark, your vassal" in said[6]
    assert [p for p in said if "will serve you" in said[p]] == [12]


def test_an_estimate_counts_the_defenders_rank_and_castle(crown_game):
    sheet = OpenSheet(seat(crown_game, "EAST"))
    view = sheet.view

    def defenders(**changes):
        sheet.view = replace(view, **changes)
        return [each.plan.defenders for each in ProvincePanel(Layout(sheet), 11).campaigns]

    invasion, raid = defenders()
    walled = defenders(castles=view.castles | {11: 6})
    ranked = defenders(renown=view.renown | {"HILL": Renown(rank=Rank.KING)})

    assert (walled[0] > invasion, walled[1]) == (True, raid)
    assert (ranked[0] > invasion, ranked[1] > raid) == (True, True)


def test_a_sum_is_typed_in_a_box_and_a_gift_is_repeated_until_it_is_removed(crown_game):
    west = Tab(crown_game, "WEST")
    assert "not a whole number" in west.write("d-new", kind="donate", amount="lots")
    west.write("d-new", kind="donate", amount="13")
    assert 'value="13" inputmode="numeric"' in west.line("d-new")
    run(crown_game)

    (key,) = [key for key, line in layout(crown_game).lines.items() if line.tag == "donate"]
    assert str(layout(crown_game).lines[key].entry.order) == "Donate 13"
    west.reload().do("remove", line=key)
    run(crown_game)
    assert not layout(crown_game).sheet.working.orders


def test_the_council_raises_a_gift_that_is_only_repeated_and_not_one_that_is_typed(crown_game):
    with next_turn(crown_game, WEST="Donate 2") as world:
        world.kingdoms["WEST"].treasury = 5000
        for code in ("EAST", "SOUT", "HILL"):
            world.devotions[code].faith = 20

    def gifts_after_advice():
        take_counsel(seat(crown_game, "WEST"), crown_game.current_turn().number)
        return [each.amount for each in layout(crown_game).sheet.working.yearly]

    (raised,) = gifts_after_advice()
    assert raised > 2
    write(crown_game, "WEST", "Donate 2")
    assert gifts_after_advice() == [2]


def test_a_raids_own_line_chooses_between_gold_and_slaves(crown_game):
    with next_turn(crown_game, EAST="Intent to Raid 14"):
        pass
    east, raid = Tab(crown_game, "EAST"), {"line": "f-raid-orders-1", "army": "PA-8"}

    east.write(**raid, booty="slaves")
    assert "Take Slaves in 14" in east.orders
    assert '<option value="slaves" selected>' in east.line("f-raid-orders-1")
    assert ("mischief", 14) in {(m.kind, m.province) for m in marks_of(layout(crown_game, "EAST"))}
    assert "take-slaves" not in [line.tag for line in layout(crown_game, "EAST").lines.values()]
    east.do("remove", line="f-raid-orders-1")
    assert "Take Slaves in 14" not in east.orders
    east.write(**raid, booty="slaves")
    east.write(**raid, booty="gold")
    assert "Take Slaves in 14" not in east.orders
    east.write(**raid, booty="slaves")
    east.write(line="f-raid-orders-1", booty="slaves", cancel="on")
    assert "Take Slaves in 14" not in east.orders


def test_submitting_from_the_map_needs_a_yes(crown_game):
    west, order = Tab(crown_game, "WEST"), {"kind": "submit", "kingdom": "HILL"}
    assert west.send(do="give-here", **order).status_code == 400
    west.do("give-here", **order, sure="yes")
    assert west.orders == ["Submit to HILL"]


def test_a_vassal_sees_its_land_striped_and_rebels_from_the_map(crown_game, sit):
    page = sit(crown_game, "EAST", viewport=PHONE)
    page.goto(f"/games/{crown_game.pk}/map/#province-1")
    expect(page.locator(".dominion[data-overlord=WEST] .stripe")).to_have_count(1)
    expect(page.locator(".province-panel header")).to_contain_text("your overlord")

    page.locator("#act-rebel summary").click()
    assert_accessible(page)
    page.locator("#act-rebel").get_by_label("Troops").fill("37")
    page.keyboard.press("Enter")

    expect(page.locator("#province-orders")).to_contain_text("37")
    saved(page)
    assert orders(crown_game, "EAST") == ["Rebel against 37 Troops"]


def test_a_repeated_gift_that_is_mistyped_brings_no_second_prompt(crown_game):
    with next_turn(crown_game, WEST="Donate 13"):
        pass

    def gifts():
        return [key for key, line in layout(crown_game).lines.items() if line.tag == "donate"]

    west, (key,) = Tab(crown_game, "WEST"), gifts()
    for amount in ("13x", ""):
        west.write(key, kind="donate", amount=amount)
        assert gifts() == [key]
    west.do("remove", line=key)
    assert [layout(crown_game).lines[each].is_written for each in gifts()] == [False]
