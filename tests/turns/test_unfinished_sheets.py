"""A sheet that its ruler walked away from is completed, and the report says by whom."""

import pytest

from games.seating import go_away, leave, seat_player
from tests.support.games import MARCH, account, player, run, seat, whereabouts, write
from turns.inputs import load_inputs


def west_sheet(game):
    return load_inputs(game, 1).play()[0]["WEST"]


@pytest.mark.parametrize("ready", [False, True])
def test_the_caretaker_completes_what_an_idle_heir_inherited(game, client, ready):
    write(game, "WEST", MARCH, ready=ready)
    leave(game, player(game, "WEST"))
    seat_player(game, "WEST", account("heir"))
    sheet = west_sheet(game)
    assert len(sheet.orders) == 1
    assert len(sheet.by_caretaker) > 3
    run(game)
    assert whereabouts(game) == 3
    client.force_login(account("heir"))
    assert "the caretaker played for you" in client.get("/notices/").text
    assert "by the caretaker" in client.get(f"/games/{game.pk}/report/").text


def test_after_hand_over_the_computer_gives_the_rest(game):
    write(game, "WEST", MARCH, ready=False)
    go_away(seat(game, "WEST"), 1, 1)
    sheet = west_sheet(game)
    assert len(sheet.by_caretaker) > 3
    assert "IA-1" not in {order.subject for order in sheet.by_caretaker}
    run(game)
    assert whereabouts(game) == 3
    assert seat(game, "WEST").missed_in_a_row == 0


def test_a_sheet_that_was_handed_in_is_whole_though_its_player_then_hands_over(game):
    write(game, "WEST", MARCH, ready=True)
    go_away(seat(game, "WEST"), 1, 1)
    assert west_sheet(game).by_caretaker == ()
