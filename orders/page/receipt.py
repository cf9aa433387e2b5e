"""A sheet's orders as they were understood, in words with names."""

from dataclasses import dataclass
from typing import Any

from engine.orders.forces.joining import AssignTroop
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Command, Order, WarForm
from games.wording import say
from orders.page.checker import SheetChecker
from orders.page.form_values import required, typed_of
from orders.page.troops import TroopLine, number_ranges, remarks_on, troop_lines
from orders.page.widgets import sentence


@dataclass(frozen=True)
class ReceiptLine:
    order: Order
    written: str
    details: list[tuple[str, str]]  # each field that is filled in, and what it holds
    refusal: str
    warnings: list[str]
    notes: list[str]


def receipt(checker: SheetChecker) -> list[tuple[str, list[ReceiptLine]]]:
    """Every order under its heading, in the order in which they are checked."""
    verdict = checker.verdict
    headed: dict[str, list[ReceiptLine]] = {"Commands": [], "Declarations": [], "War forms": []}
    troops = {troop.entry.order: troop for line in troop_lines(checker) for troop in line.members}
    alike: dict[object, list[TroopLine]] = {}
    for order in (*verdict.accepted, *verdict.refused):
        if isinstance(order, AssignTroop) and order in troops:
            troop = troops[order]
            alike.setdefault((troop.drawn_on, order.army, troop.state), []).append(troop)
            continue
        heading = "Commands" if isinstance(order, Command) else "Declarations"
        refusal, warnings = verdict.refused.get(order, ""), verdict.warnings.get(order, [])
        details, notes = details_of(checker.context, order), verdict.notes.get(order, [])
        understood = ReceiptLine(order, str(order), details, refusal, warnings, notes)
        headed["War forms" if isinstance(order, WarForm) else heading].append(understood)
    headed["Commands"] += map(_sent_together, alike.values())
    return [(heading, orders) for heading, orders in headed.items() if orders]


def _sent_together(troops: list[TroopLine]) -> ReceiptLine:
    """One row for the troops of one type that go to one army."""
    first = troops[0]
    order, notes = first.entry.order, remarks_on(troops)
    assert isinstance(order, AssignTroop)
    army = in_words(first.checker.context, order.fields()["army"], order.army)
    numbers = number_ranges([troop.subject for troop in troops])
    return ReceiptLine(
        order,
        str(order).replace(str(order.troop), numbers, 1),
        [("Troops", f"{len(troops)} {first.name}"), ("Army", army)],
        " ".join(note.text for note in notes if note.tone == "error"),
        [note.text for note in notes if note.tone == "warning"],
        [note.text for note in notes if note.tone == "info"],
    )


def details_of(context: SheetContext, order: Order) -> list[tuple[str, str]]:
    details, typed = [], typed_of(order)
    needed = required(type(order))
    for name, field in order.fields().items():
        value = getattr(order, name)
        if name not in needed and (not typed.get(name) or _is_default(order, name)):
            continue
        details.append((sentence(say(name.replace("_", " "))), in_words(context, field, value)))
    return details


def in_words(context: SheetContext, field: Kind[Any], value: Any) -> str:
    if field.noun is Noun.FLAG:
        return "yes" if value else "no"
    if field.noun is Noun.LIST and field.parts[0].noun is Noun.LIST:
        return field.write(value)
    return field.label(context, value)


def _is_default(order: Order, name: str) -> bool:
    bare = type(order)(**{field: getattr(order, field) for field in required(type(order))})
    return bool(getattr(bare, name) == getattr(order, name))
