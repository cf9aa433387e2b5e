"""A sheet's orders as they were understood, in words with names."""

from dataclasses import dataclass
from typing import Any

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Command, Order, WarForm
from orders.page.checker import SheetChecker
from orders.page.form_values import required, typed_of
from orders.page.widgets import sentence


@dataclass(frozen=True)
class ReceiptLine:
    order: Order
    details: list[tuple[str, str]]  # each field that is filled in, and what it holds
    refusal: str
    warnings: list[str]
    notes: list[str]


def receipt(checker: SheetChecker) -> list[tuple[str, list[ReceiptLine]]]:
    """Every order under its heading, in the order in which they are checked."""
    verdict = checker.verdict
    headed: dict[str, list[ReceiptLine]] = {"Commands": [], "Declarations": [], "War forms": []}
    for order in (*verdict.accepted, *verdict.refused):
        heading = "Commands" if isinstance(order, Command) else "Declarations"
        refusal, warnings = verdict.refused.get(order, ""), verdict.warnings.get(order, [])
        details, notes = details_of(checker.context, order), verdict.notes.get(order, [])
        understood = ReceiptLine(order, details, refusal, warnings, notes)
        headed["War forms" if isinstance(order, WarForm) else heading].append(understood)
    return [(heading, orders) for heading, orders in headed.items() if orders]


def details_of(context: SheetContext, order: Order) -> list[tuple[str, str]]:
    details, typed = [], typed_of(order)
    needed = required(type(order))
    for name, field in order.fields().items():
        value = getattr(order, name)
        if name not in needed and (not typed.get(name) or _is_default(order, name)):
            continue
        details.append((sentence(name.replace("_", " ")), in_words(context, field, value)))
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
