from django.db import models
from django.utils import timezone

from games.models import Game, Tenure
from games.motions import Motion, MotionKind

LONGEST_REASON = 200  # characters


class VoteState(models.TextChoices):
    OPEN = "open"
    CARRIED = "carried"
    FAILED = "failed"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"


class VoteQuerySet(models.QuerySet["Vote"]):
    def open(self) -> "VoteQuerySet":
        return self.filter(state=VoteState.OPEN)

    def with_kingdoms(self) -> "VoteQuerySet":
        return self.select_related("proposer__seat", "absentee__seat")


class Vote(models.Model):
    """A motion before a game's players. It changes only under the lock of the current turn.

    People take part through their tenures, so an heir inherits no ballot and no absence.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="votes")
    turn = models.PositiveSmallIntegerField()  # on which it was proposed
    kind = models.CharField(max_length=10, choices=MotionKind)
    span = models.DurationField(null=True, blank=True)
    absentee = models.ForeignKey(Tenure, models.CASCADE, null=True, blank=True, related_name="+")
    deadline = models.DateTimeField(null=True, blank=True)  # the turn's, when it was proposed
    proposer = models.ForeignKey(Tenure, models.CASCADE, related_name="votes_proposed")
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)  # kept only while it is open
    proposed_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(
        max_length=10, choices=VoteState, default=VoteState.OPEN, db_index=True
    )
    closed_on = models.PositiveSmallIntegerField(null=True, blank=True)  # a turn's number
    # When the pause that it began is to end. Null again once that pause is over.
    resume_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = VoteQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A vote to {self.motion}"

    @property
    def is_open(self) -> bool:
        return self.state == VoteState.OPEN

    @property
    def outcome(self) -> str:
        """Of a closed vote, in words that follow “it”."""
        return "was withdrawn" if self.state == VoteState.WITHDRAWN else self.state

    @property
    def motion(self) -> Motion:
        kingdom = self.absentee.seat.kingdom_name if self.absentee else ""
        return Motion(MotionKind(self.kind), self.span, kingdom)

    @property
    def pause_reason(self) -> str:
        """What the game says while this vote keeps it paused."""
        return f"The players voted to {self.motion}."


class Ballot(models.Model):
    vote = models.ForeignKey(Vote, models.CASCADE, related_name="ballots", db_index=False)
    voter = models.ForeignKey(Tenure, models.CASCADE, related_name="ballots")
    agreed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["vote", "voter"], name="one_ballot_a_voter")]

    def __str__(self) -> str:
        return f"{self.voter.seat} on {self.vote}"
