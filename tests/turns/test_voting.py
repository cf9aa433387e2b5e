"""The players' votes, from proposal to effect."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import deadlines
from games.accounts.deletion import delete_account
from games.clock_jumps import set_back
from games.leases import take_lease
from games.letters.models import Writer
from games.models import Game, HandIn, Tenure, User
from games.motions import MotionKind
from games.organiser.clock import pause_game
from games.refusal import Refusal
from games.seating import go_away, leave, offer_seat, seat_player
from games.votes import rules
from games.votes.models import Ballot
from hyboria.archive.hall import record_results
from tests.support.bare_games import end_turn, hand_in, let_deadline_pass, set_table
from tests.support.games import account, run, seat, start
from turns import voting
from turns.sweep import sweep
from turns.taking_back import take_back

PAUSE, RESUME, EXTEND, OPEN_SEAT, END = MotionKind
DAY = timedelta(days=1)
FOUR = ("north", "south", "east", "hill")


@pytest.fixture
def table(db):
    return set_table(FOUR, interval=2 * DAY)


def propose(game, kingdom, kind, /, **details):
    return voting.propose(seat(game, kingdom), game.current_turn().number, kind, **details)


def cast(vote, agreed=True, *, by):
    for kingdom in by.split():
        voting.cast(seat(vote.game, kingdom), vote.pk, agreed=agreed)
    return state_of(vote)


def state_of(vote):
    vote.refresh_from_db()
    return vote.state


def swept(vote):
    sweep(lambda *turn: None)
    return state_of(vote)


def now_of(game):
    return Game.objects.get(pk=game.pk)


def told(name):
    return [notice.text for notice in account(name).notices.order_by("pk")]


def miss_a_turn(game, *absent):
    for each in game.seats.held().exclude(kingdom__in=absent):
        hand_in(game, each.kingdom)
    end_turn(game)


def test_a_pause_carries_at_a_majority_and_not_at_half(table):
    vote = propose(table, "NORTH", PAUSE)
    assert (told("north"), told("hill")) == ([], ["North proposes to pause the game."])
    assert cast(vote, by="SOUTH") == "open"
    assert cast(vote, by="EAST") == "carried"
    assert now_of(table).is_paused
    assert told("hill")[1:] == ["The game is paused. The players voted to pause the game."]


def test_a_vote_fails_once_it_cannot_get_its_number(table):
    vote = propose(table, "NORTH", PAUSE)
    assert cast(vote, False, by="SOUTH") == "open"
    assert cast(vote, False, by="EAST") == "failed"
    assert told("north") == ["The vote to pause the game has failed, with 1 for and 2 against."]


def test_a_player_changes_their_mind_but_not_after_the_close(table):
    vote = propose(table, "NORTH", PAUSE)
    cast(vote, False, by="SOUTH")
    assert cast(vote, by="SOUTH SOUTH") == "open"
    assert cast(vote, by="EAST EAST") == "carried"
    with pytest.raises(Refusal, match="closed: it carried"):
        cast(vote, False, by="EAST")


def test_a_pause_with_an_end_resumes_by_itself_with_the_time_that_was_left(table):
    deadline = table.current_turn().deadline
    vote = propose(table, "NORTH", PAUSE, span=DAY)
    cast(vote, by="SOUTH EAST")
    swept(vote)
    assert now_of(table).is_paused

    Game.objects.update(paused_at=timezone.now() - DAY)
    table.votes.update(resume_at=timezone.now())
    swept(vote)

    assert not now_of(table).is_paused
    assert abs(table.current_turn().deadline - deadline - DAY) < timedelta(minutes=1)


def test_the_end_of_a_voted_pause_does_not_end_a_later_one(table):
    gm, vote = account("gm", is_staff=True), propose(table, "NORTH", PAUSE, span=DAY)
    cast(vote, by="SOUTH EAST")
    deadlines.resume(table, 1, gm)
    deadlines.pause(table, 1, "A dispute", gm)
    table.votes.update(resume_at=timezone.now())
    swept(vote)
    assert now_of(table).is_paused


def test_players_end_their_own_pause_and_their_organisers_but_not_a_gms(table):
    cast(propose(table, "NORTH", PAUSE), by="SOUTH EAST")
    assert cast(propose(table, "HILL", RESUME), by="SOUTH EAST") == "carried"
    Game.objects.update(organiser=account("north"))
    pause_game(table, 1, "Back soon", account("north"))
    delete_account(account("north"))
    assert cast(propose(table, "HILL", RESUME), by="SOUTH") == "carried"
    assert not now_of(table).is_paused
    deadlines.pause(table, 1, "", account("gm", is_staff=True))
    with pytest.raises(Refusal, match="GM’s or the host’s to end"):
        propose(table, "HILL", RESUME)


def test_an_extension_moves_the_deadline_and_is_not_laid_to_the_gm(table):
    deadline = table.current_turn().deadline
    cast(propose(table, "NORTH", EXTEND, span=DAY), by="SOUTH EAST")
    assert table.current_turn().deadline == deadline + DAY
    assert told("hill")[1].startswith("The players voted to extend the deadline by 1 day. Turn 1")
    assert not [line for line in table.acts.all() if "GM" in line.text or line.actor]


def test_an_extension_that_has_been_granted_meanwhile_lapses(table):
    vote = propose(table, "NORTH", EXTEND, span=DAY)
    deadlines.extend_deadline(table, 1, table.current_turn().deadline, DAY, account("gm"))
    assert swept(vote) == "lapsed"


def test_votes_on_one_turn_lapse_with_it_and_a_pause_outlasts_one_run(table):
    votes = [propose(table, "NORTH", EXTEND, span=DAY)]
    votes += [propose(table, "NORTH", kind) for kind in (END, PAUSE)]
    miss_a_turn(table)
    assert [swept(vote) for vote in votes] == ["lapsed", "lapsed", "open"]
    miss_a_turn(table)
    assert swept(votes[2]) == "lapsed"
    assert told("hill")[-1] == "The vote to pause the game has lapsed. Turn 2 has been run."


def test_a_ballot_on_a_vote_whose_moment_has_passed_carries_nothing(table):
    vote = propose(table, "NORTH", EXTEND, span=DAY)
    cast(vote, by="SOUTH")
    miss_a_turn(table)
    deadline = table.current_turn().deadline
    with pytest.raises(Refusal, match="it lapsed"):
        cast(vote, by="EAST")
    assert (state_of(vote), table.current_turn().deadline) == ("lapsed", deadline)


def test_a_vote_lapses_with_age_or_when_a_turn_is_taken_back(game):
    old = propose(game, "WEST", PAUSE)
    game.votes.update(proposed_at=timezone.now() - rules.LONGEST_VOTE)
    assert swept(old) == "lapsed"
    run(game)
    vote = propose(game, "WEST", END)
    take_back(game, 2, account("gm"))
    assert swept(vote) == "lapsed"


@pytest.mark.parametrize(
    "going",
    [
        lambda game: leave(game, account("hill")),
        lambda game: offer_seat(game, "HILL"),
        lambda game: User.objects.filter(username="hill").update(is_active=False),
        lambda game: game.seats.filter(kingdom="HILL").update(fallen=True),
    ],
)
def test_a_vote_is_recounted_when_someone_goes(table, going):
    vote = propose(table, "NORTH", PAUSE)
    cast(vote, by="SOUTH")
    going(table)
    assert swept(vote) == "carried"


def test_an_heir_inherits_no_ballot(table):
    vote = propose(table, "NORTH", PAUSE)
    cast(vote, by="SOUTH")
    seat_player(table, "SOUTH", account("heir"), replace=True)
    assert cast(vote, by="EAST") == "open"
    assert cast(vote, by="SOUTH") == "carried"


def test_a_seat_on_offer_has_no_vote(table):
    vote = propose(table, "NORTH", PAUSE)
    offer_seat(table, "HILL")
    with pytest.raises(Refusal, match="Save a sheet to keep it"):
        cast(vote, by="HILL")
    with pytest.raises(Refusal, match="Save a sheet to keep it"):
        propose(table, "HILL", END)


def test_an_absentees_seat_is_opened_by_a_majority_of_the_others(table):
    miss_a_turn(table, "HILL")
    vote = propose(table, "NORTH", OPEN_SEAT, kingdom="HILL")
    with pytest.raises(Refusal, match="no vote on your own seat"):
        cast(vote, False, by="HILL")
    assert cast(vote, by="SOUTH") == "carried"
    assert seat(table, "HILL").on_offer


def test_only_someone_who_is_really_absent_can_be_voted_out(table):
    with pytest.raises(Refusal, match="not absent"):
        propose(table, "NORTH", OPEN_SEAT, kingdom="HILL")
    miss_a_turn(table, "HILL", "EAST")
    go_away(seat(table, "EAST"), 2, 3)
    for kingdom, why in (("EAST", "not absent"), ("WEST", "has a player"), ("NORTH", "your own")):
        with pytest.raises(Refusal, match=why):
            propose(table, "NORTH", OPEN_SEAT, kingdom=kingdom)
    assert not table.votes.exists()

    vote = propose(table, "NORTH", OPEN_SEAT, kingdom="HILL")
    hand_in(table, "HILL")
    assert swept(vote) == "lapsed"


def test_with_no_deadline_one_is_absent_after_days_of_silence(db):
    game = set_table(FOUR)
    long_ago = timezone.now() - rules.SILENCE
    game.turns.update(opened_at=long_ago)
    seat(game, "HILL").tenures.update(began_at=long_ago)
    assert propose(game, "NORTH", OPEN_SEAT, kingdom="HILL").is_open
    with pytest.raises(Refusal, match="not absent"):
        propose(game, "NORTH", OPEN_SEAT, kingdom="EAST")


def stalled(**options):
    """A game with no deadline, whose turn has been open for long enough to miss somebody."""
    game = set_table(FOUR, **options)
    long_ago = timezone.now() - rules.SILENCE
    game.turns.update(opened_at=long_ago)
    Tenure.objects.update(began_at=long_ago)
    return game


def a_week_later(vote):
    vote.game.votes.update(proposed_at=timezone.now() - rules.LONGEST_WAIT)
    return swept(vote)


def test_a_sheet_that_is_begun_and_forgotten_does_not_hold_a_turn_for_ever(db):
    game = stalled(run_when_ready=True)
    hand_in(game, "HILL")
    hand_in(game, "EAST", ready=True)
    with pytest.raises(Refusal, match="not absent"):
        propose(game, "NORTH", OPEN_SEAT, kingdom="HILL")
    HandIn.objects.update(saved_at=timezone.now() - rules.SILENCE)
    with pytest.raises(Refusal, match="not absent"):
        propose(game, "NORTH", OPEN_SEAT, kingdom="EAST")
    assert cast(propose(game, "NORTH", OPEN_SEAT, kingdom="HILL"), by="SOUTH") == "carried"
    assert seat(game, "HILL").on_offer


def test_a_vanished_majority_keeps_its_seats_for_only_a_week(db):
    vote = propose(stalled(), "NORTH", OPEN_SEAT, kingdom="HILL")
    assert (swept(vote), a_week_later(vote)) == ("open", "carried")


@pytest.mark.parametrize(
    ("span", "against", "state"),
    [(None, "", "carried"), (None, "EAST", "failed"), (14 * DAY, "", "open")],
)
def test_after_a_week_those_who_vote_decide_on_a_pause_with_no_end(table, span, against, state):
    cast(propose(table, "NORTH", PAUSE, span=span), by="SOUTH EAST")
    vote = propose(table, "HILL", RESUME)
    assert cast(vote, False, by=against) == swept(vote) == "open"
    assert a_week_later(vote) == state


def test_silence_neither_ends_nor_pauses_a_game(table):
    votes = [propose(table, "NORTH", kind) for kind in (END, PAUSE)]
    assert [a_week_later(vote) for vote in votes] == ["open", "open"]


def test_a_dormant_game_is_not_extended_since_it_wakes_with_a_whole_turn(table):
    miss_a_turn(table, *map(str.upper, FOUR))
    let_deadline_pass(table)
    assert take_lease(table.pk, 2) is None
    with pytest.raises(Refusal, match="waiting for its players"):
        propose(table, "NORTH", EXTEND, span=DAY)


def test_a_pause_keeps_its_length_when_the_clock_is_set_back(table):
    vote = propose(table, "NORTH", PAUSE, span=DAY)
    cast(vote, by="SOUTH EAST")
    before = vote.resume_at
    set_back(timezone.now() - 365 * DAY, 365 * DAY)
    assert deadlines.end_of_pause(now_of(table)) == before - 365 * DAY


def test_one_of_two_cannot_vote_the_other_out_and_end_the_game_in_one_turn(db):
    game = set_table(interval=DAY)
    miss_a_turn(game, "SOUTH")
    assert propose(game, "NORTH", OPEN_SEAT, kingdom="SOUTH").state == "carried"
    with pytest.raises(Refusal, match="until it is run to return"):
        propose(game, "NORTH", END)


def test_during_a_run_a_pause_carries_an_extension_is_too_late_and_a_seat_waits(table):
    miss_a_turn(table, "HILL")
    extension, pause = propose(table, "NORTH", EXTEND, span=DAY), propose(table, "NORTH", PAUSE)
    opening = propose(table, "NORTH", OPEN_SEAT, kingdom="HILL")
    let_deadline_pass(table)
    lease = take_lease(table.pk, 2)

    with pytest.raises(Refusal, match="it lapsed"):
        cast(extension, by="SOUTH")
    assert cast(opening, by="SOUTH") == "open"
    assert cast(pause, by="SOUTH EAST") == "carried"
    assert not lease.turn_while_held().exists()
    assert swept(opening) == "carried"


def test_ending_takes_everyone_even_one_who_is_away_and_leaves_the_game_unranked(db):
    game = start(("WEST", "EAST", "HILL"), seed=None)
    run(game)
    go_away(seat(game, "HILL"), 2, 2)
    vote, other = propose(game, "WEST", END), propose(game, "WEST", PAUSE)
    assert game.ranked
    assert cast(vote, by="EAST") == "open"
    assert cast(vote, by="HILL") == "carried"

    ended = now_of(game)
    record_results()
    assert (ended.is_finished, ended.ranked, ended.results.count()) == (True, False, 0)
    ratings = [placing["rating"] for placing in ended.standings]
    assert ratings == sorted(ratings, reverse=True)
    assert len(ratings) == game.seats.count()
    assert swept(other) == "lapsed"
    assert told("west")[-1].startswith("The game is over")
    assert not [text for text in told("west") if "GM" in text]


def test_one_vote_against_ends_a_vote_to_end(table):
    assert cast(propose(table, "NORTH", END), False, by="HILL") == "failed"


def test_proposals_cannot_be_repeated_or_piled_up(table):
    vote = propose(table, "NORTH", END)
    with pytest.raises(Refusal, match="already open"):
        propose(table, "SOUTH", END)
    cast(vote, False, by="SOUTH")
    with pytest.raises(Refusal, match="turned that down"):
        propose(table, "NORTH", END)
    for _ in range(rules.MOST_PROPOSALS - 1):
        voting.withdraw(seat(table, "NORTH"), propose(table, "NORTH", PAUSE).pk)
    with pytest.raises(Refusal, match="5 proposals in 1 day"):
        propose(table, "NORTH", PAUSE)
    table.votes.update(proposed_at=timezone.now() - DAY)
    assert propose(table, "NORTH", END).is_open


def test_only_the_proposer_withdraws(table):
    vote = propose(table, "NORTH", PAUSE)
    with pytest.raises(Refusal, match="Only its proposer"):
        voting.withdraw(seat(table, "SOUTH"), vote.pk)
    assert voting.withdraw(seat(table, "NORTH"), vote.pk).state == "withdrawn"


@pytest.mark.parametrize(
    ("kind", "details", "why"),
    [
        (EXTEND, {}, "by how long"),
        (EXTEND, {"span": 17 * DAY}, "to 16 days"),
        (END, {"span": DAY}, "has a length"),
        (END, {"kingdom": "HILL"}, "names a kingdom"),
        (RESUME, {}, "not paused"),
        (PAUSE, {"reason": "a" * 201}, "shorten it to 200"),
    ],
)
def test_a_senseless_proposal_is_refused_and_leaves_no_trace(table, kind, details, why):
    with pytest.raises(Refusal, match=why):
        propose(table, "NORTH", kind, **details)
    assert not table.votes.exists()
    assert told("south") == []


def test_a_reason_needs_the_right_to_write(table):
    Writer.objects.create(tenure=seat(table, "NORTH").tenures.get(), silenced=True)
    with pytest.raises(Refusal, match="may not write"):
        propose(table, "NORTH", PAUSE, reason="Hear me")
    Game.objects.update(contact=Game.Contact.NONE)
    with pytest.raises(Refusal, match="are secret"):
        propose(table, "SOUTH", PAUSE, reason="Attack Hill")


def test_a_deleted_account_leaves_no_reason_and_no_ballot(table):
    vote = propose(table, "NORTH", PAUSE, reason="I am in hospital")
    delete_account(account("north"))
    assert (swept(vote), vote.reason, Ballot.objects.count()) == ("open", "", 0)


def test_a_sweep_asks_no_more_of_many_open_votes_than_of_one(table, django_assert_num_queries):
    with django_assert_num_queries(2):
        voting.settle_votes()
    for game in (table, set_table(FOUR), set_table(FOUR)):
        propose(game, "NORTH", PAUSE)
        with django_assert_num_queries(5):
            voting.settle_votes()
