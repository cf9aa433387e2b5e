"""A scenario's own telling of an event or a passage: plain text, with placeholders in braces."""

import re
from typing import Annotated

from msgspec import Meta, Struct

LONGEST_TELLING = 2000  # characters
MOST_PLACEHOLDERS = 20  # in one text
LONGEST_PHRASE = 400  # characters
# {province}, {who.his} or {troops:boy|boys}
PLACEHOLDER = re.compile(r"\{([a-z_]+(?:\.[a-z]+)?)(?::([^{}|]*)\|([^{}|]*))?\}")

TellingText = Annotated[str, Meta(max_length=LONGEST_TELLING)]
# A topic of a battle or a speech: its phrases, by the setting, troop or manner that they suit.
PhraseLists = dict[str, tuple[Annotated[str, Meta(max_length=LONGEST_PHRASE)], ...]]


class Telling(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    texts: tuple[TellingText, ...] = ()  # variants
    when: dict[str, tuple[bool | int | str, ...]] = {}  # each fact must have one of its values
    by: str = ""  # the number that picks the variant; without one, they take turns
    headline: TellingText = ""
