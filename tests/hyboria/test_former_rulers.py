"""What is said to those whose seat, or whose whole game, is gone."""

import pytest
from django.test import Client

from games import joining
from games.models import Game
from games.order_codes import code_for
from games.seating import leave, seat_player
from hyboria.api.models import Token
from hyboria.mail.receiving import receive
from tests.support.clock import told
from tests.support.games import MARCH, account, form, seat
from tests.support.mail import ORDERS, message


def replace(game):
    seat_player(game, "WEST", account("heir"), replace=True)
    return f"You were replaced as ruler of {seat(game, 'WEST').kingdom_name} on turn 1."


def resign(game):
    leave(game, account("west"))
    return f"You resigned as ruler of {seat(game, 'WEST').kingdom_name} on turn 1."


@pytest.mark.parametrize("lose_seat", [replace, resign])
def test_old_links_say_what_happened_and_no_more(game, client, settings, lose_seat):
    settings.HYBORIA_ORDERS_ADDRESS = ORDERS
    code = code_for(seat(game, "WEST"), game.current_turn())
    why = lose_seat(game)
    client.force_login(account("west"))
    program = Client(headers={"Authorization": f"Bearer {Token.issue(account('west'), 'bot')}"})
    pages = [client.get(f"/games/{game.pk}/{end}") for end in ("report/", "sheet/", "letters/")]
    calls = [program.get(f"/api/v1/games/{game.pk}/{end}") for end in ("", "sheet/", "view/")]
    mailed = receive(bytes(message(f"Authentication: {code}\n{MARCH}")))

    assert {each.status_code for each in pages + calls} == {404}
    for answer in (*pages, *calls, mailed):
        assert why in answer.text
        assert "heir" not in answer.text
    assert not game.current_turn().sheets.exists()


def test_a_stranger_is_told_nothing(game, client):
    replace(game)
    client.force_login(account("stranger"))
    page = client.get(f"/games/{game.pk}/report/").text
    assert "If there is a game at this address" in page
    assert "replaced" not in page


def test_no_game_is_deleted_without_word_to_its_players(db, admin_client):
    game = form()
    joining.take_seat(game, "WEST", account("ann"))
    in_bulk = {"action": "delete_selected", "_selected_action": game.pk, "post": "yes"}
    admin_client.post("/admin/games/game/", in_bulk)
    assert Game.objects.exists()
    admin_client.post(f"/admin/games/game/{game.pk}/delete/", {"post": "yes"})
    assert not Game.objects.exists()
    assert "deleted the game “The Marches”" in told("ann")[-1]


def test_deactivating_an_organiser_passes_the_office_on(game, admin_client):
    west = account("west")
    Game.objects.update(organiser=west)
    admin_client.post(f"/admin/games/user/{west.pk}/change/", {"username": "west"})
    assert Game.objects.get().organiser == account("east")
