"""The kinds of value that an order's field can hold.

A kind knows how its values are written, which of them a kingdom could choose, and what to say of
one that it could not.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from engine.events.reasons import Reason
from engine.events.reasons.sheet import NotAChoice, NumberOutOfRange
from engine.orders.sheet.context import SheetContext
from engine.world.terms import Term

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


class Noun(Term):
    """What a field's value names. Widgets and the reading of names go by this."""

    PROVINCE = "province"
    KINGDOM = "kingdom"
    CHARACTER = "character"
    ARMY = "army"
    TROOP = "troop"
    TROOP_TYPE = "troop-type"
    CREATURE = "creature"
    ARTEFACT = "artefact"
    NUMBER = "number"
    CHOICE = "choice"  # one of a closed list
    FLAG = "flag"
    TEXT = "text"
    PLEDGE = "pledge"  # one term of an offer
    LIST = "list"  # of `parts[0]`
    PAIR = "pair"  # of `parts`


@dataclass(frozen=True, eq=False)
class Kind(Generic[T]):
    """How one kind of field is read, written, checked and offered as a list of choices."""

    noun: Noun
    pattern: str  # of the canonical written form; it has no capturing group
    read: Callable[[str], T]
    write: Callable[[T], str] = str
    options: Callable[[SheetContext], Iterable[T]] = lambda context: ()
    label: Callable[[SheetContext, T], str] = lambda context, value: str(value)
    fault: Callable[[SheetContext, T], Reason | None] = lambda context, value: None
    open_ended: bool = False  # a value outside `options` may be typed in, on hearsay
    spellings: tuple[tuple[str, T], ...] = ()  # every way to write each value of a closed list
    parts: tuple["Kind[Any]", ...] = ()
    between: str = ""  # what is written between the parts of a list or a pair

    def simple_values(self, value: Any) -> Iterator[tuple["Kind[Any]", Any]]:
        """A value or, for a list or a pair, all that it holds: each with its own kind."""
        if self.parts:
            for part, each in self.split(value):
                yield from part.simple_values(each)
        elif value is not None:
            yield self, value

    def split(self, value: Any) -> Iterator[tuple["Kind[Any]", Any]]:
        """The items of a list or the halves of a pair, each with its kind."""
        parts = self.parts * len(value) if self.noun is Noun.LIST else self.parts
        return zip(parts, value, strict=True)


def choice(spellings: dict[T, Sequence[str]]) -> Kind[T]:
    """One of a closed list. Each value's first spelling is canonical, and its last is shown."""
    pairs = tuple((text, value) for value, texts in spellings.items() for text in texts)
    values = {text.lower(): value for text, value in pairs}
    return Kind(
        Noun.CHOICE,
        "|".join(sorted(values, key=len, reverse=True)),
        read=lambda text: values[text.lower()],
        write=lambda value: spellings[value][0] if value in spellings else str(value),
        options=lambda context: spellings,
        label=lambda context, value: spellings[value][-1] if value in spellings else str(value),
        fault=lambda context, value: (
            None
            if value in spellings
            else NotAChoice(tuple(texts[-1] for texts in spellings.values()))
        ),
        spellings=pairs,
    )


def named(members: Iterable[E]) -> Kind[E]:
    """Members of an enum, written as their names: "Set Piece"."""
    return choice({member: (member.name.replace("_", " ").title(),) for member in members})


def number(least: int, most: int) -> Kind[int]:
    return Kind(
        Noun.NUMBER,
        r"\d{1,9}",
        read=int,
        options=lambda context: range(least, most + 1),
        fault=lambda context, value: (
            None if least <= value <= most else NumberOutOfRange(least, most)
        ),
    )


def optional(kind: Kind[T]) -> Kind[T | None]:
    """A value, or none, which is written as a dash."""
    return Kind(
        kind.noun,
        f"{kind.pattern}|-",
        read=lambda text: None if text == "-" else kind.read(text),
        write=lambda value: "-" if value is None else kind.write(value),
        options=lambda context: (None, *kind.options(context)),
        label=lambda context, value: "none" if value is None else kind.label(context, value),
        fault=lambda context, value: None if value is None else kind.fault(context, value),
        open_ended=kind.open_ended,
        spellings=kind.spellings,
        parts=kind.parts,
        between=kind.between,
    )


def many(kind: Kind[T], between: str = ", ") -> Kind[tuple[T, ...]]:
    return Kind(
        Noun.LIST,
        f"(?:{kind.pattern})(?:{between}(?:{kind.pattern}))*",
        read=lambda text: tuple(kind.read(part) for part in text.split(between)),
        write=lambda values: between.join(kind.write(value) for value in values),
        label=lambda context, values: ", ".join(kind.label(context, value) for value in values),
        fault=lambda context, values: next(
            filter(None, (kind.fault(context, v) for v in values)), None
        ),
        parts=(kind,),
        between=between,
    )


def pair(first: Kind[Any], between: str, second: Kind[Any]) -> Kind[tuple[Any, Any]]:
    def read(text: str) -> tuple[Any, Any]:
        left, _, right = text.lower().partition(between.lower())
        return first.read(left), second.read(right)

    return Kind(
        Noun.PAIR,
        f"(?:{first.pattern}){between}(?:{second.pattern})",
        read=read,
        write=lambda both: f"{first.write(both[0])}{between}{second.write(both[1])}",
        label=lambda context, both: (
            f"{first.label(context, both[0])}{between}{second.label(context, both[1])}"
        ),
        fault=lambda context, both: first.fault(context, both[0]) or second.fault(context, both[1]),
        parts=(first, second),
        between=between,
    )


# A clause that is either there or not, and has no value of its own to write.
FLAG: Kind[bool] = Kind(
    Noun.FLAG, "", read=lambda text: True, options=lambda context: (False, True)
)
