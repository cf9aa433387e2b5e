import pytest

from engine.catalogue.orders import encode_orders
from games.deadlines import pause
from games.leases import take_lease
from games.locking import TurnNotOpen
from games.refusal import Refusal
from games.seating import seat_player
from orders.sheets import StaleSheet, last_change, load_sheet, save_sheet, set_ready
from tests.support.bare_games import let_deadline_pass
from tests.support.games import MARCH, OTHER_MARCH, account, run, seat, start
from tests.support.services import DATABASES
from tests.support.written import read_orders


@pytest.fixture
def west(game):
    return seat(game, "WEST")


def test_a_sheet_comes_back_as_saved_illegal_orders_and_all(west):
    orders = read_orders(f"{MARCH}\nIA-9 Move to Province 999")
    assert save_sheet(west, 1, 0, orders, page_state={"tab": "forces"}) == 1
    sheet = load_sheet(west)
    assert (sheet.orders, sheet.page_state) == (orders, {"tab": "forces"})
    assert (sheet.revision, sheet.handed_in, sheet.ready) == (1, True, False)


def test_only_a_change_of_orders_is_timed(west):
    turn, standing = west.game.current_turn(), read_orders("WEST-1 Actively Rule")
    save_sheet(west, 1, 0, standing, page_state={"standing": encode_orders(standing)}, ready=True)
    assert last_change(west, turn) is None
    save_sheet(west, 1, 1, read_orders(MARCH))
    changed = last_change(west, turn)
    set_ready(west, 1, True)
    save_sheet(west, 1, 2, read_orders(MARCH), ready=False)
    assert last_change(west, turn) == changed
    save_sheet(west, 1, 3, [])
    assert last_change(west, turn) > changed


def test_the_second_of_two_tabs_is_refused_and_overwrites_nothing(west):
    save_sheet(west, 1, 0, read_orders(MARCH))
    with pytest.raises(StaleSheet, match="another tab"):
        save_sheet(west, 1, 0, read_orders(OTHER_MARCH))
    assert load_sheet(west).orders == read_orders(MARCH)


def test_a_tab_from_last_turn_cannot_save_into_this_one(game, west):
    run(game)
    with pytest.raises(TurnNotOpen, match="Turn 1 has already been run"):
        save_sheet(west, 1, 0, read_orders(MARCH))
    assert load_sheet(west).orders == load_sheet(west, 1).orders == []


def test_a_save_after_the_deadline_is_refused_unless_the_game_is_paused(game, west):
    let_deadline_pass(game)
    with pytest.raises(TurnNotOpen, match="What you saved before it counts"):
        save_sheet(west, 1, 0, [])
    pause(game, 1, "", None)
    assert save_sheet(west, 1, 0, []) == 1


def test_a_save_while_the_turn_runs_is_refused(game, west):
    let_deadline_pass(game)
    take_lease(game.pk, 1)
    with pytest.raises(TurnNotOpen, match="as they stood when it closed"):
        save_sheet(west, 1, 0, read_orders(MARCH))


def test_ready_is_set_and_not_toggled(west):
    for ready in (True, True, False, False):
        set_ready(west, 1, ready)
        assert load_sheet(west).ready is ready


def test_a_request_that_a_replaced_player_had_under_way_saves_nothing(game, west):
    seat_player(game, "WEST", account("heir"), replace=True)
    with pytest.raises(Refusal, match="You no longer rule"):
        save_sheet(west, 1, 0, read_orders(MARCH))


def test_a_character_that_postgresql_cannot_store_is_refused_in_words(west):
    with pytest.raises(Refusal, match="NUL"):
        save_sheet(west, 1, 0, [], page_state={"pasted": ["IA-1\0"]})
    assert load_sheet(west).revision == 0


@pytest.mark.parametrize("database", DATABASES)
def test_any_revision_but_the_saved_one_is_stale(database, request):
    request.getfixturevalue(database)
    west = seat(start(), "WEST")
    save_sheet(west, 1, 0, read_orders(MARCH))
    for revision in (-1, 0, 2, 2**31 - 1, 2**63 - 1, 10**30):
        with pytest.raises(StaleSheet):
            save_sheet(west, 1, revision, [])
    assert (load_sheet(west).revision, load_sheet(west).orders) == (1, read_orders(MARCH))


def test_text_that_only_spells_a_nul_is_stored(game):
    west, state = seat(game, "WEST"), {"typed": ["\\u0000"]}
    save_sheet(west, 1, 0, [], page_state=state)
    assert load_sheet(west).page_state == state
    with pytest.raises(Refusal, match="NUL"):
        save_sheet(west, 1, 1, [], page_state={"typed": ["\\\0"]})
