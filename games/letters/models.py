"""Letters, blocks and complaints. Each belongs to a tenure, so a seat's next player has none."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from games.letters.groups import JOINER
from games.models import Tenure

LONGEST_LETTER = 20_000  # characters


class Letter(models.Model):
    """With no recipient, it is a proclamation on the herald's board.

    A letter to a group is a row for each recipient, and these share their seal.
    """

    sender = models.ForeignKey(Tenure, models.CASCADE, related_name="letters_sent")
    recipient = models.ForeignKey(
        Tenure,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="letters_received",
        db_index=False,
    )
    group = models.TextField(blank=True, default="")  # its members' codes, the sender's among them
    readers = models.TextField(blank=True, default="")  # those of them to whom it went
    copy = models.PositiveSmallIntegerField(default=0)  # the sender is shown only copy 0
    turn = models.PositiveSmallIntegerField()
    text = models.TextField(blank=True)
    # A copy, so that the reader never sees what the sender learns later.
    enclosure_title = models.CharField(max_length=200, blank=True)
    enclosure = models.TextField(blank=True)
    seal = models.UUIDField(default=uuid4)  # a form sent twice makes one letter
    sent_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    struck = models.BooleanField(default=False)  # by a GM

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["sender", "seal", "copy"], name="one_letter_a_seal")
        ]
        indexes = [models.Index(fields=["recipient", "sender"], name="threads")]

    def __str__(self) -> str:
        if self.recipient is None:
            return f"Proclamation of {self.sender.seat.kingdom_name}"
        return f"Letter from {self.sender.seat.kingdom_name} to {self.recipient.seat.kingdom_name}"

    @property
    def reader_codes(self) -> list[str]:
        """The kingdoms to which it went. None, if it is a proclamation."""
        if self.group:
            return self.readers.split(JOINER)
        return [self.recipient.seat.kingdom] if self.recipient else []


class Writer(models.Model):
    tenure = models.OneToOneField(Tenure, models.CASCADE, related_name="writer")
    board_read_to = models.PositiveBigIntegerField(default=0)  # a letter's id
    silenced = models.BooleanField(default=False)  # by a GM

    def __str__(self) -> str:
        return str(self.tenure)


class Block(models.Model):
    blocker = models.ForeignKey(Tenure, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Tenure, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker.seat} blocks {self.blocked.seat}"


class Complaint(models.Model):
    """The only way in which a GM comes to read a letter."""

    letter = models.ForeignKey(Letter, models.CASCADE, related_name="complaints")
    complainant = models.ForeignKey(Tenure, models.CASCADE, related_name="complaints")
    reason = models.TextField(blank=True)
    made_at = models.DateTimeField("reported", default=timezone.now)
    settled = models.BooleanField(default=False)

    class Meta:
        verbose_name = "reported letter"
        ordering = ["settled", "-id"]
        constraints = [
            models.UniqueConstraint(fields=["letter", "complainant"], name="one_complaint")
        ]

    def __str__(self) -> str:
        return str(self.letter)
