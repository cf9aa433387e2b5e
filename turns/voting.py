"""Proposing, voting, and carrying out what the players decide.

A ballot is taken while a turn is being run, too. It is counted under the turn's lock, so it falls
wholly before that run is committed or wholly after.
"""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games import deadlines, log, news
from games.locking import lock_current_turn, lock_unplayed_turn
from games.models import Act, Seat, Tenure, Turn
from games.motions import MotionKind
from games.notices import tell, tell_players
from games.pace import clear_of_holidays
from games.refusal import Refusal
from games.seating import offer_seat
from games.votes import rules
from games.votes.counting import electorate_of, electorates
from games.votes.models import LONGEST_REASON, Ballot, Vote, VoteState
from games.wording import say
from turns.crashes import catch_crash
from turns.ending import end_game


@transaction.atomic
def propose(
    seat: Seat,
    number: int,
    kind: MotionKind,
    *,
    span: timedelta | None = None,
    kingdom: str = "",
    reason: str = "",
) -> Vote:
    """Open a vote, with the proposer's ballot for it. `kingdom` is an absentee's code."""
    turn = lock_unplayed_turn(seat.game_id, number)
    game, electorate = turn.game, electorate_of(seat.game_id)
    if game.solo:
        raise Refusal("A solo game has no votes.")
    proposer = _voter(seat, electorate)
    vote = Vote(game=game, turn=number, kind=kind, span=span, deadline=turn.deadline)
    vote.proposer, vote.reason = proposer, _tidied(reason)
    vote.absentee = _absentee(kind, kingdom, proposer, electorate)
    if bar := (
        rules.bar_to_span(kind, span)
        or (vote.reason and rules.bar_to_reason(game, proposer))
        or rules.bar_to_repeating(vote)
    ):
        raise Refusal(bar)
    vote.save()
    if moot := rules.why_moot(vote, turn, electorate):
        raise Refusal(f"There is nothing to vote on. {moot}")
    vote.ballots.create(voter=proposer, agreed=True)
    told = news.VoteProposed("A player" if rules.is_secret(game) else seat.title, vote.motion)
    log.record_news(turn, None, Act.Kind.VOTE, told)
    _settle(vote, turn, electorate)
    if vote.is_open:
        tell(game.seats.exclude(pk=seat.pk).values_list("player_id", flat=True), game, told)
    return vote


def cast(seat: Seat, vote_id: int, *, agreed: bool) -> Vote:
    """Cast or change a ballot. A repeat does nothing, even once the vote is closed."""
    with transaction.atomic():
        turn, vote, electorate = _lock_and_settle(seat, vote_id)
        if vote.is_open:
            voter = _voter(seat, electorate)
            if voter == vote.absentee:
                raise Refusal("You have no vote on your own seat. Save a sheet, and it lapses.")
            Ballot.objects.update_or_create(vote=vote, voter=voter, defaults={"agreed": agreed})
            _settle(vote, turn, electorate)
            return vote
    if vote.ballots.filter(voter__player=seat.player_id, agreed=agreed).exists():
        return vote
    raise _too_late(vote)


def withdraw(seat: Seat, vote_id: int) -> Vote:
    with transaction.atomic():
        turn, vote, _ = _lock_and_settle(seat, vote_id)
        if vote.proposer.player_id != seat.player_id:
            raise Refusal("Only its proposer can withdraw a vote. You can vote against it.")
        if vote.is_open:
            _close(vote, turn, VoteState.WITHDRAWN, news.VoteWithdrawn(vote.motion))
    if vote.state != VoteState.WITHDRAWN:
        raise _too_late(vote)
    return vote


def settle_votes() -> None:
    """For the sweep: recount every open vote, and end the pauses that have had their time.

    Seats and turns change in many ways, and none of those need know of votes.
    """
    for vote in _votes_to_settle():
        catch_crash(partial(_recount, vote))
    for vote in Vote.objects.filter(resume_at__lte=timezone.now()).select_related("game"):
        catch_crash(partial(_end_pause, vote))


def _votes_to_settle() -> list[Vote]:
    """A look at all games together, with no lock."""
    votes = list(Vote.objects.open().with_kingdoms().prefetch_related("ballots"))
    if not votes:
        return []
    voters = electorates(vote.game_id for vote in votes)
    unplayed = Turn.objects.filter(game__in={vote.game_id for vote in votes})
    unplayed = unplayed.exclude(state=Turn.State.DONE).select_related("game")
    turns = {turn.game_id: turn for turn in unplayed}

    def is_decided(vote: Vote) -> bool:
        turn, electorate = turns.get(vote.game_id), voters[vote.game_id]
        if turn is None or rules.why_moot(vote, turn, electorate):
            return True
        count = rules.deciding_count(vote, turn.game, electorate)
        return count.has_its_number or count.is_out_of_reach

    return [vote for vote in votes if is_decided(vote)]


