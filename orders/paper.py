"""A sheet as its player sees it: lines, each with an order or the beginnings of one.

The rules read only the orders. All else here is kept in the sheet's `page_state`, and bends to the
orders if those are saved by some other way.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Self

import msgspec
from msgspec import Struct

from games.refusal import Refusal
from kingdoms.rules.terms import LossAcceptance, Section, Terrain, TroopTypeId
from orders.rules.catalogue import decode_orders, encode_orders
from orders.rules.sheet.order import Command, Order, WarForm

MOST_DECLARATIONS = 500
MOST_ORDERS = 1500  # commands and forms as well, which may name anybody
UNDO_DEPTH = 10
LOOSE = "d-"  # begins the key of a line that is there only while something is written on it

Typed = dict[str, list[str]]  # what a form held, by field


class Draft(Struct, frozen=True, omit_defaults=True):
    """What was typed on a line that is not yet an order."""

    kind: str
    typed: Typed = {}
    problem: str = ""  # none if it is only unfinished
    unconfirmed: bool = False


class Entry(Struct, frozen=True):
    order: Order | None = None
    draft: Draft | None = None
    reason: str = ""  # why an adviser wrote it


class Formation(Struct, frozen=True, kw_only=True):
    """A saved battle plan. It names kinds of troop, so that it serves another army."""

    name: str
    terrain: Terrain
    lines: tuple[tuple[TroopTypeId | None, ...], ...]
    loss_acceptance: LossAcceptance
    disengage: tuple[Section, ...]
    disengage_at: int


@dataclass
class Step:
    """One change that can be undone."""

    label: str
    before: dict[str, Entry | None]


class _StoredLine(Struct, omit_defaults=True):
    key: str
    order: dict[str, Any] | None = None
    draft: Draft | None = None
    reason: str = ""

    @classmethod
    def of(cls, key: str, entry: Entry | None) -> Self:
        if entry is None:
            return cls(key)
        order = encode_orders([entry.order])[0] if entry.order else None
        return cls(key, order, entry.draft, entry.reason)

    def entry(self) -> Entry | None:
        order = decode_orders([self.order])[0] if self.order else None
        return Entry(order, self.draft, self.reason) if order or self.draft else None


class _Stored(Struct, kw_only=True):
    lines: list[_StoredLine] = []
    undo: list[tuple[str, list[_StoredLine]]] = []
    standing: list[dict[str, Any]] = []
    formations: list[Formation] = []
    last_edit: str = ""


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=5).hexdigest()


def command_key(subject: str) -> str:
    return f"c-{subject.replace(' ', '-')}"


def home_of(order: Order) -> str:
    """The key of the line on which an order belongs."""
    if isinstance(order, Command):
        return command_key(order.subject)
    if isinstance(order, WarForm):
        return f"f-{order.kind()}-{getattr(order, order.__struct_fields__[0])}"
    return LOOSE + digest(str(order))


@dataclass
class Paper:
    entries: dict[str, Entry] = field(default_factory=dict)
    undo: list[Step] = field(default_factory=list)
    standing: dict[str, Order] = field(default_factory=dict)  # by line; carried from turn to turn
    formations: list[Formation] = field(default_factory=list)  # carried likewise
    last_edit: str = ""  # so that an edit sent twice is made once

    @classmethod
    def read(cls, orders: list[Order], page_state: Mapping[str, Any]) -> Self:
        stored = msgspec.convert(page_state, _Stored)
        paper = cls(
            standing={home_of(order): order for order in decode_orders(stored.standing)},
            formations=stored.formations,
            last_edit=stored.last_edit,
        )
        saved = set(orders)
        for line in stored.lines:
            if (entry := line.entry()) and (entry.order is None or entry.order in saved):
                paper.entries[line.key] = entry
        placed = set(paper.orders)
        for order in dict.fromkeys(orders):
            if order not in placed:
                paper.entries[paper._free_key(order)] = Entry(order)
        if placed == saved:
            paper.undo = [
                Step(label, {line.key: line.entry() for line in lines})
                for label, lines in stored.undo
            ]
        return paper

    def page_state(self) -> dict[str, Any]:
        stored = _Stored(
            lines=[_StoredLine.of(*each) for each in self.entries.items()],
            undo=[
                (step.label, [_StoredLine.of(*each) for each in step.before.items()])
                for step in self.undo
            ],
            standing=encode_orders(self.standing.values()),
            formations=self.formations,
            last_edit=self.last_edit,
        )
        state: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(stored))
        return state

    @property
    def orders(self) -> list[Order]:
        return [entry.order for entry in self.entries.values() if entry.order]

    def order_on(self, key: str) -> Order | None:
        return self.entries[key].order if key in self.entries else None

    def keys_for(self, orders: Iterable[Order]) -> dict[Order, str]:
        """The line that each order would take: that of any order it cannot stand beside."""
        taken = {e.order.slot: key for key, e in reversed(self.entries.items()) if e.order}
        return {
            order: home_of(order)
            if isinstance(order, Command | WarForm)
            else taken.get(order.slot) or self._free_key(order)
            for order in orders
        }

    def write(self, key: str, entry: Entry | None) -> None:
        """Change one line by hand. No later undoing will touch it."""
        self._set({key: entry})
        for step in self.undo:
            step.before.pop(key, None)
        self.undo = [step for step in self.undo if step.before]

    def rewrite(self, label: str, changes: Mapping[str, Entry | None]) -> int:
        """Change any number of lines as one step that can be undone, and say how many differ."""
        changes = {key: new for key, new in changes.items() if new != self.entries.get(key)}
        if changes:
            step = Step(label, {key: self.entries.get(key) for key in changes})
            self._set(changes)
            self.undo = [*self.undo, step][-UNDO_DEPTH:]
        return len(changes)

    def take_back(self) -> str:
        """Undo the last step, and return its label."""
        if not self.undo:
            raise Refusal("There is nothing to undo.")
        self._set(self.undo[-1].before)
        return self.undo.pop().label

    def _set(self, changes: Mapping[str, Entry | None]) -> None:
        entries = {key: entry for key, entry in {**self.entries, **changes}.items() if entry}
        if _loose_lines(entries) > max(MOST_DECLARATIONS, _loose_lines(self.entries)):
            raise Refusal(
                f"A sheet holds at most {MOST_DECLARATIONS} declarations, so this was not saved. "
                "Remove some first."
            )
        if len(entries) > max(MOST_ORDERS, len(self.entries)):
            raise Refusal(
                f"A sheet holds at most {MOST_ORDERS:,} orders, so this was not saved. "
                "Remove some first."
            )
        self.entries = entries

    def _free_key(self, order: Order) -> str:
        return self.spare_key(order) if self.order_on(home_of(order)) else home_of(order)

    def spare_key(self, order: Order) -> str:
        """An empty line among the declarations, for an order whose own line is taken."""
        key = LOOSE + digest("spare", str(order))
        while key in self.entries:
            key = LOOSE + digest(key)
        return key


def _loose_lines(entries: Mapping[str, Entry]) -> int:
    return sum(key.startswith(LOOSE) for key in entries)
