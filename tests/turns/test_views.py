import pytest
from django.urls import reverse

from games.models import Game
from tests.support.games import account, run
from turns.taking_back import ask_to_take_back


def post(client, route, game, **fields):
    return client.post(reverse(f"turns:{route}", args=[game.pk]), fields)


@pytest.fixture
def west(client, db):
    client.force_login(account("west"))
    return client


def test_a_solo_player_runs_the_turn_and_a_second_click_runs_no_other(west, solo_game):
    for _ in range(2):
        response = post(west, "run_solo", solo_game, turn=1)
        assert response.url == reverse("kingdoms:report", args=[solo_game.pk])
    assert solo_game.current_turn().number == 2


def test_a_request_that_names_no_turn_runs_none(west, solo_game):
    assert post(west, "run_solo", solo_game).status_code == 400
    assert post(west, "run_solo", solo_game, turn=10**30).status_code == 302
    assert solo_game.current_turn().number == 1


@pytest.mark.parametrize("route", ["run_solo", "take_back"])
def test_only_a_solo_games_own_player_may(client, game, solo_game, route):
    client.force_login(account("west"))
    assert post(client, route, game, turn=1).status_code == 404
    client.force_login(account("east"))
    assert post(client, route, solo_game, turn=1).status_code == 404


def test_taking_back_a_solo_turn_asks_first_and_unranks_the_game(west, solo_game):
    Game.objects.update(ranked=True)
    run(solo_game)
    assert "no longer be ranked" in west.get(reverse("turns:take_back", args=[solo_game.pk])).text
    post(west, "take_back", solo_game, turn=2)
    solo_game.refresh_from_db()
    assert (solo_game.current_turn().number, solo_game.ranked) == (1, False)


def test_a_player_follows_the_notice_and_agrees_to_a_take_back(west, game):
    run(game)
    ask_to_take_back(game, 2, account("east"))
    assert "Take back turn 1?" in west.get(account("west").notices.first().url).text
    post(west, "consent", game, turn=2, answer="agree")
    assert game.current_turn().number == 1
