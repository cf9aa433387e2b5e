"""Ballots that arrive together, or with a turn's run, on PostgreSQL."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Act, Game
from games.motions import MotionKind
from games.refusal import Refusal
from games.seating import leave
from kingdoms.storage.world import load_world
from tests.support.bare_games import let_deadline_pass, set_table
from tests.support.games import account, seat, start
from tests.support.services import at_once
from turns import inputs
from turns.runner import run_turn
from turns.voting import cast, propose, settle_votes

pytestmark = pytest.mark.postgres

DAY = timedelta(days=1)
FIVE = ("north", "south", "east", "hill", "vale")


def aye(game, kingdom, vote):
    voter = seat(game, kingdom)
    return lambda: cast(voter, vote.pk, agreed=True)


def refusals_in(results):
    errors = [result for result in results if isinstance(result, Exception)]
    assert all(isinstance(error, Refusal) for error in errors), errors
    return errors


def test_ballots_a_leaver_and_sweeps_together_extend_once():
    game = set_table(FIVE, interval=DAY)
    deadline, vale = game.current_turn().deadline, account("vale")
    vote = propose(seat(game, "NORTH"), 1, MotionKind.EXTEND, span=DAY)
    ayes = [aye(game, kingdom, vote) for kingdom in ("SOUTH", "SOUTH", "EAST", "HILL")]

    refusals_in(at_once(*ayes, settle_votes, settle_votes, lambda: leave(game, vale)))

    assert game.current_turn().deadline == deadline + DAY
    assert game.acts.filter(text__contains="has carried").count() == 1


def test_two_who_propose_the_same_open_one_vote():
    game = set_table(FIVE)
    seats = [seat(game, kingdom) for kingdom in ("NORTH", "SOUTH", "SOUTH")]
    results = at_once(*(lambda each=each: propose(each, 1, MotionKind.PAUSE) for each in seats))
    assert (len(refusals_in(results)), game.votes.count()) == (2, 1)


def test_two_sweeps_end_a_pause_once():
    game = set_table(("north",), interval=DAY)
    propose(seat(game, "NORTH"), 1, MotionKind.PAUSE, span=DAY)
    game.votes.update(resume_at=timezone.now())
    assert at_once(settle_votes, settle_votes, settle_votes) == [None] * 3
    assert game.acts.filter(kind=Act.Kind.RESUME).count() == 1


@pytest.mark.parametrize("kind", [MotionKind.END, MotionKind.PAUSE])
def test_a_vote_that_carries_while_the_turn_is_resolved_voids_that_run(monkeypatch, kind):
    game, play = start(interval=DAY), inputs.play_turn
    last_ballot = aye(game, "EAST", propose(seat(game, "WEST"), 1, kind))

    def interrupted(*given, **named):
        assert at_once(last_ballot)[0].state == "carried"
        return play(*given, **named)

    monkeypatch.setattr(inputs, "play_turn", interrupted)
    let_deadline_pass(game)

    assert not run_turn(game.pk, 1)
    assert (load_world(game).turn, game.current_turn().failures) == (1, 0)
    assert Game.objects.get().status == ("finished" if kind == MotionKind.END else "paused")


def test_the_last_ballot_to_end_and_a_run_never_both_take_effect():
    for _ in range(3):
        game = start(interval=DAY)
        vote = propose(seat(game, "WEST"), 1, MotionKind.END)
        let_deadline_pass(game)

        results = at_once(lambda g=game: run_turn(g.pk, 1), aye(game, "EAST", vote), settle_votes)

        refusals_in(results)
        for row in (game, vote):
            row.refresh_from_db()
        outcome = results[0], vote.state, game.is_finished, load_world(game).turn
        assert outcome in [(True, "lapsed", False, 2), (False, "carried", True, 1)]
