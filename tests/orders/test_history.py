"""Every change to a sheet can be undone and redone, newest first."""

import msgspec
import pytest

from engine.catalogue.orders import encode_orders
from games.order_codes import code_for
from hyboria.api.models import Token
from hyboria.mail.receiving import receive
from orders import history
from orders.models import Sheet
from orders.sheets import save_sheet
from orders.working_sheet import SheetEntry, UnfinishedOrder, WorkingSheet
from orders.writing import OpenSheet
from tests.support.games import run
from tests.support.mail import ORDERS, message
from tests.support.sheets import Tab, come_to_battle, spare_the_courts, undo_last, words
from tests.support.written import read_orders

BATTLE = "f-battle-orders-5"
BLESS = {"line": "c-WEST-4", "kind": "bless"}


@pytest.fixture
def west(game):
    spare_the_courts(game)
    return Tab(game, "WEST")


def working(tab):
    return OpenSheet(tab.seat).working


def standing(tab):
    return [str(order) for order in working(tab).standing.values()]


def is_ticked(tab):
    return 'name="standing" checked' in tab.line("c-WEST-4")


def put(tab, ending, text):
    body = {"turn": tab.turn, "revision": tab.revision, "text": text}
    bearer = {"Authorization": f"Bearer {Token.issue(tab.seat.player, ending)}"}
    address = f"/api/v1/games/{tab.game.pk}/{ending}/"
    response = tab.client.put(address, body, "application/json", headers=bearer)
    assert response.status_code == 200, response.text


def test_every_way_of_changing_a_sheet_is_one_step_back_and_one_forward(game, settings):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, ORDERS
    come_to_battle(game)
    west = Tab(game, "WEST")
    code = code_for(west.seat, game.current_turn())
    many = {"line": "many-characters", "kind": "adventure", "to": ["c-WEST-1", "c-WEST-3"]}

    def paste(text):
        form = {"text": text, "turn": 3, "revision": west.revision}
        west.client.post(west.url("orders:paste"), form | {"apply": ""})

    acts = [
        lambda: west.do("write", **BLESS),
        lambda: west.do("write", **BLESS, province="2"),
        lambda: west.do("write", **BLESS, province="2", standing="on"),
        lambda: west.do("propose", line=BATTLE, lines="1 2"),
        lambda: west.do("keep-plan", line=BATTLE, plan_name="Pair"),
        lambda: west.do("remove", line=BATTLE),
        lambda: west.do("use-plan", line=BATTLE, plan="Pair"),
        lambda: west.do("many", **many),
        lambda: west.client.post(west.url("turns:suggest"), {"turn": 3}),
        lambda: paste("WEST-3 Actively Rule"),
        lambda: put(west, "sheet", "WEST-1 Actively Rule\nIntent to Raid 7"),
        lambda: west.do("unstand", line="c-WEST-4"),
        lambda: put(west, "standing-commands", "WEST-3 Adventure"),
        lambda: receive(bytes(message(f"Authentication: {code}\n\nWEST-6 Adventure"))),
        lambda: west.do("forget-plan", line=BATTLE, plan="Pair"),
        lambda: west.do("clear"),
    ]
    states, labels = [working(west).contents], []
    for number, act in enumerate(acts):
        act()
        assert working(west).contents != states[-1], number
        states.append(working(west).contents)
        labels.append(west.reload().buttons[0].removeprefix("Undo "))

    for state, label in zip(states[-2::-1], labels[::-1], strict=True):
        assert west.do("undo")["said"] == f"Undone: {label}."
        assert working(west).contents == state
    assert west.do("undo")["message"] == "There is nothing to undo."
    for state, label in zip(states[1:], labels, strict=True):
        assert west.buttons[-1] == f"Redo {label}"
        west.do("redo")
        assert working(west).contents == state
    assert labels[:3] == ["Delia: Bless", "Delia: province", "Delia: standing command"]


def test_a_change_by_hand_is_undone_before_the_councils_orders(west):
    west.client.post(west.url("turns:suggest"), {"turn": 1})
    advised = west.reload().orders
    west.write("c-WEST-1", kind="adventure")
    assert west.orders != advised
    west.do("undo")
    assert west.orders == advised
    assert west.buttons[0] == "Undo suggested orders"


def test_a_new_change_ends_redoing_but_handing_in_does_not(west):
    west.write("c-WEST-1", kind="adventure")
    west.do("undo")
    west.do("ready")
    assert west.buttons == ["Redo Aldric: Adventure"]
    west.write("c-WEST-3", kind="adventure")
    assert west.buttons == ["Undo Corin: Adventure"]


def test_all_that_is_typed_in_one_field_is_one_step(west):
    west.do("write", **BLESS, province="1")
    for text in ("x", "Salt", "Barley"):
        west.do("write", **BLESS, province=text, step="typed", typing="yes")
    assert west.orders == ["WEST-4 Bless 2"]
    west.do("undo")
    assert west.orders == ["WEST-4 Bless 1"]
    for text in ("x", "1"):
        west.do("write", **BLESS, province=text, step="thoughtbetter")
    assert west.buttons == ["Undo Delia: Bless"]


