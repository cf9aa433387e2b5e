"""What players can vote on, as plain data, and its words."""

from datetime import timedelta

from django.db.models import TextChoices
from msgspec import Struct

from games.time_words import describe_span


class MotionKind(TextChoices):
    PAUSE = "pause", "Pause the game"
    RESUME = "resume", "Resume the game"
    EXTEND = "extend", "Extend the deadline"
    OPEN_SEAT = "open-seat", "Open an absentee’s seat"
    END = "end", "End the game as it stands"


class Motion(Struct, frozen=True, omit_defaults=True):
    """Its words follow “to”, as in “a vote to pause the game”."""

    kind: MotionKind
    span: timedelta | None = None  # of an extension, or of a pause with an end
    kingdom: str = ""  # the name of the absentee's

    def __str__(self) -> str:
        if self.kind == MotionKind.OPEN_SEAT:
            return f"open the seat of {self.kingdom}"
        words = self.kind.label.lower()
        if self.span:
            joint = "by" if self.kind == MotionKind.EXTEND else "for"
            return f"{words} {joint} {describe_span(self.span)}"
        return words
