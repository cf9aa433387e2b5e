from datetime import timedelta

import pytest
from django.utils import timezone

from engine.turn import begin
from games.joining import enter_draw, take_seat, withdraw
from games.models import Act, Game
from games.refusal import Refusal
from tests.support.games import account, form
from tests.support.services import at_once
from turns import starting
from turns.auto_start import TRY_AGAIN_AFTER, start_due_games
from turns.sweep import run_dispatched, sweep

HOUR = timedelta(hours=1)


def for_two(**options):
    game = form(**options)
    game.seats.exclude(kingdom__in=["WEST", "EAST"]).update(in_lobby=False)
    return game


def started_by_a_sweep(game):
    sweep(run_dispatched)
    return game.turns.exists()


def test_a_game_starts_when_its_last_seat_is_taken(db):
    game = for_two(interval=HOUR)
    take_seat(game, "WEST", account("valeria"))
    assert not started_by_a_sweep(game)
    take_seat(game, "EAST", account("taurus"))
    assert started_by_a_sweep(game)
    assert game.current_turn().deadline > timezone.now()


def test_a_game_starts_on_its_date_but_not_with_nobody_in_it(db):
    empty, game = form(starts_at=timezone.now()), form(starts_at=timezone.now() + HOUR)
    take_seat(game, "WEST", account("valeria"))
    assert not started_by_a_sweep(game)
    Game.objects.update(starts_at=timezone.now())
    assert started_by_a_sweep(game)
    assert not empty.turns.exists()


def test_a_game_that_cannot_start_is_put_off_and_stalls_no_other(db, monkeypatch):
    def begin_unless_cursed(scenario, tuning, seed, teams):
        assert seed != "cursed"
        return begin(scenario, tuning, seed, teams)

    sound, cursed = form(starts_at=timezone.now()), form(starts_at=timezone.now(), seed="cursed")
    for game in (sound, cursed):
        take_seat(game, "WEST", account("valeria"))
    with monkeypatch.context() as patch:
        patch.setattr(starting, "begin", begin_unless_cursed)
        assert started_by_a_sweep(sound)
        assert not started_by_a_sweep(cursed)
    assert cursed.acts.filter(kind=Act.Kind.FAILURE).count() == account("gm").notices.count() == 1

    cursed.acts.update(at=timezone.now() - TRY_AGAIN_AFTER)
    assert started_by_a_sweep(cursed)


@pytest.mark.postgres
def test_of_two_who_reach_for_the_last_place_one_gets_it_and_three_sweeps_start_one_game():
    picked, drawn = for_two(), for_two(allotment="draw")
    first, rivals = account("first"), [account("valeria"), account("taurus")]
    take_seat(picked, "WEST", first)
    enter_draw(drawn, first, ["EAST"])

    results = at_once(
        *(lambda rival=rival: take_seat(picked, "EAST", rival) for rival in rivals),
        *(lambda rival=rival: enter_draw(drawn, rival, ["EAST"]) for rival in rivals),
    )
    assert [type(each) for each in results if isinstance(each, Exception)] == [Refusal] * 2
    assert at_once(*[start_due_games] * 3) == [None] * 3

    for game in (picked, drawn):
        assert list(game.acts.values_list("kind", flat=True)) == [Act.Kind.START]
        assert game.seats.held().count() == 2


@pytest.mark.postgres
def test_a_player_who_leaves_as_the_game_fills_is_either_in_it_or_it_waits():
    valeria, taurus = account("valeria"), account("taurus")
    for _ in range(4):
        game = for_two()
        take_seat(game, "WEST", valeria)
        take_seat(game, "EAST", taurus)
        _, left = at_once(start_due_games, lambda game=game: withdraw(game, taurus))
        assert game.turns.exists() == isinstance(left, Refusal) == (game.seats.held().count() == 2)
