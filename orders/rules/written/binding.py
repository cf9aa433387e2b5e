"""Turning what was read into orders, at a kingdom's desk. Whether they are legal is not asked."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from orders.rules.sheet.desk import Desk
from orders.rules.sheet.fields import OWN_CHARACTER
from orders.rules.sheet.kinds import Kind, Noun
from orders.rules.sheet.order import Order
from orders.rules.war.intents import IntentToRaid
from orders.rules.written.directory import Directory, UnboundError
from orders.rules.written.drafts import (
    Caption,
    Draft,
    Header,
    Line,
    ListPlace,
    Name,
    Reading,
    Rest,
    Sense,
    Span,
)

MOST_ORDERS = 2000  # more than a sheet holds


@dataclass
class BoundLine:
    number: int
    text: str
    sense: Sense
    orders: list[Order] = field(default_factory=list)
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # each `Order.subject` that is given no orders


@dataclass
class Binding:
    lines: list[BoundLine]
    doubts: list[str]  # where the header speaks of another kingdom or turn

    @property
    def orders(self) -> list[Order]:
        return list(dict.fromkeys(order for line in self.lines for order in line.orders))

    @property
    def unreadable(self) -> list[BoundLine]:
        return [line for line in self.lines if line.sense is Sense.UNREADABLE]


def bind(desk: Desk, reading: Reading) -> Binding:
    binder = _Binder(desk, reading)
    lines = [binder.line(line) for line in reading.lines]
    _count_raids(lines)
    return Binding(lines, list(_doubts(binder.directory, reading.header)))


class _Binder:
    def __init__(self, desk: Desk, reading: Reading) -> None:
        self.desk, self.directory = desk, Directory(desk)
        self.pool = range(1, len(desk.view.forces.pool) + 1)
        self.mentioned = list(_troops_mentioned(reading))
        self.notes: list[str] = []
        self.count = 0
        self.form_failed = False

    def line(self, line: Line) -> BoundLine:
        bound = BoundLine(line.number, line.text, line.sense, problem=line.problem)
        self.notes = []
        try:
            if line.rivals:
                self._settle(line, bound)
            elif line.drafts:
                self.form_failed = True
                bound.orders = self._orders(line.drafts)
                self.form_failed = False
            elif line.sense is Sense.CLAUSE and self.form_failed:
                self.notes.append("Its form is left out, for the reason given at its heading.")
            bound.idle = [name for each in line.idle for name in self._idle(each.noun, each.value)]
        except UnboundError as error:
            bound.sense, bound.problem, self.notes = Sense.UNREADABLE, str(error), []
        bound.notes = list(dict.fromkeys(line.notes + self.notes))
        return bound

    def _settle(self, line: Line, bound: BoundLine) -> None:
        """`C R Khemi` is plain once it is known that Khemi is a province and no character."""
        sound = []
        for drafts in line.rivals:
            self.notes = []
            try:
                sound.append((self._orders(drafts), self.notes))
            except UnboundError:
                continue
        self.notes = []
        if len({tuple(orders) for orders, _ in sound}) == 1:
            bound.orders, self.notes = sound[0]
            bound.sense, bound.problem = Sense.ORDER, ""

    def _orders(self, drafts: list[Draft]) -> list[Order]:
        if self.count > MOST_ORDERS:
            raise UnboundError(f"The lines above give over {MOST_ORDERS:,} orders; send fewer.")
        orders = [order for draft in drafts for order in self._expand(draft)]
        self.count += len(orders)
        return orders

    def _expand(self, draft: Draft) -> Iterator[Order]:
        for caption in draft.captions:
            self._agree(caption)
        kinds, values = draft.kind.fields(), dict[str, Any]()
        for name in (name for name in kinds if name in draft.values):
            values[name] = self._value(kinds[name], draft.values[name], values)
        spread = next((n for n, value in values.items() if isinstance(value, Span | Rest)), None)
        if spread is None:
            yield draft.kind(**values)
            return
        troops = self._troops(values[spread])
        if not troops:
            self.notes.append("No troop is left for this order.")
        yield from (draft.kind(**values | {spread: troop}) for troop in troops)

    def _value(self, kind: Kind[Any], value: Any, earlier: dict[str, Any]) -> Any:
        if kind.noun in (Noun.LIST, Noun.PAIR):
            parts = kind.parts * len(value) if kind.noun is Noun.LIST else kind.parts
            return tuple(self._value(*each, earlier) for each in zip(parts, value, strict=True))
        if isinstance(value, ListPlace):
            return self._listed(value.place, earlier["province"])
        if isinstance(value, Name):
            return self._named(kind, value.text)
        if kind.noun is Noun.KINGDOM and value not in self.desk.scenario.realms:
            # Any word of four letters was taken for a code.
            fits = self.directory.fitting(Noun.KINGDOM, value)
            return self._named(kind, value) if fits else value
        return value

    def _named(self, kind: Kind[Any], name: str) -> Any:
        value, in_full = self.directory.find(kind, name)
        if not in_full:
            self.notes.append(f"“{name}” is read as {self.directory.label(kind.noun, value)}.")
        return value

    def _agree(self, caption: Caption) -> None:
        fits = self.directory.fitting(caption.noun, caption.name)
        if caption.value in fits:
            return
        coded = self.directory.label(caption.noun, caption.value)
        if fits:
            named = self.directory.label(caption.noun, fits[0])
            raise UnboundError(f"The name says {named}, but the code says {coded}. Keep one.")
        self.notes.append(f"“{caption.name} {caption.value}” is read as {coded}.")

    def _listed(self, place: int, province: Any) -> Any:
        battle = self.desk.view.wars.battles.get(province)
        if battle is None:
            raise UnboundError(f"You have no set piece to fight in province {province} this turn.")
        if not 1 <= place <= len(battle.characters):
            raise UnboundError(
                f"This battle's list has no character {place}; it holds {len(battle.characters)}. "
                "Give a name or a code."
            )
        who = battle.characters[place - 1]
        self.notes.append(f"Character {place} in the battle's list is {self.desk.who(who)}.")
        return who

    def _troops(self, troops: Span | Rest | int) -> list[int]:
        if isinstance(troops, int):
            return [troops]
        if isinstance(troops, Rest):
            return [n for n in self.pool if not any(n in each for each in self.mentioned)]
        if troops.first > troops.last:
            raise UnboundError(f"The range {troops} runs backwards; put the lower number first.")
        if troops.first not in self.pool or troops.last not in self.pool:
            held = f"are numbered 1 to {len(self.pool)}" if self.pool else "are all assigned"
            raise UnboundError(f"There are no troops {troops}; those at the capital {held}.")
        return list(range(troops.first, troops.last + 1))

    def _idle(self, noun: Noun, value: Any) -> list[str]:
        if noun is Noun.TROOP:
            return [f"troop {number}" for number in self._troops(value)]
        return [self._named(OWN_CHARACTER, value.text) if isinstance(value, Name) else value]


def _troops_mentioned(reading: Reading) -> Iterator[range]:
    values = [
        value
        for draft in reading.drafts
        for name, value in draft.values.items()
        if draft.kind.fields()[name].noun is Noun.TROOP
    ]
    values += [e.value for line in reading.lines for e in line.idle if e.noun is Noun.TROOP]
    for value in dict.fromkeys(values):
        if not isinstance(value, Rest):
            first, last = (value, value) if isinstance(value, int) else (value.first, value.last)
            yield range(first, last + 1)


def _count_raids(lines: list[BoundLine]) -> None:
    """On paper a second raid on a province is asked for by a second line."""
    first: dict[int, tuple[BoundLine, int]] = {}
    for line in lines:
        written, line.orders = line.orders, []
        for order in written:
            if not isinstance(order, IntentToRaid):
                line.orders.append(order)
            elif order.province not in first:
                first[order.province] = line, len(line.orders)
                line.orders.append(order)
            else:
                home, place = first[order.province]
                earlier = home.orders[place]
                assert isinstance(earlier, IntentToRaid)
                home.orders[place] = replace(earlier, times=earlier.times + order.times)
                line.notes.append(f"This adds to the raids of line {home.number}.")


def _doubts(directory: Directory, header: Header) -> Iterator[str]:
    view = directory.desk.view
    if header.kingdom:
        fits = directory.fitting(Noun.KINGDOM, header.kingdom)
        if fits and view.kingdom not in fits:
            yield (
                f"These orders are headed for {directory.desk.name(fits[0])}, "
                f"but you rule {directory.desk.realm.name}."
            )
    if header.turn is not None and header.turn != view.today.turn:
        yield f"These orders are headed turn {header.turn}, but this is turn {view.today.turn}."
