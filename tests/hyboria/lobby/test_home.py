from dataclasses import replace

import pytest

from games.models import Game, User
from hyboria.lobby import home
from tests.support.games import MARCH, PASSWORD, account, player, write

pytestmark = pytest.mark.django_db


def test_play_now_makes_a_guest_and_opens_the_first_report(client):
    page = client.post("/play/", {"kingdom": "ZAMO"}, follow=True)
    seat = User.objects.get(is_guest=True).seats.get()
    assert (seat.kingdom, seat.game.solo) == ("ZAMO", True)
    assert "The first report" in page.text


def test_with_no_guests_a_visitor_signs_up_and_comes_back_to_their_choice(client, settings):
    settings.HYBORIA_GUESTS = False
    sign_up = client.post("/play/", {"kingdom": "ZAMO"}).url
    assert sign_up.startswith("/accounts/signup/")
    page = client.post(sign_up, {"username": "valeria", "password1": PASSWORD}, follow=True)

    assert page.context["chosen"].code == "ZAMO"
    assert not Game.objects.exists()


def test_with_no_sign_up_either_a_visitor_is_asked_to_sign_in(client, settings):
    settings.HYBORIA_GUESTS = settings.HYBORIA_SIGNUP = False
    assert client.post("/play/").url.startswith("/accounts/login/")


def test_a_kingdom_that_cannot_be_played_makes_nothing(client):
    page = client.post("/play/", {"kingdom": "Atlantis"})
    assert page.status_code == 400
    assert "Choose one from the list" in page.text
    assert not User.objects.exists()


def test_new_games_are_rate_limited(client, monkeypatch):
    monkeypatch.setattr(home, "SOLO_GAMES", replace(home.SOLO_GAMES, count=1))
    client.force_login(account("valeria"))
    assert [client.post("/play/").status_code for _ in range(2)] == [302, 429]
    assert Game.objects.get().seats.held().get().player.username == "valeria"


def test_the_home_page_lists_a_players_own_games(game, client):
    assert "Your games" not in client.get("/").text
    write(game, "WEST", MARCH)
    client.force_login(player(game, "WEST"))
    assert ">Ready<" in client.get("/").text
    client.force_login(player(game, "EAST"))
    page = client.get("/").text
    assert "Awaits your orders" in page
    assert "Westmark" not in page
