"""The players' votes."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from games.models import Seat, Tenure
from games.motions import MotionKind
from games.votes.models import LONGEST_REASON, Vote, VoteState
from games.votes.showing import ShownVote, voting_state
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.games import TurnNumber
from hyboria.api.lobby import Code
from hyboria.lobby.votes import MOST_MINUTES, shared_seat_or_404
from turns import voting

Minutes = Annotated[int, Meta(ge=1, le=MOST_MINUTES, description="Of a pause or an extension.")]


class MotionToPropose(RequestBody, kw_only=True):
    turn: TurnNumber
    motion: MotionKind
    minutes: Minutes | None = None
    kingdom: Code | None = None
    reason: Annotated[str, Meta(max_length=LONGEST_REASON)] = ""


class BallotToCast(RequestBody):
    agreed: bool


class OpenVote(Struct, kw_only=True):
    """Kingdoms are given by their codes. A secret vote has a null `proposer` and `ballots`."""

    id: int
    motion: MotionKind
    minutes: int | None
    kingdom: Annotated[str | None, Meta(description="The absentee's.")]
    text: str
    proposer: str | None
    reason: str
    proposed_at: datetime
    last_turn: Annotated[int, Meta(description="It lapses when this turn is run.")]
    needed: int
    waits_until: Annotated[
        datetime | None, Meta(description="Then a majority of those who have voted decides it.")
    ]
    ayes: int
    noes: int
    undecided: int
    ballots: Annotated[dict[str, bool] | None, Meta(description="Whether each has agreed.")]
    may_vote: bool
    agreed: Annotated[bool | None, Meta(description="Your own ballot, if you have cast it.")]


class PossibleMotion(Struct):
    motion: MotionKind
    kingdom: str | None
    needed: int


class GameVotes(Struct):
    open: list[OpenVote]
    may_propose: list[PossibleMotion]
    resumes_at: Annotated[datetime | None, Meta(description="The end of a pause that has one.")]


class VoteStanding(Struct):
    id: int
    state: VoteState


class Votes(Endpoint):
    @operation("listVotes")
    def get(self, request: Request, game_id: int) -> GameVotes:
        """The open votes, and what you may propose. Past votes are in the log."""
        return _votes(shared_seat_or_404(request, game_id))

    @operation("proposeVote", status=201)
    def post(self, request: Request, game_id: int, body: MotionToPropose) -> VoteStanding:
        """Open a vote, with yours in favour. A game that is ended by vote is unranked."""
        vote = voting.propose(
            shared_seat_or_404(request, game_id),
            body.turn,
            body.motion,
            span=timedelta(minutes=body.minutes) if body.minutes else None,
            kingdom=(body.kingdom or "").upper(),
            reason=body.reason,
        )
        return _standing(vote)


class CastBallot(Endpoint):
    @operation("castVote")
    def put(self, request: Request, game_id: int, vote_id: int, body: BallotToCast) -> VoteStanding:
        """Cast or change your vote."""
        seat = shared_seat_or_404(request, game_id)
        return _standing(voting.cast(seat, vote_id, agreed=body.agreed))


class WithdrawVote(Endpoint):
    @operation("withdrawVote")
    def post(self, request: Request, game_id: int, vote_id: int) -> VoteStanding:
        """Withdraw your own proposal."""
        return _standing(voting.withdraw(shared_seat_or_404(request, game_id), vote_id))


def _standing(vote: Vote) -> VoteStanding:
    return VoteStanding(vote.pk, VoteState(vote.state))


def _votes(seat: Seat) -> GameVotes:
    state = voting_state(seat, seat.game.current_turn())
    possible = [PossibleMotion(m.kind, _code(m.absentee), m.needed) for m in state.motions]
    return GameVotes([_open_vote(shown) for shown in state.open], possible, state.resume_at)


def _open_vote(shown: ShownVote) -> OpenVote:
    vote, count = shown.vote, shown.count
    ballots = {each.seat.kingdom: each in count.ayes for each in count.ayes + count.noes}
    return OpenVote(
        id=vote.pk,
        motion=MotionKind(vote.kind),
        minutes=vote.span // timedelta(minutes=1) if vote.span else None,
        kingdom=_code(vote.absentee),
        text=f"{vote}.",
        proposer=None if shown.secret else vote.proposer.seat.kingdom,
        reason=shown.reason,
        proposed_at=vote.proposed_at,
        last_turn=shown.last_turn,
        needed=count.needed,
        waits_until=shown.waits_until,
        ayes=len(count.ayes),
        noes=len(count.noes),
        undecided=len(count.undecided),
        ballots=None if shown.secret else ballots,
        may_vote=shown.may_vote,
        agreed=shown.answer,
    )


def _code(tenure: Tenure | None) -> str | None:
    return tenure.seat.kingdom if tenure else None
