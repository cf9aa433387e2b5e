import pytest

from kingdoms.rules.state.kingdom import Account
from orders.rules.forecast import forecast
from orders.rules.sheet.review import review
from tests.support.written import read_orders


def foreseen(table, text):
    desk = table.desk("WEST")
    review(desk, read_orders(text))
    return forecast(desk)


def test_the_forecast_is_close_to_what_the_turn_brings(table):
    orders = "1 Troops type 3 Raised \n Intent to Invade 5 \n Good Gift to SOUT \n IA-1 M P 1"
    expected = foreseen(table, orders)
    assert {Account.RAISING, Account.PREPARATIONS, Account.GIFTS} < expected.lines.keys()
    treasury = table.play(WEST=orders)["WEST"].view.treasury
    assert expected.after == pytest.approx(treasury.talents, abs=6)
    assert expected.rating is treasury.rating


def test_a_blank_invasion_form_is_forecast_to_be_paid_off(table):
    table.play(WEST="Intent to Invade 5")
    assert foreseen(table, "").lines[Account.PAYING_OFF] == -table.tuning.war.invasion_pay_off
    assert Account.PAYING_OFF not in foreseen(table, "Invasion of 5: Armies IA-1").lines
