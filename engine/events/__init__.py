"""Events: what happened, as typed data.

An event holds only what its reader may know, so two sides of one affair usually get two events.
Each kind is declared in a module of this package, or of its optional rule's, and told by
`templates/events/<kind>.html`, with the tags of `kingdoms.templatetags.story`. Stored reports must
stay readable: never rename a kind or a field, and give a new field a default.
"""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import ClassVar

from msgspec import Struct

from engine.world.facts import Fact
from engine.world.terms import Term


class Chapter(Term):
    """Where in a report an event is told."""

    WAR = "war"
    COURT = "court"
    INTELLIGENCE = "intelligence"
    DIPLOMACY = "diplomacy"
    PARLEYS = "parleys"
    REALM = "realm"
    FORCES = "forces"
    ORDERS = "orders"
    STANDING = "standing"


class Urgency(IntEnum):
    """How much an event needs the ruler's attention. A report opens with the most urgent."""

    ROUTINE = 0
    NOTABLE = 1
    PRESSING = 2
    GRAVE = 3


def kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()


class Event(Struct, frozen=True, kw_only=True, tag=kebab, tag_field="event"):
    chapter: ClassVar[Chapter]
    urgency: ClassVar[Urgency] = Urgency.ROUTINE
    source: ClassVar[str] = "report"  # of the facts it reveals: "spies", "battle"

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def reveals(self) -> Iterable[Fact]:
        """What its reader's View is to remember of other kingdoms."""
        return ()
