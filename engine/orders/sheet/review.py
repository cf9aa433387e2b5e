"""Checking orders against a View, and finding those that would pass."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from inspect import signature
from typing import Any, NamedTuple, TypeVar

from engine.events.reasons import Reason
from engine.events.reasons.sheet import ClashesWithAnother, RuleIsOff
from engine.events.reasons.wording import sentence
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind
from engine.orders.sheet.order import Order

T = TypeVar("T", bound=Order)
WHOLE = "order"  # the parameter by which a check asks for the whole order

Asking = tuple[
    Callable[..., Any], tuple[str, ...]
]  # a check or a warning, and the fields it asks for


@dataclass
class Review:
    """The verdict on a sheet. The order of its lines makes no difference to it."""

    accepted: list[Order] = field(default_factory=list)
    reasons: dict[Order, Reason] = field(default_factory=dict)  # why each other order is refused
    refused: dict[Order, str] = field(default_factory=dict)  # the same, in words
    warnings: dict[Order, list[str]] = field(default_factory=dict)
    notes: dict[Order, list[str]] = field(default_factory=dict)


def review(context: SheetContext, orders: Iterable[Order], *, warn: bool = False) -> Review:
    """Check a whole sheet in a fresh context, which then holds the accepted orders."""
    verdict = Review()
    ordered = sorted(set(orders), key=_canonical_order)
    slots: defaultdict[Hashable, list[Order]] = defaultdict(list)
    for order in ordered:
        slots[order.slot].append(order)
    for order in ordered:
        if reason := fault(context, order) or _clash(context, order, slots[order.slot]):
            verdict.reasons[order] = reason
            verdict.refused[order] = sentence(reason, context.scenario)
        else:
            verdict.accepted.append(order)
            context.accept(order)
    if warn:
        verdict.warnings = {o: said for o in verdict.accepted if (said := warnings(context, o))}
        verdict.notes = {o: said for o in verdict.accepted if (said := notes(context, o))}
    return verdict


def fault(context: SheetContext, order: Order) -> Reason | None:
    """Why an order cannot be added to those that the context has accepted."""
    if order.rule and not context.tuning.rules.allow(order.rule):
        return RuleIsOff(order.rule)
    values: dict[str, Any] = {WHOLE: order}
    for name, kind in order.fields().items():
        value = values[name] = getattr(order, name)
        if reason := kind.fault(context, value):
            return reason
    return _first_failure(context, _declared(type(order), "checks"), values)


def fault_in_words(context: SheetContext, order: Order) -> str:
    """The sentence for an order's fault; empty if it has none."""
    return sentence(fault(context, order), context.scenario)


def warnings(context: SheetContext, order: Order) -> list[str]:
    return _sentences(context, order, "warnings")


def notes(context: SheetContext, order: Order) -> list[str]:
    return _sentences(context, order, "notes")


def _sentences(context: SheetContext, order: Order, which: str) -> list[str]:
    values, declared = _values(order), _declared(type(order), which)
    found = (check(context, *[values[name] for name in names]) for check, names in declared)
    return [text[0].upper() + text[1:] for text in found if text]


def legal(context: SheetContext, kind: type[T], **fixed: Any) -> Iterator[T]:
    """Lazily, every order of a kind that has the fixed values and would pass the checks.

    A war form's clauses keep their defaults unless they are fixed.
    """
    if not context.tuning.rules.allow(kind.rule):
        return
    fields = kind.fields()
    if any(fields[name].fault(context, value) for name, value in fixed.items()):
        return
    search = _search(kind, tuple(fixed))
    if not _first_failure(context, search.first, fixed):
        yield from _complete(context, kind, search, fixed, 0)


def could_pass(context: SheetContext, kind: type[Order], **fixed: Any) -> bool:
    """Whether a kind is worth offering: it has a legal order, or may have one on hearsay."""
    search = _search(kind, tuple(fixed))
    if search.open_ended and context.tuning.rules.allow(kind.rule):
        return not _first_failure(context, search.first, fixed)
    return next(legal(context, kind, **fixed), None) is not None


class _Search(NamedTuple):
    """How to fill in a kind of order field by field, making each check once, and early."""

    first: list[Asking]  # those that the fixed fields allow
    steps: list[tuple[str, Kind[Any], list[Asking]]]  # each other field, and those it allows
    clauses: list[tuple[str, Kind[Any]]]  # the fields left at their defaults
    last: list[Asking]  # those that need the whole order, or a clause
    open_ended: bool


@cache
def _search(kind: type[Order], fixed: tuple[str, ...]) -> _Search:
    fields, waiting, known = kind.fields(), list(_declared(kind, "checks")), set[str]()

    def allowed_by(*names: str) -> list[Asking]:
        known.update(names)
        ready = [each for each in waiting if known.issuperset(each[1])]
        waiting[:] = [each for each in waiting if each not in ready]
        return ready

    first = allowed_by(*fixed)
    unset = [name for name in fields if name not in fixed and name not in kind.clauses]
    steps = [(name, fields[name], allowed_by(name)) for name in unset]
    clauses = [(name, fields[name]) for name in fields if name not in known]
    return _Search(first, steps, clauses, waiting, any(f.open_ended for f in fields.values()))


def _complete(
    context: SheetContext, kind: type[T], search: _Search, values: dict[str, Any], depth: int
) -> Iterator[T]:
    if depth == len(search.steps):
        order = kind(**values)
        if not any(
            each.fault(context, getattr(order, name)) for name, each in search.clauses
        ) and not (search.last and _first_failure(context, search.last, _values(order))):
            yield order
        return
    name, field_kind, checks = search.steps[depth]
    more = dict(values)
    for value in field_kind.options(context):
        more[name] = value
        if not field_kind.fault(context, value) and not _first_failure(context, checks, more):
            yield from _complete(context, kind, search, more, depth + 1)


def _clash(context: SheetContext, order: Order, rivals: list[Order]) -> Reason | None:
    """Two legal orders for one slot are both refused, since neither is plainly the one meant."""
    for rival in rivals:
        if rival is not order and not fault(context, rival):
            return ClashesWithAnother(rival)
    return None


def _first_failure(
    context: SheetContext, checks: list[Asking], values: Mapping[str, Any]
) -> Reason | None:
    for check, names in checks:
        reason: Reason | None = check(context, *map(values.__getitem__, names))
        if reason:
            return reason
    return None


@cache
def _declared(kind: type[Order], which: str) -> list[Asking]:
    """A kind's checks, warnings or notes, its bases' first."""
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


@lru_cache(maxsize=4096)  # most orders are checked more than once, and many come every turn
def _canonical_order(order: Order) -> tuple[int, int, str]:
    # The length comes before the text so that troop 2 is taken before troop 10.
    return order.stage, len(order.subject), str(order)
