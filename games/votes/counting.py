"""Who votes, and how a vote stands. Nothing is stored: every count is of those who vote now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from games.models import Seat, Tenure
from games.motions import MotionKind
from games.votes.models import Vote


@dataclass(frozen=True)
class VoteCount:
    ayes: list[Tenure]
    noes: list[Tenure]
    undecided: list[Tenure]
    needed: int

    @property
    def voters(self) -> list[Tenure]:
        return [*self.ayes, *self.noes, *self.undecided]

    @property
    def has_its_number(self) -> bool:
        return len(self.ayes) >= self.needed

    @property
    def is_out_of_reach(self) -> bool:
        return len(self.ayes) + len(self.undecided) < self.needed


def electorates(game_ids: Iterable[int]) -> dict[int, list[Tenure]]:
    """The active players of each game, in the order of their kingdoms' codes."""
    seats = Seat.objects.active().filter(game__in=set(game_ids))
    tenures = Tenure.objects.filter(seat__in=seats, ended_at=None).select_related("seat")
    found = defaultdict(list)
    for tenure in tenures.order_by("seat__kingdom"):
        found[tenure.seat.game_id].append(tenure)
    return found


def electorate_of(game_id: int) -> list[Tenure]:
    return electorates([game_id])[game_id]


def ayes_needed(kind: str, voters: int) -> int:
    return max(1, voters) if kind == MotionKind.END else voters // 2 + 1


def count_ballots(vote: Vote, electorate: list[Tenure]) -> VoteCount:
    answers = {ballot.voter_id: ballot.agreed for ballot in vote.ballots.all()}
    voters = [each for each in electorate if each.pk != vote.absentee_id]
    ayes, noes, undecided = (
        [each for each in voters if answers.get(each.pk) is answer]
        for answer in (True, False, None)
    )
    return VoteCount(ayes, noes, undecided, ayes_needed(vote.kind, len(voters)))
