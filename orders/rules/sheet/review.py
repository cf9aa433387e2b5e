"""Checking orders against a View, and finding those that would pass."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from typing import Any, TypeVar

from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Check, Order

T = TypeVar("T", bound=Order)
WHOLE = "order"  # the parameter by which a check asks for the whole order


@dataclass
class Review:
    """The verdict on a sheet. The order of its lines makes no difference to it."""

    accepted: list[Order] = field(default_factory=list)
    refused: dict[Order, str] = field(default_factory=dict)
    warnings: dict[Order, list[str]] = field(default_factory=dict)


def review(desk: Desk, orders: Iterable[Order], *, warn: bool = False) -> Review:
    """Check a whole sheet at a fresh desk, on which the accepted orders then lie."""
    verdict = Review()
    ordered = sorted(set(orders), key=_canonical_order)
    slots: defaultdict[Hashable, list[Order]] = defaultdict(list)
    for order in ordered:
        slots[order.slot].append(order)
    for order in ordered:
        if reason := fault(desk, order) or _clash(desk, order, slots[order.slot]):
            verdict.refused[order] = reason
        else:
            verdict.accepted.append(order)
            desk.accept(order)
    if warn:
        found = ((order, warnings(desk, order)) for order in verdict.accepted)
        verdict.warnings = {order: messages for order, messages in found if messages}
    return verdict


def fault(desk: Desk, order: Order) -> str | None:
    """Why an order cannot be added to those on the desk."""
    values = _values(order)
    for name, kind in order.fields().items():
        if reason := kind.fault(desk, values[name]):
            return reason
    return next(_failures(desk, type(order), "checks", values), None)


def warnings(desk: Desk, order: Order) -> list[str]:
    return list(_failures(desk, type(order), "warnings", _values(order)))


def legal(desk: Desk, kind: type[T], **fixed: Any) -> Iterator[T]:
    """Lazily, every order of a kind that has the fixed values and would pass the checks.

    A war form's clauses keep their defaults unless they are fixed.
    """
    fields = kind.fields()
    if any(fields[name].fault(desk, value) for name, value in fixed.items()):
        return
    if not any(_failures(desk, kind, "checks", fixed)):
        unset = [name for name in fields if name not in fixed and name not in kind.clauses]
        yield from _complete(desk, kind, fixed, unset)


def choices(desk: Desk, kind: type[Order], name: str, **fixed: Any) -> list[Any]:
    """The values of one field with which a legal order can be made."""
    return [
        value
        for value in kind.fields()[name].options(desk)
        if next(legal(desk, kind, **{**fixed, name: value}), None) is not None
    ]


def could_pass(desk: Desk, kind: type[Order], **fixed: Any) -> bool:
    """Whether a kind is worth offering: it has a legal order, or may have one on hearsay."""
    if any(each.open_ended for each in kind.fields().values()):
        return not any(_failures(desk, kind, "checks", fixed))
    return next(legal(desk, kind, **fixed), None) is not None


def _complete(desk: Desk, kind: type[T], values: dict[str, Any], unset: list[str]) -> Iterator[T]:
    if not unset:
        order = kind(**values)
        if not fault(desk, order):
            yield order
        return
    name, field_kind = unset[0], kind.fields()[unset[0]]
    for value in field_kind.options(desk):
        more = {**values, name: value}
        if not field_kind.fault(desk, value) and not any(_failures(desk, kind, "checks", more)):
            yield from _complete(desk, kind, more, unset[1:])


def _clash(desk: Desk, order: Order, rivals: list[Order]) -> str | None:
    """Two legal orders for one slot are both refused, since neither is plainly the one meant."""
    for rival in rivals:
        if rival is not order and not fault(desk, rival):
            return f"This cannot stand beside “{rival}”; keep one of the two."
    return None


def _failures(
    desk: Desk, kind: type[Order], which: str, values: Mapping[str, Any]
) -> Iterator[str]:
    for check, names in _declared(kind, which):
        if all(name in values for name in names) and (
            reason := check(desk, *[values[name] for name in names])
        ):
            yield reason[0].upper() + reason[1:]


@cache
def _declared(kind: type[Order], which: str) -> list[tuple[Check, tuple[str, ...]]]:
    """A kind's checks or warnings, its bases' first, each with the fields it asks for."""
    declared = []
    for base in reversed(kind.__mro__):
        for check in vars(base).get(which, ()):
            names = tuple(signature(check).parameters)[1:]
            if strays := set(names) - {WHOLE, *kind.fields()}:
                raise TypeError(f"{check.__name__} asks {kind.__name__} for {sorted(strays)}")
            declared.append((check, names))
    return declared


def _values(order: Order) -> dict[str, Any]:
    return {WHOLE: order} | {name: getattr(order, name) for name in order.fields()}


def _canonical_order(order: Order) -> tuple[int, int, str]:
    # The length comes before the text so that troop 2 is taken before troop 10.
    return order.stage, len(order.subject), str(order)
