"""What the parser returns: lines and orders whose names have not yet been looked up."""

from dataclasses import dataclass, field
from typing import Any

from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Order
from engine.world.terms import ArmyStatus, Term
from engine.world.tuning.rules import OptionalRule


@dataclass(frozen=True)
class Name:
    """A character, kingdom, province or troop type, by name."""

    text: str

    def __str__(self) -> str:
        return f'"{self.text}"'


@dataclass(frozen=True)
class TroopRange:
    """A range of unassigned troops."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"


@dataclass(frozen=True)
class Rest:
    """Every unassigned troop that no other line mentions."""

    def __str__(self) -> str:
        return "Rest"


@dataclass(frozen=True)
class AllSlaves:
    """As many slaves as the kingdom has."""

    def __str__(self) -> str:
        return "All"


@dataclass(frozen=True)
class ListPlace:
    """A character, by place in a battle's list of those present, from 1."""

    place: int

    def __str__(self) -> str:
        return str(self.place)


@dataclass(frozen=True)
class Caption:
    """A name written beside a code, as in "Khemi (142)". The two must agree."""

    noun: Noun
    name: str
    value: Any


@dataclass(frozen=True)
class Interruption:
    """A line inside a war form that is no part of it, and so might be the heading of another."""

    line: int
    text: str


@dataclass
class Clause:
    """One part of a war form."""

    said: list[tuple[str, Any]]  # each field that it gives, with the value; none if left blank
    captions: tuple[Caption, ...] = ()
    remarks: tuple[str, ...] = ()
    text: str = ""
    line: int = 0
    after: Interruption | None = None


@dataclass
class ParsedOrder:
    """An order whose values may still be open, such as a `Name`, `TroopRange` or `Rest`."""

    kind: type[Order]
    values: dict[str, Any]
    captions: tuple[Caption, ...] = field(default=(), compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)  # a name in one must agree
    clauses: list[Clause] = field(default_factory=list, compare=False)  # all are in `values` too
    status: ArmyStatus | None = None  # that which a change of status is meant to give
    terse: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        """The canonical form. An open value prints itself where its code would stand."""
        wish = f" to {self.status.title()}" if self.status else ""
        return f"{self.kind(**self.values)}{wish}"


@dataclass(frozen=True)
class IdleSubject:
    """Who is given no orders."""

    noun: Noun
    value: Any
    captions: tuple[Caption, ...] = ()
    army: str | None = None  # that with which a character is said to stay


class LineKind(Term):
    """What a line was taken to be."""

    ORDER = "order"
    CLAUSE = "clause"  # of the war form above it
    UNREADABLE = "unreadable"  # in whole or in part: it may still give the rest of a war form
    NO_ORDERS = "no-orders"
    BLANK_PROMPT = "blank-prompt"
    HEADER = "header"
    HEADING = "heading"
    GREETING = "greeting"
    SIGNATURE = "signature"
    QUOTED = "quoted"
    REMARK = "remark"

    @property
    def passed_over(self) -> bool:
        return self not in (LineKind.ORDER, LineKind.CLAUSE, LineKind.UNREADABLE)


@dataclass
class ParsedLine:
    """One line of the text, with what was read from it."""

    number: int
    text: str
    sense: LineKind
    parsed_orders: list[ParsedOrder] = field(default_factory=list)
    problem: str = ""  # why it is unreadable, and what to write
    notes: list[str] = field(default_factory=list)  # such as a spelling that was mended
    rivals: list[list[ParsedOrder]] = field(default_factory=list)  # if it is ambiguous
    idle: list[IdleSubject] = field(default_factory=list)  # those given no orders
    comment: str = ""  # what follows an order, after a #
    # For a piece of advice in `problem`, what a game with an optional rule says instead
    advice_by_rule: dict[str, dict[OptionalRule, str]] = field(default_factory=dict)


@dataclass
class Header:
    """What the header lines of a text say."""

    authentication: str | None = None  # eleven digits
    game: int | None = None
    kingdom: str | None = None  # a name or a code, as written
    turn: int | None = None


@dataclass
class ParsedText:
    """Every line that is not blank, with what was made of it."""

    header: Header = field(default_factory=Header)
    lines: list[ParsedLine] = field(default_factory=list)

    @property
    def parsed_orders(self) -> list[ParsedOrder]:
        return [parsed for line in self.lines for parsed in line.parsed_orders]

    @property
    def unreadable(self) -> list[ParsedLine]:
        return [line for line in self.lines if line.sense is LineKind.UNREADABLE]

    def __str__(self) -> str:
        return "".join(f"{parsed}\n" for parsed in self.parsed_orders)
