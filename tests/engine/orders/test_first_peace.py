"""What is expected of the first peace, which is shorter than the rest."""

import msgspec
import pytest

from engine.forecast import forecast
from engine.rulers.estimates import left_after_the_turn
from engine.world.tuning import Tuning
from tests.support.tabletop import Tabletop
from tests.support.tunings import TUNING, retuned

SHORT = retuned({"calendar.first_peace": (2, 6)})


def stored_without_a_first_peace():
    numbers = msgspec.to_builtins(SHORT)
    del numbers["calendar"]["first_peace"]
    return msgspec.convert(numbers, Tuning)


@pytest.mark.parametrize("seed", ["a", "b", "c"])
@pytest.mark.parametrize(
    ("tuning", "usual", "told"),
    [(SHORT, 4, "2 to 6 years"), (stored_without_a_first_peace(), 22, "2 to 30 years")],
    ids=["short", "stored by the first release"],
)
def test_the_forecast_of_turn_1_is_true_to_the_games_calendar(seed, tuning, usual, told):
    table = Tabletop(seed, tuning=tuning)
    expected = forecast(table.context("WEST"))
    assert expected.peace_years == usual
    assert told in expected.unknowns[0]
    assert expected.low <= table.play()["WEST"].view.treasury.talents <= expected.high


def test_a_later_peace_is_forecast_at_the_full_length():
    expected = forecast(Tabletop(tuning=SHORT).seasons("peace-years").context("WEST"))
    assert expected.peace_years == 22
    assert "2 to 30 years" in expected.unknowns[0]


def test_a_computer_ruler_counts_on_no_more_than_a_short_first_peace_brings():
    short, long = (Tabletop(tuning=tuning).context("WEST") for tuning in (SHORT, TUNING))
    assert left_after_the_turn(short) == pytest.approx(forecast(short).after, rel=0.02)
    assert left_after_the_turn(short) < left_after_the_turn(long)
