from django.db import models
from django.utils import timezone

from games.models.seat import Seat, SeatQuerySet
from games.time_words import Deadline


class Turn(models.Model):
    """One turn of one game. Whatever touches a turn locks this row first: see `games.locking`."""

    class State(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed", "Being run"
        DONE = "done"

    game = models.ForeignKey("Game", models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(null=True, blank=True)  # when the deadline last was
    # The deadline before the server last moved it by itself: see `shift_deadline`.
    shifted_from = models.DateTimeField(null=True, blank=True)
    grace_granted = models.BooleanField(default=False)
    run_requested = models.BooleanField(default=False)
    queued_at = models.DateTimeField(null=True, blank=True)  # see `turns.solo`
    take_back_asked = models.BooleanField(default=False)  # of the turn before this one
    # It would run, but orders may lie unread in the mailbox: see `games.mailbox_state`.
    awaits_post_since = models.DateTimeField(null=True, blank=True)

    dispatched_at = models.DateTimeField(null=True, blank=True)  # last handed to a worker
    lease = models.UUIDField(null=True, blank=True)
    # A closed turn is left alone until then: its lease runs out, or its next attempt is due.
    held_until = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    takeovers = models.PositiveSmallIntegerField(default=0)  # leases that ran out
    last_error = models.TextField(blank=True)  # may hold the game's secrets
    failed_at = models.DateTimeField(null=True, blank=True)
    ran_at = models.DateTimeField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["game_id", "number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_turn_a_number")]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def due(self) -> Deadline:
        return Deadline(self.number, self.deadline)

    @property
    def due_unless_paused(self) -> Deadline | None:
        return None if self.game.is_paused else self.due

    def seats_without_sheet(self) -> SeatQuerySet:
        return Seat.objects.filter(game_id=self.game_id).awaited().exclude(hand_ins__turn=self)

    def seats_missing_it(self) -> SeatQuerySet:
        """Those for which the caretaker would play, whether or not the turn waits for them."""
        ruling = Seat.objects.held().filter(game_id=self.game_id, away=False, fallen=False)
        return ruling.exclude(hand_ins__turn=self)

    def is_owed_grace(self) -> bool:
        """Grace is for a slip, so whoever missed the last turn too earns none."""
        if self.grace_granted or not self.game.grace:
            return False
        return self.seats_without_sheet().filter(missed_in_a_row=0).exists()


class HandIn(models.Model):
    """A seat has saved a sheet for a turn. It counts, marked ready or not."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="hand_ins")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hand_ins")
    saved_at = models.DateTimeField(default=timezone.now)
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_hand_in_a_seat")]

    def __str__(self) -> str:
        return f"{self.seat}, {self.turn}"


class TakeBackConsent(models.Model):
    """While `turn` is open, a player agrees to take back the turn before it."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="consents")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="consents")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_consent_a_seat")]

    def __str__(self) -> str:
        return f"{self.seat}, {self.turn}"
