"""A line is drawn again only if its signature changes, so that must cover all that it shows."""

import random

import pytest

from kingdoms.models import Character
from orders.page.layout import Layout
from orders.rules.catalogue import order_kinds
from orders.rules.sheet.review import legal
from orders.writing import OpenSheet, write_orders
from tests.support.drawings import afresh
from tests.support.games import run, seat, start
from tests.support.sheets import Tab, come_to_battle, prepare_invasion


def drawing_of(sheet):
    layout = Layout(sheet)
    return {key: line.html() for key, line in layout.lines.items()} | {"menu": layout.menu()}


@pytest.mark.parametrize("prepare", [prepare_invasion, come_to_battle])
def test_a_line_that_was_kept_is_as_it_would_be_drawn_afresh(game, prepare):
    prepare(game)
    sheet, dice = OpenSheet(seat(game, "WEST")), random.Random(1)
    by_kind = [list(legal(sheet.desk(), kind)) for kind in order_kinds().values()]
    possible = [orders for orders in by_kind if orders]
    for _ in range(10):
        for orders in dice.sample(possible, 4):
            order = dice.choice(orders)
            write_orders(sheet.paper, [order], label="it")
        kept = drawing_of(sheet)
        with afresh():
            assert kept == drawing_of(sheet)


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
