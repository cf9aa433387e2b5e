"""What may be proposed, how often, and when a vote's moment has passed."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.clock import witnessed_now
from games.deadlines import end_of_pause
from games.letters.models import Writer
from games.models import Game, Tenure, Turn
from games.motions import MotionKind
from games.organiser.clock import PAUSED
from games.time_words import describe_span
from games.votes.counting import VoteCount, count_ballots
from games.votes.models import Vote, VoteState

SHORTEST_SPAN = timedelta(minutes=1)
LONGEST_SPAN = {MotionKind.PAUSE: timedelta(days=90), MotionKind.EXTEND: timedelta(days=16)}
LONGEST_VOTE = timedelta(days=14)
SILENCE = timedelta(days=3)  # after which someone is absent from a turn that has no deadline
LONGEST_WAIT = timedelta(days=7)  # for ballots, in a vote without which the game may never go on
MOST_PROPOSALS = 5  # by one player, in one `_quiet_time`
SHORTEST_QUIET, LONGEST_QUIET = timedelta(minutes=15), timedelta(days=1)
FOR_ONE_TURN = (MotionKind.EXTEND, MotionKind.END)  # the others outlast one run


def is_secret(game: Game) -> bool:
    """Friends know who wants a pause, so a ballot would unmask them. It could be a signal, too."""
    return game.anonymous or game.contact == Game.Contact.NONE


def absentees(turn: Turn, electorate: list[Tenure]) -> list[Tenure]:
    """Those with no sheet who missed the last turn, and those who hold up one with no deadline."""
    expected = [each for each in electorate if not each.seat.away]
    began = max(turn.opened_at, turn.moved_at or turn.opened_at)
    long_ago = timezone.now() - SILENCE
    stalled = turn.deadline is None and not turn.game.is_paused and began < long_ago
    hand_ins = {each.seat_id: each for each in turn.hand_ins.all()}

    def is_absent(tenure: Tenure) -> bool:
        if sheet := hand_ins.get(tenure.seat_id):
            holds_up = stalled and turn.game.run_when_ready and not sheet.ready
            return holds_up and sheet.saved_at < long_ago
        return tenure.seat.missed_in_a_row > 0 or (stalled and tenure.began_at < long_ago)

    return [each for each in expected if is_absent(each)]


def end_of_waiting(vote: Vote, game: Game) -> datetime | None:
    """When those who have voted decide alone, so that the vanished cannot hold a game for ever."""
    endless_pause = vote.kind == MotionKind.RESUME and end_of_pause(game) is None
    waits = endless_pause or vote.kind == MotionKind.OPEN_SEAT
    return vote.proposed_at + LONGEST_WAIT if waits else None


def deciding_count(vote: Vote, game: Game, electorate: list[Tenure]) -> VoteCount:
    count = count_ballots(vote, electorate)
    if _has_passed(vote.proposed_at + LONGEST_WAIT) and end_of_waiting(vote, game):
        return count_ballots(vote, count.ayes + count.noes)
    return count


def bar_to_motion(kind: str, turn: Turn, electorate: list[Tenure]) -> str | None:
    """Why a motion of this kind cannot be carried out as the game stands, if it cannot."""
    game = turn.game
    if game.is_finished:
        return "The game is over."
    match kind:
        case MotionKind.PAUSE if game.is_paused:
            return "The game is already paused."
        case MotionKind.RESUME if not game.is_paused:
            return "The game is not paused."
        case MotionKind.RESUME if not _players_may_resume(game):
            return "This pause is the GM’s or the host’s to end."
        case MotionKind.EXTEND if turn.deadline is None:
            return f"Turn {turn.number} has no deadline."
        case MotionKind.EXTEND if game.waits_for_players:
            return "The game is waiting for its players, and no deadline falls until one is back."
        case MotionKind.EXTEND if not turn.is_open or turn.run_requested:
            return f"Turn {turn.number} is being run."
        case MotionKind.END if len(electorate) == 1 and _has_just_opened_a_seat(turn):
            return "A seat was opened on this turn, and its player has until it is run to return."
    return None


def why_moot(vote: Vote, turn: Turn, electorate: list[Tenure]) -> str | None:
    """Why there is nothing to decide, or nobody to decide it. `turn` is the current one."""
    turns_since = turn.number - vote.turn
    if turns_since < 0:
        return "A turn has been taken back."
    if turns_since > (0 if vote.kind in FOR_ONE_TURN else 1):
        return f"Turn {turn.number - 1} has been run."
    if bar := bar_to_motion(vote.kind, turn, electorate):
        return bar
    if vote.absentee and vote.absentee not in absentees(turn, electorate):
        return _why_no_absentee(vote.absentee, electorate)
    if vote.kind == MotionKind.EXTEND and _is_already_extended(vote, turn):
        return "The deadline has already been put off by as much."
    if not count_ballots(vote, electorate).voters:
        return "Nobody is left to vote."
    if _has_passed(vote.proposed_at + LONGEST_VOTE):
        return f"It was open for {describe_span(LONGEST_VOTE)}."
    return None


def bar_to_span(kind: MotionKind, span: timedelta | None) -> str | None:
    longest = LONGEST_SPAN.get(kind)
    if span is None:
        return "Say by how long to extend the deadline." if kind == MotionKind.EXTEND else None
    if longest is None:
        return "Only a pause or an extension has a length."
    if not SHORTEST_SPAN <= span <= longest:
        return f"Give a length from {describe_span(SHORTEST_SPAN)} to {describe_span(longest)}."
    return None


def bar_to_reason(game: Game, proposer: Tenure) -> str | None:
    """A reason is a word to all the players, so it needs the right to write to them."""
    if is_secret(game):
        return "Votes in this game are secret, so leave out the reason."
    if Writer.objects.filter(tenure=proposer, silenced=True).exists():
        return "You may not write to the players of this game, so leave out the reason."
    return None


def bar_to_repeating(vote: Vote) -> str | None:
    """Every proposal is a notice to all, so nobody may make many, or press one that was refused."""
    alike = {"kind": vote.kind, "absentee": vote.absentee}
    if vote.game.votes.open().filter(**alike).exists():
        return "A vote on that is already open. Cast yours in it."
    quiet = _quiet_time(vote.game)
    recent = vote.proposer.votes_proposed.filter(proposed_at__gt=timezone.now() - quiet)
    if recent.filter(**alike, turn=vote.turn, state=VoteState.FAILED).exists():
        return (
            "The players have turned that down. You can ask again on the next turn, "
            f"or {describe_span(quiet)} after you last asked."
        )
    if recent.count() >= MOST_PROPOSALS:
        return (
            f"The limit is {MOST_PROPOSALS} proposals in {describe_span(quiet)}. "
            "Wait a while, then try again."
        )
    return None


def _has_passed(moment: datetime) -> bool:
    # The cheap test comes first, since this is asked at every sweep.
    return moment < timezone.now() and moment < witnessed_now()


def _quiet_time(game: Game) -> timedelta:
    return min(max(game.interval or LONGEST_QUIET, SHORTEST_QUIET), LONGEST_QUIET)


def _players_may_resume(game: Game) -> bool:
    """They can overrule their organiser, but not a GM, a failing turn or an import."""
    if game.waits_for_players or game.pause_reason.startswith(PAUSED):
        return True
    carried = game.votes.filter(kind=MotionKind.PAUSE, state=VoteState.CARRIED).last()
    return carried is not None and carried.pause_reason == game.pause_reason


def _has_just_opened_a_seat(turn: Turn) -> bool:
    """Or one of two players could end their game the moment that the other missed a turn."""
    opened = turn.game.votes.filter(state=VoteState.CARRIED, closed_on=turn.number)
    return opened.filter(absentee__ended_at=None, absentee__seat__on_offer=True).exists()


def _why_no_absentee(tenure: Tenure, electorate: list[Tenure]) -> str:
    if tenure in electorate:
        return f"The player of {tenure.seat.kingdom_name} is not absent."
    return f"The game no longer waits for that player of {tenure.seat.kingdom_name}."


def _is_already_extended(vote: Vote, turn: Turn) -> bool:
    assert vote.deadline and vote.span and turn.deadline
    return turn.deadline >= vote.deadline + vote.span
