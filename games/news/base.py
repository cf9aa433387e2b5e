"""What all kinds of notice have in common."""

from datetime import date, timedelta, tzinfo
from typing import Any, ClassVar

import msgspec
from django.db.models import TextChoices

from games.time_words import Deadline, describe_span
from games.wording import say


class NoticeKind(TextChoices):
    """The groups among which a person chooses their mail."""

    REPORT = "report", "A new report"
    REMINDER = "reminder", "A near deadline with no sheet"
    RECEIPT = "receipt", "A receipt for orders"
    LETTER = "letter", "A letter"
    DEADLINE = "deadline", "A change of deadline"
    SEAT = "seat", "A change of seat"
    VOTE = "vote", "A vote among the players"
    ANNOUNCEMENT = "announcement", "Word from the GM"
    TIDYING = "tidying", "A solo game that is to be deleted"
    TROUBLE = "trouble", "A game that needs its GM"


class News(msgspec.Struct, kw_only=True, tag=True, omit_defaults=True):
    """What a notice tells. Its `words` are filled in from its fields, and `due` follows them."""

    kind: ClassVar[NoticeKind]
    words: ClassVar[str]
    route: ClassVar[str] = ""  # the name of a URL that takes the game's id

    due: Deadline | None = None

    def without_deadline(self) -> str:
        facts = msgspec.structs.asdict(self)
        return say(self.words).format_map({name: _shown(fact) for name, fact in facts.items()})

    def text_in(self, zone: tzinfo) -> str:
        text = self.without_deadline()
        return f"{text} {self.due.text_in(zone)}" if self.due else text

    def stored(self) -> dict[str, Any]:
        facts: dict[str, Any] = msgspec.to_builtins(self)
        return facts


def _shown(fact: object) -> object:
    if isinstance(fact, timedelta):
        return describe_span(fact)
    if isinstance(fact, date):
        return f"{fact.day} {fact:%B %Y}"
    return ", ".join(fact) if isinstance(fact, list) else fact
