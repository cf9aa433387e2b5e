"""Unassigned troops are sent by type and number, and stay numbered orders underneath."""

import pytest

from engine.world.state.army import Troop
from kingdoms.storage import tuning_of
from kingdoms.storage.world import load_world, save_world
from orders.page.layout import Layout
from orders.writing import OpenSheet
from tests.support.games import run, seat, write
from tests.support.sheets import Tab, words


@pytest.fixture
def west(game):
    """Troops 1 to 4 are of one type, and 5 and 6 of another."""
    write(game, "WEST", "4 Troops type 2 Raised\n2 Troops type 1 Raised")
    run(game)
    return Tab(game, "WEST")


@pytest.fixture
def four(west):
    return Layout(OpenSheet(west.seat)).troop_types[0]


def send(tab, line, *shares):
    armies, counts = zip(*shares, strict=True)
    return tab.do("write", line=line.key, army=armies, count=counts)


def test_a_type_has_one_line_which_offers_the_armies_that_can_take_it(west, four):
    assert west.html.count('class="line troops"') == 2
    assert f"4 {four.name}" in words(west.line(four.key))
    offered = west.offered(f"{four.key}-army-1")
    assert "IA-1" in offered
    assert "IN-1" not in offered


def test_troops_are_divided_with_the_fewest_changes_and_undone_a_step_at_a_time(west, four):
    send(west, four, ("IA-1", ""))
    assert west.orders == [f"{n} Join IA-1" for n in (1, 2, 3, 4)]
    answer = send(west, four, ("IA-1", "1"))
    assert "5 unassigned troops" in words(answer["panels"][0])
    send(west, four, ("IA-1", "1"), ("IA-2", ""))
    assert west.orders == ["1 Join IA-1", "2 Join IA-2", "3 Join IA-2", "4 Join IA-2"]
    assert west.buttons == [f"Undo {four.name}: 1 to IA-1, 3 to IA-2"]
    send(west, four, ("", "1"), ("IA-2", "3"))
    assert west.orders == ["2 Join IA-2", "3 Join IA-2", "4 Join IA-2"]
    west.do("undo")
    west.do("undo")
    assert west.orders == ["1 Join IA-1"]


def test_written_orders_show_as_numbers_and_keep_their_troops(game, west, four):
    write(game, "WEST", "2 Join IA-2\n4 Join IA-2")
    assert "Send the other 2 to" in words(west.line(four.key))
    send(west, four, ("IA-2", "2"), ("IA-1", ""))
    assert west.orders == ["1 Join IA-1", "2 Join IA-2", "3 Join IA-1", "4 Join IA-2"]
    receipt = words(west.client.get(west.url("orders:receipt", 2)).text)
    assert receipt.count(f"Troops: 2 {four.name}") == 2
    assert "2, 4 Join IA-2" in receipt


@pytest.mark.parametrize("shares", [[("IA-1", "3"), ("IA-2", "2")], [("IA-1", "-1")], [("x", "1")]])
def test_more_troops_than_there_are_or_nonsense_is_refused(west, four, shares):
    assert send(west, four, *shares)["unsaved"] == "refused"
    assert west.orders == []


def test_an_army_takes_only_as_many_as_it_has_room_for(game):
    stored = load_world(game)
    world = stored.copy()
    army = world.armies["WEST"]["IA-1"]
    missing = tuning_of(game).war.army_limit - len(army.troops)
    army.troops += [Troop(9000 + n, army.troops[0].type) for n in range(missing - 2)]
    save_world(game, world, stored=stored)
    write(game, "WEST", "5 Troops type 1 Raised")
    run(game)
    west, [line] = Tab(game, "WEST"), Layout(OpenSheet(seat(game, "WEST"))).troop_types
    send(west, line, ("IA-1", ""))
    assert west.orders == ["1 Join IA-1", "2 Join IA-1"]
    said = words(send(west, line, ("IA-1", "5"))["lines"][line.key])
    assert said.count("cannot go") == 1
    assert "3 cannot go. IA-1" in said


def test_several_types_are_sent_off_together(west):
    types = [line.key for line in Layout(OpenSheet(west.seat)).troop_types]
    west.do("many", line="many-troops", kind="assign-troop", army="IA-1", to=types)
    assert west.orders == [f"{n} Join IA-1" for n in range(1, 7)]


def test_two_tabs_that_send_to_different_armies_are_both_obeyed(game, west, four):
    other = Tab(game, "WEST")
    send(west, four, ("IA-1", "2"))
    send(other, four, ("IA-2", "1"))
    assert west.orders == ["1 Join IA-1", "2 Join IA-1", "3 Join IA-2"]
    west.do("undo")
    assert west.orders == ["3 Join IA-2"]


@pytest.mark.parametrize(("choice", "army"), [("mine", "IA-2"), ("theirs", "IA-1")])
def test_two_tabs_that_want_the_same_troops_are_asked_once(game, west, four, choice, army):
    other = Tab(game, "WEST")
    send(west, four, ("IA-1", ""))
    [clash] = send(other, four, ("IA-2", ""))["clashes"]
    assert (clash["about"], clash["theirs"], clash["mine"]) == (four.name, "4 to IA-1", "4 to IA-2")
    other.choose(choice)
    assert west.orders == [f"{n} Join {army}" for n in (1, 2, 3, 4)]