@transaction.atomic
def _recount(vote: Vote) -> None:
    turn = lock_current_turn(vote.game)
    _settle(Vote.objects.get(pk=vote.pk), turn, electorate_of(vote.game_id))


@transaction.atomic
def _end_pause(vote: Vote) -> None:
    """A pause that another has begun since is theirs, and stays."""
    turn = lock_current_turn(vote.game)
    claimed = Vote.objects.filter(pk=vote.pk).exclude(resume_at=None).update(resume_at=None)
    if claimed and turn.game.is_paused and turn.game.pause_reason == vote.pause_reason:
        deadlines.resume(turn.game, turn.number, None)


def _lock_and_settle(seat: Seat, vote_id: int) -> tuple[Turn, Vote, list[Tenure]]:
    """The vote as a sweep would leave it now."""
    turn = lock_current_turn(seat.game)
    vote = turn.game.votes.with_kingdoms().filter(pk=vote_id).first()
    if vote is None:
        raise Refusal("This game has no such vote.")
    electorate = electorate_of(seat.game_id)
    _settle(vote, turn, electorate)
    return turn, vote, electorate


def _settle(vote: Vote, turn: Turn, electorate: list[Tenure]) -> None:
    if not vote.is_open:
        return
    count = rules.deciding_count(vote, turn.game, electorate)
    if why := rules.why_moot(vote, turn, electorate):
        _close(vote, turn, VoteState.LAPSED, news.VoteLapsed(vote.motion, why))
    elif count.is_out_of_reach:
        told = news.VoteFailed(vote.motion, len(count.ayes), len(count.noes))
        _close(vote, turn, VoteState.FAILED, told)
    # Seats cannot change during a run, so the sweep carries such a vote after it.
    elif count.has_its_number and (turn.is_open or vote.kind != MotionKind.OPEN_SEAT):
        carried = news.VoteCarried(vote.motion, len(count.ayes), len(count.noes))
        _close(vote, turn, VoteState.CARRIED, carried)
        _carry_out(vote, turn)


def _close(vote: Vote, turn: Turn, state: VoteState, told: news.VoteNews) -> None:
    vote.state, vote.closed_on, vote.reason = state, turn.number, ""
    vote.save()
    log.record_news(turn, None, Act.Kind.VOTE, told)
    # A change to the clock has a notice of its own, with the new deadline.
    told_anyway = state == VoteState.CARRIED and vote.kind in (MotionKind.PAUSE, MotionKind.EXTEND)
    if not (told_anyway or turn.game.is_finished):
        tell_players(turn.game, told)


def _carry_out(vote: Vote, turn: Turn) -> None:
    game = turn.game
    match vote.kind:
        case MotionKind.PAUSE:
            deadlines.pause(game, turn.number, vote.pause_reason, None)
            game.votes.exclude(resume_at=None).update(resume_at=None)
            vote.resume_at = timezone.now() + vote.span if vote.span else None
            vote.save()
        case MotionKind.RESUME:
            deadlines.resume(game, turn.number, None)
        case MotionKind.EXTEND:
            assert vote.span is not None
            later = clear_of_holidays(game, deadlines.extended(turn, turn.deadline, vote.span))
            deadlines.move_deadline(turn, later, news.DeadlineExtendedByVote(vote.span), None)
        case MotionKind.OPEN_SEAT:
            assert vote.absentee is not None
            offer_seat(game, vote.absentee.seat.kingdom)
        case MotionKind.END:
            end_game(game, turn.number, None)


def _voter(seat: Seat, electorate: list[Tenure]) -> Tenure:
    for tenure in electorate:
        if (tenure.seat_id, tenure.player_id) == (seat.pk, seat.player_id):
            return tenure
    if seat.on_offer and not seat.fallen:
        raise Refusal("Your seat is on offer, so you have no vote. Save a sheet to keep it.")
    raise Refusal(say("Only those who still rule a kingdom have a vote."))


def _absentee(
    kind: MotionKind, kingdom: str, proposer: Tenure, electorate: list[Tenure]
) -> Tenure | None:
    if kind != MotionKind.OPEN_SEAT:
        if kingdom:
            raise Refusal(say("Only a vote to open a seat names a kingdom."))
        return None
    absentee = next((each for each in electorate if each.seat.kingdom == kingdom), None)
    if absentee is None:
        raise Refusal(say("Name a kingdom that has a player, and whose seat is not yet on offer."))
    if absentee == proposer:
        raise Refusal("That seat is your own. You can hand it over for a while, or resign.")
    return absentee


def _tidied(reason: str) -> str:
    text = "".join(filter(str.isprintable, " ".join(reason.split())))
    if len(text) > LONGEST_REASON:
        raise Refusal(f"The reason has {len(text)} characters; shorten it to {LONGEST_REASON}.")
    return text


def _too_late(vote: Vote) -> Refusal:
    return Refusal(f"The vote to {vote.motion} is closed: it {vote.outcome}.")