def test_the_api_keeps_standing_commands_plans_and_the_lines_of_orders_that_stay(game):
    come_to_battle(game)
    west = Tab(game, "WEST")
    west.do("write", **BLESS, province="2", standing="on")
    west.write(BATTLE, lines="1 2")
    west.do("keep-plan", line=BATTLE, plan_name="Pair")
    west.write("d-mine", kind="intent-to-raid", province="7")
    put(west, "sheet", "Intent to Raid 7\nWEST-1 Adventure\nWEST-1 Actively Rule")
    assert west.orders == ["Intent to Raid 7", "WEST-1 Actively Rule", "WEST-1 Adventure"]
    assert "d-mine" in working(west).entries
    run(game)
    put(west.reload(), "sheet", "")
    assert standing(west) == ["WEST-4 Bless 2"]
    assert [plan.name for plan in working(west).formations] == ["Pair"]


def test_standing_stays_ticked_through_another_command_and_a_mistyped_target(west):
    west.write("c-WEST-4", kind="adventure", standing="on")
    for fields in ({}, {"province": "Nowhere"}):
        west.do("write", **BLESS, **fields, standing="on")
        assert is_ticked(west)
    west.do("write", **BLESS, province="2", standing="on")
    assert is_ticked(west)
    assert standing(west) == ["WEST-4 Bless 2"]
    west.do("write", **BLESS, province="2")
    assert standing(west) == []


def test_a_standing_command_that_waits_is_not_ended_by_writing_on_its_line(west):
    west.do("write", **BLESS, province="2", standing="on")
    west.write("c-WEST-4", kind="", standing="on")
    assert "“Bless” is not in force" in west.write("c-WEST-4", kind="adventure")
    assert not is_ticked(west)
    assert standing(west) == ["WEST-4 Bless 2"]
    west.write("c-WEST-4", kind="adventure", standing="on")
    assert standing(west) == ["WEST-4 Adventure"]


def test_a_blanked_line_keeps_its_tick_until_it_is_unticked(west):
    west.write("c-WEST-4", kind="adventure", standing="on")
    west.write("c-WEST-4", kind="", standing="on")
    assert is_ticked(west)
    west.write("c-WEST-4", kind="")
    assert (is_ticked(west), standing(west)) == (False, [])


def test_a_standing_command_that_cannot_be_obeyed_leaves_no_tick_for_a_stopgap(game, west):
    west.write("c-WEST-4", kind="bless", province="999", standing="on")
    run(game)
    assert (is_ticked(west), standing(west)) == (False, ["WEST-4 Bless 999"])


def test_one_command_for_many_stands_on_the_lines_that_are_ticked(west):
    west.do("write", **BLESS, province="2", standing="on")
    west.do("many", line="many-characters", kind="adventure", to=["c-WEST-3", "c-WEST-4"])
    assert (is_ticked(west), standing(west)) == (True, ["WEST-4 Adventure"])
    west.do("undo")
    assert west.orders == standing(west) == ["WEST-4 Bless 2"]


def test_standing_commands_are_no_step_on_a_new_sheet(game, west):
    west.do("write", **BLESS, province="2", standing="on")
    run(game)
    assert "Bless" in words(west.line("c-WEST-4"))
    assert west.buttons == []


def draft(text):
    return SheetEntry(draft=UnfinishedOrder("name-army", {"name": [text]}))


def test_the_history_keeps_the_newest_steps_within_its_bounds():
    short, long = WorkingSheet(), WorkingSheet()
    for number in range(history.MOST_STEPS + 50):
        short.rewrite(f"step {number}", {"d-a": draft(str(number))})
        long.rewrite(f"step {number}", {"d-a": draft(str(number) * 900)})
    assert len(short.history.undo) == history.MOST_STEPS
    assert history.MOST_BYTES / 2 < len(msgspec.json.encode(long.history)) < history.MOST_BYTES + 99
    assert undo_last(short) == undo_last(long) == f"step {history.MOST_STEPS + 49}"


def test_the_newest_step_is_kept_however_large():
    large = WorkingSheet({f"d-{number}": draft("x" * 400) for number in range(400)})
    large.rewrite("one", {"d-0": None})
    large.rewrite("all", dict.fromkeys(large.entries))
    assert (undo_last(large), len(large.entries), large.history.undo) == ("all", 399, [])


def test_the_steps_that_the_first_release_stored_are_undone_and_redone(game, west):
    orders = read_orders("WEST-1 Actively Rule\nWEST-3 Adventure")
    rule, adventure, earlier = encode_orders([*orders, *read_orders("WEST-1 Adventure")])
    state = {
        "lines": [{"key": "c-WEST-1", "order": rule}, {"key": "c-WEST-3", "order": adventure}],
        "undo": [
            ["suggested orders", [{"key": "c-WEST-3"}]],
            ["written orders", [{"key": "c-WEST-1", "order": earlier, "reason": "he is bold"}]],
        ],
        "standing": [rule],
        "formations": [],
        "last_edit": "abc",
    }
    save_sheet(west.seat, 1, None, orders, page_state=state)
    assert west.reload().buttons == ["Undo written orders"]
    assert "He is bold" in west.do("undo")["lines"]["c-WEST-1"]
    west.do("undo")
    assert (west.orders, standing(west)) == (["WEST-1 Adventure"], ["WEST-1 Actively Rule"])
    west.do("redo")
    west.do("redo")
    assert Sheet.objects.get().page_state["lines"] == state["lines"]
