"""A sheet as its player sees it: lines, each with an order or the beginnings of one.

The rules read only the orders. All else here is kept in the sheet's `page_state`, and follows the
orders if those are saved by some other way.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import chain, count, takewhile
from typing import Any, Self

import msgspec
from msgspec import Struct

from engine.catalogue.orders import decode_orders, encode_orders
from engine.optional.faith.offerings import Donate
from engine.orders.sheet.order import Command, Order, WarForm
from engine.world.terms import ArmyId, LossAcceptance, Section, Terrain, TroopTypeId
from games.refusal import Refusal
from orders.applied_edits import AppliedEdits
from orders.history import Direction, History, UndoStep

MOST_DECLARATIONS = 500
MOST_ORDERS = 1500  # commands and forms as well, which may name anybody
MOST_FORMATIONS = 20
REPEATED = "As on your last sheet."  # the reason on a yearly order, until its player changes it
LOOSE = "d-"  # begins the key of a line that is there only while something is written on it
STANDING = "standing:"  # before a line's key, names its standing command
STANDS = "standing"  # the name of the tick that makes a command stand
PLAN = "plan:"  # before a name, names a saved battle plan

Typed = dict[str, list[str]]  # what a form held, by field


class UnfinishedOrder(Struct, frozen=True, omit_defaults=True):
    """What was typed on a line that is not yet an order."""

    kind: str
    typed: Typed = {}
    problem: str = ""  # none if it is only unfinished
    unconfirmed: bool = False


class SheetEntry(Struct, frozen=True):
    order: Order | None = None
    draft: UnfinishedOrder | None = None
    reason: str = ""  # why an adviser wrote it
    # Those of a campaign: on its intent, and next turn on the form that was filled in for them.
    armies: tuple[ArmyId, ...] = ()


class Formation(Struct, frozen=True, kw_only=True):
    """A saved battle plan. It names kinds of troop, so that it serves another army."""

    name: str
    terrain: Terrain
    lines: tuple[tuple[TroopTypeId | None, ...], ...]
    loss_acceptance: LossAcceptance
    disengage: tuple[Section, ...]
    disengage_at: int


# All that a player can change on a sheet, by key: lines, standing commands and saved plans.
Contents = Mapping[str, SheetEntry | Formation | None]


class _StoredItem(Struct, omit_defaults=True):
    key: str
    order: dict[str, Any] | None = None
    draft: UnfinishedOrder | None = None
    reason: str = ""
    formation: Formation | None = None
    armies: tuple[ArmyId, ...] = ()

    @classmethod
    def of(cls, key: str, held: SheetEntry | Formation | None) -> Self:
        if not isinstance(held, SheetEntry):
            return cls(key, formation=held)
        order = encode_orders([held.order])[0] if held.order else None
        return cls(key, order, held.draft, held.reason, armies=held.armies)

    def entry(self) -> SheetEntry | None:
        order = decode_orders([self.order])[0] if self.order else None
        entry = SheetEntry(order, self.draft, self.reason, self.armies)
        return entry if order or self.draft else None


_StoredSteps = list[tuple[str, list[_StoredItem]]]


class _Stored(Struct, kw_only=True):
    lines: list[_StoredItem] = []
    undo: _StoredSteps = []
    undo_names: list[str] = []
    redo: _StoredSteps = []
    redo_names: list[str] = []
    standing: list[dict[str, Any]] = []
    formations: list[Formation] = []
    campaigns: list[_StoredItem] = []  # some of the lines again, for the next turn and for exports
    yearly: list[dict[str, Any]] = []  # orders that the next sheet begins with
    last_edit: str = ""  # of each page, with spaces between


def _stored(contents: Contents) -> dict[str, _StoredItem]:
    return {key: _StoredItem.of(key, held) for key, held in contents.items()}


def _contents(items: Iterable[_StoredItem]) -> Contents:
    return {item.key: item.formation or item.entry() for item in items}


def _steps(stored: _StoredSteps, names: list[str]) -> list[UndoStep[_StoredItem]]:
    """They stay as they were stored until one is undone, so a long history costs little."""
    named = zip(stored, chain(names, map(str, count())), strict=False)
    return [
        UndoStep(label, {item.key: item for item in items}, name) for (label, items), name in named
    ]


def campaigns_in(page_state: Mapping[str, Any]) -> list[SheetEntry]:
    items = msgspec.convert(page_state.get("campaigns", []), list[_StoredItem])
    return [entry for item in items if (entry := item.entry())]


def stands(entry: SheetEntry, standing: Order | None) -> bool:
    """Whether a line is ticked as a standing command. A draft holds its own tick."""
    if entry.draft:
        return STANDS in entry.draft.typed
    return entry.order is not None and entry.order == standing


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
class WorkingSheet:
    entries: dict[str, SheetEntry] = field(default_factory=dict)
    history: History[_StoredItem] = field(default_factory=History)
    standing: dict[str, Order] = field(default_factory=dict)  # by line; carried from turn to turn
    formations: list[Formation] = field(default_factory=list)  # carried likewise
    made: AppliedEdits = field(default_factory=AppliedEdits)

    @classmethod
    def read(cls, orders: list[Order], page_state: Mapping[str, Any]) -> Self:
        stored = msgspec.convert(page_state, _Stored)
        lines = stored.lines or stored.campaigns
        working = cls(
            entries={line.key: entry for line in lines if (entry := line.entry())},
            standing={home_of(order): order for order in decode_orders(stored.standing)},
            formations=stored.formations,
            made=AppliedEdits(stored.last_edit.split()),
        )
        if set(working.orders) == set(orders):
            undo, redo = stored.undo, stored.redo
            working.history = History(
                _steps(undo, stored.undo_names), _steps(redo, stored.redo_names)
            )
        else:
            working.hold_only(orders)
        return working

    def page_state(self) -> dict[str, Any]:
        undo, redo = self.history.undo, self.history.redo
        stored = _Stored(
            lines=list(_stored(self.entries).values()),
            undo=[(step.label, list(step.replaced.values())) for step in undo],
            undo_names=[step.name for step in undo],
            redo=[(step.label, list(step.replaced.values())) for step in redo],
            redo_names=[step.name for step in redo],
            standing=encode_orders(self.standing.values()),
            formations=self.formations,
            campaigns=list(_stored(self.campaigns).values()),
            yearly=encode_orders(self.yearly),
            last_edit=" ".join(self.made.names),
        )
        state: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(stored))
        if not state["yearly"]:
            del state["yearly"]
        return state

    @property
    def contents(self) -> Contents:
        return {
            **self.entries,
            **{STANDING + key: SheetEntry(order) for key, order in self.standing.items()},
            **{PLAN + each.name: each for each in self.formations},
        }

    @classmethod
    def holding(cls, contents: Contents) -> Self:
        """A sheet with no history."""
        working = cls()
        for key, held in contents.items():
            if isinstance(held, Formation):
                working.formations.append(held)
            elif held and held.order and key.startswith(STANDING):
                working.standing[key.removeprefix(STANDING)] = held.order
            elif held:
                working.entries[key] = held
        return working

    def copy(self) -> Self:
        """One to work on, which the original can then `become`."""
        return self.holding(self.contents)

    def to_plain(self) -> object:
        """The contents, as JSON values."""
        return msgspec.to_builtins(list(_stored(self.contents).values()))

    @classmethod
    def from_plain(cls, plain: object) -> Self:
        return cls.holding(_contents(msgspec.convert(plain, list[_StoredItem])))

    @property
    def orders(self) -> list[Order]:
        return [entry.order for entry in self.entries.values() if entry.order]

    @property
    def yearly(self) -> list[Order]:
        """The orders that are repeated on every turn, though no character gives them."""
        return [order for order in self.orders if isinstance(order, Donate)]

    @property
    def campaigns(self) -> dict[str, SheetEntry]:
        return {key: entry for key, entry in self.entries.items() if entry.armies}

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

    def write(self, key: str, entry: SheetEntry | None) -> None:
        """Change one line, leaving no step to undo: for a copy, or a sheet that is being begun."""
        self._set({key: entry})

    def hold_only(self, orders: Iterable[Order]) -> None:
        """Take off every other order, leaving no step. Those that stay keep their lines."""
        wanted = dict.fromkeys(orders)
        self.entries = {k: e for k, e in self.entries.items() if not e.order or e.order in wanted}
        placed = set(self.orders)
        for order in wanted:
            if order not in placed:
                self.entries[self._free_key(order)] = SheetEntry(order)

    def rewrite(self, label: str, changes: Contents, name: str = "") -> int:
        """Change any number of lines as one step that can be undone, and say how many differ.

        `label` finishes "Undo …". A step with the `name` of the last one continues that one.
        """
        if replaced := self._set(changes):
            step = UndoStep(label, _stored(replaced))
            step.name = name or step.name
            self.history.record(step, _stored({key: changes[key] for key in replaced}))
        return len(replaced)

    def become(self, label: str, other: "WorkingSheet") -> int:
        """Take another sheet's contents, as one step."""
        return self.rewrite(label, dict.fromkeys(self.contents) | dict(other.contents))

    def around(
        self, direction: Direction, step: UndoStep[_StoredItem]
    ) -> tuple["WorkingSheet", "WorkingSheet"]:
        """This sheet with the step's lines as the step left them, and as it found them."""
        left = _contents(self.history.left_by(direction, step).values())
        found = _contents(step.replaced.values())
        return self.holding({**self.contents, **left}), self.holding({**self.contents, **found})

    def displaced(self, label: str, *, since: str) -> dict[str, SheetEntry]:
        """The lines that steps with one label wrote over, after the last step with another."""
        recent = takewhile(lambda step: step.label != since, reversed(self.history.undo))
        items = (item for step in recent if step.label == label for item in step.replaced.values())
        return {item.key: entry for item in items if (entry := item.entry())}

    def reverse(self, direction: Direction, step: UndoStep[_StoredItem], changes: Contents) -> None:
        """Undo or redo a step, by these changes."""
        self.history.move(direction, step, _stored(self._set(changes)))

    def _set(self, changes: Contents) -> Contents:
        """Returns what was replaced."""
        before = self.contents
        after = self.holding({**before, **changes})
        if _loose_lines(after.entries) > max(MOST_DECLARATIONS, _loose_lines(self.entries)):
            raise Refusal(
                f"A sheet holds at most {MOST_DECLARATIONS} declarations, so this was not saved. "
                "Remove some first."
            )
        if len(after.entries) > max(MOST_ORDERS, len(self.entries)):
            raise Refusal(
                f"A sheet holds at most {MOST_ORDERS:,} orders, so this was not saved. "
                "Remove some first."
            )
        if len(after.formations) > max(MOST_FORMATIONS, len(self.formations)):
            raise Refusal(f"You can keep {MOST_FORMATIONS} plans. Forget one first.")
        self.entries, self.standing = after.entries, after.standing
        self.formations = after.formations
        return {key: before.get(key) for key, new in changes.items() if new != before.get(key)}

    def _free_key(self, order: Order) -> str:
        return self.spare_key(order) if self.order_on(home_of(order)) else home_of(order)

    def spare_key(self, order: Order) -> str:
        """An empty line among the declarations, for an order whose own line is taken."""
        key = LOOSE + digest("spare", str(order))
        while key in self.entries:
            key = LOOSE + digest(key)
        return key


def _loose_lines(entries: Mapping[str, SheetEntry]) -> int:
    return sum(key.startswith(LOOSE) for key in entries)
