import pytest
from msgspec.structs import replace

from engine.forecast import forecast
from engine.notation.canonical import read_order
from engine.orders.missions.intrigue import Kidnap
from engine.orders.sheet.review import review
from engine.world.state.kingdom import Account
from tests.support.court import imprison

PRICES = {
    "spying_price": 1,
    "unrest_price": 2,
    "kidnap_price": 4,
    "murder_price": 8,
    "embassy_price": 16,
    "adventure_price": 32,
}
SPY = "WEST-6 Spy Court of EAST"


@pytest.fixture
def priced(table):
    table.tuning = replace(table.tuning, court=replace(table.tuning.court, **PRICES))
    return table


def paid(table, orders):
    ledger = table.play(WEST=orders)["WEST"].view.treasury.ledger
    return -sum(entry.amount for entry in ledger if entry.account is Account.MISSIONS)


def foreseen(table, order):
    context = table.context("WEST")
    review(context, [read_order(order)])
    return -forecast(context).lines.get(Account.MISSIONS, 0)


@pytest.mark.parametrize(
    ("order", "price"),
    [
        (SPY, 1),
        ("WEST-6 Foment Unrest in 5", 2),
        ("WEST-6 Province 6 to Kidnap EAST-2", 4),
        ("WEST-6 Province 6 to Assassinate EAST-2", 8),
        ("WEST-6 Negotiate Peace with EAST", 16),
        ("WEST-6 Adventure", 32),
        ("WEST-6 World Spying", 0),
    ],
)
def test_a_mission_costs_what_the_forecast_says(priced, order, price):
    priced.play()
    assert foreseen(priced, order) == paid(priced, order) == price


def test_nothing_is_paid_for_a_captive_who_never_sets_out(priced):
    imprison(priced, "WEST-6", by="EAST", demand=None)
    assert foreseen(priced, SPY) == paid(priced, SPY) == 0


def test_a_kingdom_in_debt_cannot_plot_but_may_sue_for_peace(priced):
    priced.world.kingdoms["WEST"].treasury = -1
    assert "debt" in priced.refusal("WEST", SPY)
    assert paid(priced, "WEST-1 Negotiate Peace with EAST") == 16


def test_exiles_plot_for_nothing_even_in_debt(priced):
    for province in (1, 2, 3, 4, 21):
        priced.world.provinces[province].owner = "EAST"
    west = priced.world.kingdoms["WEST"]
    west.exiled, west.treasury = True, -1
    priced.world.armies["WEST"] = {"IA-1": priced.world.armies["WEST"]["IA-1"]}

    assert not priced.review("WEST", SPY).refused
    assert paid(priced, SPY) == 0


def test_the_help_gives_the_price(priced):
    assert "It costs 4 talents" in Kidnap.help(priced.tuning)[0]
