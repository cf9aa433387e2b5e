import pytest

from engine.catalogue.orders import order_kinds
from engine.notation.canonical import read_order
from engine.orders.sheet.review import legal
from orders.page.form_values import entry_from, typed_of


def read(table, kind, **texts):
    typed = {name: [text] for name, text in texts.items()}
    return entry_from(table.context("WEST"), order_kinds()[kind], typed)


@pytest.mark.parametrize(
    "text", ["5", "Thornfield", "THORNFIELD", "thorn", "Thörnfield", "Thornfield (5)"]
)
def test_a_province_is_found_however_it_is_typed(table, text):
    assert str(read(table, "intent-to-invade", province=text).order) == "Intent to Invade 5"


def test_an_ambiguous_name_is_never_guessed(table):
    problem = read(table, "intent-to-raid", province="south").draft.problem
    assert problem == "“south” could be Southport (9), South Bay (23). Pick one."


@pytest.mark.parametrize("text", ["?!", "٥", "9" * 50, "()"])
def test_nonsense_gets_advice(table, text):
    assert "Pick one from the list" in read(table, "intent-to-raid", province=text).draft.problem


def test_what_a_line_shows_reads_back_as_the_same_order(table):
    context = table.context("WEST")
    firsts = [next(legal(context, kind), None) for kind in order_kinds().values()]
    written = [
        "Set Ransom Never for EAST-1",
        'Name IA-1 "The \\"Lions\\""',
        "Invasion of 5: Armies IA-1 PA-2; Patrols 2 of type 1, 1 of type 2; Hidden Movement",
        "Battle in 5: Lines 1 - 2 / 3; Assign WEST-2 to 3; Posts Army Commander WEST-2",
    ]
    orders = [*filter(None, firsts), *map(read_order, written)]
    assert len(orders) > 40
    for order in orders:
        assert entry_from(context, type(order), typed_of(order)).order == order
