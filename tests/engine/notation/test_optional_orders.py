"""The orders of optional rules, their sums of money, and the worlds that lack them."""

import pytest
from msgspec.structs import replace

from engine import Game
from engine.notation.binding import bind
from engine.notation.parsed import LineKind
from engine.notation.parsing import parse
from tests.support.temple import DarkLands


@pytest.fixture(scope="module")
def context():
    return DarkLands().context("WEST")


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Donate 1,200", "Donate 1200"),
        ("donate 1200 goldears", "Donate 1200"),
        ("Donate 20 talents to the temple", "Donate 20"),
        ("give the priests 20g", "Donate 20"),
        ("Donnate twenty", "Donate 20"),
        ("Pay the mages 1,200 gold", "Pay Mages 1200"),
        ("pay 60 to the mages", "Pay Mages 60"),
        ("Sell 1,000 slaves", "Sell 1000 Slaves"),
        ("take slaves from Thornfield", "Take Slaves in 5"),
        ("Put a bounty of 1,200 talents on Eastmark", "Bounty of 1200 on EAST"),
        ("Bid 1,200 goldears for the dragon on Thornfield", "Bid 1200 for the Dragon on 5"),
        ("bid 50 for the dragon slayer", "Bid 50 for the Dragonslayer"),
        ("cast magic raid on Eastmark", "Cast Magic Raid on EAST"),
        ("discard the golden ass", "Discard Golden Ass"),
    ],
)
def test_it_is_read_as_meant(context, typed, order):
    assert list(map(str, bind(context, parse(typed)).orders)) == [order]


@pytest.mark.parametrize(
    "sum_", ["1.200", "1 200", "1, 200", "1,20", "12,00", "1200,000", "-20", "2k", "20 or 30", "5%"]
)
def test_a_doubtful_sum_is_given_back(context, sum_):
    (line,) = bind(context, parse(f"Donate {sum_}")).lines
    assert (line.orders, "Did you mean “Donate <amount>”?" in line.problem) == ([], True)


@pytest.mark.parametrize(
    "typed", ["Donate lots", "Bounty on EAST", "Bid for dragon", "Rob temple now"]
)
def test_only_a_game_with_the_rule_suggests_its_orders(context, table, typed):
    word = typed.split()[0]
    assert f"“{word} " in bind(context, parse(typed)).lines[0].problem
    (line,) = bind(table.context("WEST"), parse(typed)).lines
    assert line.sense is LineKind.UNREADABLE
    assert word not in line.problem


def test_their_words_may_still_stand_in_a_name_or_a_signature():
    hyboria = Game("hyboria").context("AQUI")
    binding = bind(hyboria, parse("Raise 2 Black Dragons\n\nRegards,\nRob"))
    assert (len(binding.orders), binding.unreadable) == (1, [])


@pytest.mark.parametrize("typed", ["Sell all Slaves", "sell all of my slaves"])
def test_all_slaves_are_as_many_as_are_held(context, typed):
    (line,) = bind(context, parse(typed)).lines
    assert "no slaves to sell" in line.problem
    lands = DarkLands()
    lands.world.spoils["WEST"] = replace(lands.world.spoils["WEST"], slaves=37)
    for text in (typed, str(parse(typed))):
        assert list(map(str, bind(lands.context("WEST"), parse(text)).orders)) == ["Sell 37 Slaves"]
