import pytest
from django.urls import reverse

from games import reliability
from games.joining import enter_draw, stand_by, take_seat
from games.models import Game
from games.refusal import Refusal
from games.reliability import TurnShare, share_of
from games.seating import go_away, leave, seat_player
from hyboria.api.models import Token
from tests.support.careers import begin, play
from tests.support.games import account, form, seat, write
from turns.taking_back import take_back

pytestmark = pytest.mark.django_db

TOO_FEW = "at least 80% of their turns. You handed in 2 of your last 3, which is 66%"


def share(name):
    return share_of(account(name))


@pytest.fixture
def ann():
    """She has handed in two turns of three."""
    game = begin(9, WEST="ann", EAST="bo")
    play(game, 2)
    play(game, missing=["WEST"])
    return account("ann")


def test_the_share_counts_turns_that_were_run(ann):
    write(Game.objects.get(), "WEST", "")
    assert (share("ann"), share("ann").percent) == (TurnShare(2, 3), 66)
    assert share("bo").percent == 100


def test_a_hand_over_a_solo_game_and_a_turn_taken_back_are_no_misses():
    game = begin(9, WEST="ann", EAST="bo")
    play(game)
    go_away(seat(game, "WEST"), 2, 2)
    play(game, 2)
    play(game, missing=["WEST"])
    assert share("ann") == TurnShare(1, 2)
    take_back(game, 5, account("gm"))
    play(begin(9, WEST="ann", solo=True))

    assert (share("ann"), share("bo")) == (TurnShare(1, 1), TurnShare(3, 3))


def test_an_heir_and_a_leaver_each_answer_for_their_own_turns():
    game = begin(9, WEST="ann", EAST="bo")
    play(game)
    play(game, missing=["WEST"])
    leave(game, account("ann"))
    seat_player(game, "WEST", account("cy"))
    play(game, 2)

    assert (share("ann"), share("cy")) == (TurnShare(1, 2), TurnShare(2, 2))


def test_an_old_lapse_is_lived_down(ann, monkeypatch):
    monkeypatch.setattr(reliability, "LATEST_TURNS", 3)
    play(begin(9, WEST="ann", EAST="bo"), 3)
    assert share("ann") == TurnShare(3, 3)


def test_every_way_of_joining_asks_for_the_least_share(ann):
    picked, drawn = form(least_share=80), form(least_share=80, allotment="draw")
    running = begin(9, WEST="bo", least_share=80)
    for join in (
        lambda player: take_seat(picked, "EAST", player),
        lambda player: enter_draw(drawn, player, []),
        lambda player: stand_by(running, player),
        lambda player: take_seat(running, "EAST", player),
    ):
        with pytest.raises(Refusal, match=TOO_FEW):
            join(ann)
        join(account("newcomer"))
    assert take_seat(form(least_share=66), "EAST", ann).player == ann


def test_the_pages_and_the_api_give_the_figures_and_an_invitation_waives_nothing(ann, client):
    game = form(least_share=80)
    client.force_login(ann)
    page = client.get(reverse("lobby:invitation", args=[game.invitation]), follow=True).text
    assert TOO_FEW in page
    assert "80% of turns handed in; newcomers are welcome" in page
    assert "80% of turns handed in" in client.get(reverse("lobby:games")).text

    token = {"Authorization": f"Bearer {Token.issue(ann, 'a bot')}"}
    body = {"kingdom": "EAST", "invitation": game.invitation}
    answer = client.put(f"/api/v1/games/{game.pk}/seat/", body, "application/json", headers=token)
    assert (answer.status_code, TOO_FEW in answer.text) == (409, True)
    assert client.get("/api/v1/lobby/", headers=token).json()["results"][0]["least_share"] == 80
    assert not game.seats.held().exists()


def test_those_already_let_in_and_the_organiser_are_not_asked(ann):
    drawn, picked = form(allotment="draw"), form()
    enter_draw(drawn, ann, [])
    take_seat(picked, "WEST", ann)
    Game.objects.update(least_share=80)

    enter_draw(drawn, ann, ["EAST"])
    assert drawn.candidates.get().wishes == ["EAST"]
    assert take_seat(picked, "EAST", ann).player == ann
    assert take_seat(form(least_share=80, organiser=ann), "EAST", ann).player == ann
