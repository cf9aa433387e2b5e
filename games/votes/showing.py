"""A game's votes as one of its players sees them. They name kingdoms, and never people."""

from dataclasses import dataclass
from datetime import datetime

from games.deadlines import end_of_pause
from games.letters.models import Block
from games.models import Game, Seat, Tenure, Turn
from games.motions import MotionKind
from games.pace import DAY
from games.votes import rules
from games.votes.counting import VoteCount, ayes_needed, count_ballots, electorate_of
from games.votes.models import Vote


@dataclass(frozen=True)
class ShownVote:
    vote: Vote
    count: VoteCount
    secret: bool  # then neither its proposer nor any other's ballot may be shown
    reason: str  # blank for a reader who has blocked its writer
    waits_until: datetime | None
    may_vote: bool
    answer: bool | None
    mine: bool
    about_me: bool

    @property
    def last_turn(self) -> int:
        """The turn at whose running it lapses."""
        return self.vote.turn + (self.vote.kind not in rules.FOR_ONE_TURN)

    @property
    def lapses_first(self) -> bool:
        """At this pace its last turn is run long before `waits_until`, so that date is no news."""
        game = self.vote.game
        return bool(game.interval and not game.is_paused and game.interval <= DAY)


@dataclass(frozen=True)
class MotionOnOffer:
    """Something that the reader may propose now."""

    kind: MotionKind
    absentee: Tenure | None
    voters: int

    @property
    def needed(self) -> int:
        return ayes_needed(self.kind, self.voters)


@dataclass(frozen=True)
class VotingState:
    open: list[ShownVote]
    motions: list[MotionOnOffer]
    has_vote: bool
    takes_reason: bool
    resume_at: datetime | None
    secret: bool = False


def voting_state(seat: Seat, turn: Turn) -> VotingState:
    game = turn.game
    if game.solo or game.is_finished:
        return VotingState([], [], has_vote=False, takes_reason=False, resume_at=None)
    electorate = electorate_of(game.pk)
    reader = next((each for each in electorate if each.seat_id == seat.pk), None)
    votes = list(game.votes.open().with_kingdoms().prefetch_related("ballots"))
    blocks = Block.objects.filter(blocker__seat=seat, blocker__ended_at=None)
    blocked = set(blocks.values_list("blocked", flat=True)) if votes else set()
    return VotingState(
        open=[_shown(vote, game, electorate, reader, seat, blocked) for vote in votes],
        motions=_motions(turn, electorate, reader, votes) if reader else [],
        has_vote=reader is not None,
        takes_reason=reader is not None and rules.bar_to_reason(game, reader) is None,
        resume_at=end_of_pause(game),
        secret=rules.is_secret(game),
    )


def _shown(
    vote: Vote,
    game: Game,
    electorate: list[Tenure],
    reader: Tenure | None,
    seat: Seat,
    blocked: set[int],
) -> ShownVote:
    count, secret = count_ballots(vote, electorate), rules.is_secret(game)
    return ShownVote(
        vote=vote,
        count=count,
        secret=secret,
        reason="" if secret or vote.proposer_id in blocked else vote.reason,
        waits_until=rules.end_of_waiting(vote, game),
        may_vote=reader in count.voters,
        answer=True if reader in count.ayes else False if reader in count.noes else None,
        mine=vote.proposer.player_id == seat.player_id,
        about_me=reader is not None and reader == vote.absentee,
    )


def _motions(
    turn: Turn, electorate: list[Tenure], reader: Tenure, votes: list[Vote]
) -> list[MotionOnOffer]:
    absent = [each for each in rules.absentees(turn, electorate) if each != reader]
    before_them = {(vote.kind, vote.absentee) for vote in votes}
    return [
        MotionOnOffer(kind, absentee, len(electorate) - bool(absentee))
        for kind in MotionKind
        if rules.bar_to_motion(kind, turn, electorate) is None
        for absentee in (absent if kind == MotionKind.OPEN_SEAT else [None])
        if (kind, absentee) not in before_them
    ]
