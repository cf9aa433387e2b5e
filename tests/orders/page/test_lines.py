"""A line is drawn again only if its signature changes, so that must cover all that it shows."""

import random

import pytest

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.review import legal
from kingdoms.models import Character
from orders.page.layout import Layout
from orders.writing import OpenSheet, write_orders
from tests.support.games import run, seat, start
from tests.support.page_cache import uncached
from tests.support.sheets import Tab, come_to_battle, prepare_invasion
from tests.support.written import read_orders


def drawing_of(sheet):
    layout = Layout(sheet)
    return layout.html | {"menu": layout.menu()}


@pytest.mark.parametrize("prepare", [prepare_invasion, come_to_battle])
def test_a_line_that_was_kept_is_as_it_would_be_drawn_afresh(game, prepare):
    prepare(game)
    sheet, dice = OpenSheet(seat(game, "WEST")), random.Random(1)
    by_kind = [list(legal(sheet.context(), kind)) for kind in order_kinds().values()]
    possible = [orders for orders in by_kind if orders]
    for count in (4, 1, 1) * 7:
        for orders in dice.sample(possible, count):
            write_orders(sheet.working, [dice.choice(orders)], label="it")
        kept = drawing_of(sheet)
        with uncached():
            assert kept == drawing_of(sheet)


@pytest.mark.parametrize("order", ["Privacy Option", "WEST-1 Negotiate Peace with EAST"])
def test_the_kept_menus_follow_an_order_that_opens_or_closes_others(game, order):
    run(game)
    sheet = OpenSheet(seat(game, "WEST"))
    before = drawing_of(sheet)
    write_orders(sheet.working, read_orders(order), label="it")
    kept = drawing_of(sheet)
    with uncached():
        assert kept == drawing_of(sheet)
    assert kept["menu"] != before["menu"]


def test_a_kept_line_serves_no_other_game_or_turn(game):
    other = start()
    assert f"/games/{game.pk}/" in Tab(game, "WEST").line("c-WEST-3")
    assert f"/games/{game.pk}/" not in Tab(other, "WEST").line("c-WEST-3")
    Character.objects.filter(game=game, code="WEST-3").update(name="Renamed")
    run(game)
    assert "Renamed" in Tab(game, "WEST").line("c-WEST-3")


def test_a_declaration_that_is_cleared_is_named(game):
    west = Tab(game, "WEST")
    west.write("d-one", kind="intent-to-invade", province="5")
    assert west.do("remove", line="d-one")["said"] == "“Intent to invade” is cleared."
