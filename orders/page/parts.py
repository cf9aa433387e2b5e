"""A line taken apart into what can be changed separately, and put together again.

A part is a field or, where the form has a control for each member of a list, one of those: one
army's tick, one character's place, one caster's spells. Battle lines are one part, since two
arrangements of the same troops cannot be mixed.
"""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order
from games.wording import say
from orders.page.battle_form import BattleLine
from orders.page.form_values import entry_from, read_values, required, typed_values
from orders.page.lines import SheetLine
from orders.page.receipt import details_of, in_words
from orders.page.war_forms import FormLine
from orders.working_sheet import STANDS, SheetEntry, Typed, UnfinishedOrder


class LinePart(NamedTuple):
    field: str
    member: Hashable = None

    @property
    def title(self) -> str:
        return say(self.field.replace("_", " "))


class UnmatchedText(NamedTuple):
    """Text that is the value of no field: a name that was not found, or a tick."""

    text: str


Parts = dict[LinePart, Any]  # one that is blank is left out


def kind_on(line: SheetLine, entry: SheetEntry | None) -> type[Order] | None:
    if entry and entry.order:
        return type(entry.order)
    if entry and entry.draft:
        return order_kinds().get(entry.draft.kind)
    return line.kind if isinstance(line, FormLine) else None


def parts_of(context: SheetContext, line: SheetLine, entry: SheetEntry | None) -> Parts:
    """A war form that is not written on has the parts of its blank."""
    kind, order = kind_on(line, entry), entry.order if entry else None
    typed = entry.draft.typed if entry and entry.draft else {}
    order = order or (line.blank if isinstance(line, FormLine) else None)
    values = asdict(order) if order else read_values(context, kind, typed)[0] if kind else {}
    fields, parts = kind.fields() if kind else {}, Parts()
    for name, value in values.items():
        if _has_members(fields[name]):
            for each in value:
                part = LinePart(name, _member(fields[name].parts[0], each))
                parts[part] = (*parts.get(part, ()), each)
        elif name not in line.given:
            parts[LinePart(name)] = value
    for name in sorted(typed.keys() - values.keys() - {STANDS}):
        for text in filter(None, typed[name]):
            parts[LinePart(name, None if name in fields else text)] = UnmatchedText(text)
    return parts


def _has_members(field: Kind[Any]) -> bool:
    return field.noun is Noun.LIST and field.parts[0].noun is not Noun.LIST


def _member(kind: Kind[Any], value: Any) -> Hashable:
    """A pair is about whichever of its two comes first and is no mere number."""
    about: Hashable = value
    if kind.noun is Noun.PAIR:
        about = value[kind.parts[0].noun is Noun.NUMBER]
    return about


def assemble(
    context: SheetContext, line: SheetLine, kind: type[Order] | None, parts: Parts
) -> SheetEntry | None:
    """The reverse of `parts_of`."""
    values, unread = dict[str, Any](), Typed()
    for part, value in parts.items():
        if isinstance(value, UnmatchedText):
            unread.setdefault(part.field, []).append(value.text)
        elif kind and _has_members(kind.fields()[part.field]):
            values[part.field] = (*values.get(part.field, ()), *value)
        else:
            values[part.field] = value
    if kind is None:
        return SheetEntry(draft=UnfinishedOrder("", unread))
    if unread or not required(kind) <= values.keys() | line.given.keys():
        return entry_from(context, kind, typed_values(kind, values) | unread, **line.given)
    order = kind(**values, **line.given)
    return None if isinstance(line, FormLine) and order == line.blank else SheetEntry(order)


def changed_fields(context: SheetContext, line: SheetLine, entry: SheetEntry | None) -> list[str]:
    """The titles of those in which an entry differs from what is on the line."""
    old, new = parts_of(context, line, line.entry), parts_of(context, line, entry)
    return [*{part.title: None for part in old | new if old.get(part) != new.get(part)}]


def part_in_words(
    context: SheetContext,
    line: SheetLine,
    fields: Mapping[str, Kind[Any]],
    part: LinePart,
    value: Any,
) -> str:
    if isinstance(value, UnmatchedText):
        return f"“{value.text}”"
    if value in (None, ()):
        return "none"
    return in_words(context, fields[part.field], value) + _troops_named(line, part.title, value)


def _troops_named(line: SheetLine, title: str, value: Any) -> str:
    """A battle's orders know troops only by number."""
    if not isinstance(line, BattleLine) or title not in ("lines", "places"):
        return ""
    numbers = {number for group in value for number in group if isinstance(number, int)}
    by_type: dict[str, list[str]] = {}
    for piece in line.pieces:
        if piece.number in numbers:
            by_type.setdefault(piece.type.name, []).append(str(piece.number))
    named = "; ".join(f"{name}: {', '.join(troops)}" for name, troops in by_type.items())
    return f" ({named})" if named else ""


def entry_in_words(context: SheetContext, line: SheetLine, entry: SheetEntry | None) -> str:
    kind = kind_on(line, entry)
    if entry is None or kind is None:
        return "nothing"
    if entry.order:
        supplied = {LinePart(name).title for name in line.given}
        told = [(name.lower(), text) for name, text in details_of(context, entry.order)]
        details = [
            f"{name}: {text}{_troops_named(line, name, getattr(entry.order, name, ()))}"
            for name, text in told
            if name not in supplied
        ]
        if entry.armies and not isinstance(line, FormLine):
            details.append(f"with {', '.join(entry.armies)}")
    else:
        details = [
            f"{part.title}: {part_in_words(context, line, kind.fields(), part, value)}"
            for part, value in parts_of(context, line, entry).items()
        ] + ["unfinished"]
    return "; ".join([say(kind.title), *details])
