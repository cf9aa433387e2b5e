"""Reasons: why an order was refused or failed, or a remark on its success.

Every reason is declared and worded in a module of this package, or of its optional rule's:

    class ArmyIsFull(Reason, frozen=True):
        words = "{army} is full at {limit} troops; choose another."
        army: ArmyId
        limit: int

A check returns `ArmyIsFull(army, limit)`, and an effect passes it to `given.fail`. Only the kind
and the facts are stored, so `words` may be changed freely, but never a class's or a field's name.
`wording.py` says how each type of fact is shown. A reason holds only what its kingdom may know.
"""

from typing import ClassVar

from msgspec import Struct

from engine.events import kebab


class AnyReason:
    """The type of a field that holds a reason. Its kind is found in the catalogue as it is read."""

    __slots__ = ()
    words: ClassVar[str]  # a whole sentence, with its facts in braces
    without_peace: ClassVar[str] = ""  # in a world with no peace years, if it must differ
    without_intrigue: ClassVar[str] = ""  # likewise, in a world with no spies


class Reason(Struct, AnyReason, frozen=True, tag=kebab, tag_field="reason"):
    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)
