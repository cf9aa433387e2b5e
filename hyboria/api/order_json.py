"""Orders that a caller sends as JSON.

Any order may be sent, legal or not, so long as it could be written down: whatever else reads a
sheet relies on that.
"""

import re
from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any

import msgspec

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order
from hyboria.api.errors import InvalidRequestError

if TYPE_CHECKING:
    AnyOrder = Order
else:
    AnyOrder = reduce(or_, order_kinds().values())

LONGEST_VALUE = 2000  # characters, as written


def read_json_orders(sent: list[dict[str, Any]]) -> list[Order]:
    orders, faults = [], []
    for index, plain in enumerate(sent):
        try:
            orders.append(_read_order(plain))
        except InvalidRequestError as error:
            faults.append(f"orders[{index}]: {error}")
    if faults:
        raise InvalidRequestError("Some orders cannot be read.", faults, "unreadable")
    return orders


def kind_named(name: object) -> type[Order]:
    if not isinstance(name, str) or name not in order_kinds():
        raise InvalidRequestError(
            f"There is no kind of order called “{name}”. They are listed at /api/v1/order-kinds/."
        )
    return order_kinds()[name]


def field_named(kind: type[Order], name: str) -> Kind[Any]:
    if name not in kind.fields():
        known = ", ".join(kind.fields()) or "none"
        raise InvalidRequestError(f"{kind.kind()} has no field “{name}”. It has: {known}.")
    return kind.fields()[name]


def read_values(kind: type[Order], sent: dict[str, Any]) -> dict[str, Any]:
    return {name: _read_value(kind, name, value) for name, value in sent.items()}


def _read_order(plain: dict[str, Any]) -> Order:
    if "order" not in plain:
        raise InvalidRequestError("Name its kind in the field “order”.")
    kind = kind_named(plain["order"])
    values = read_values(kind, {name: value for name, value in plain.items() if name != "order"})
    if missing := [n for n, field in _declared(kind).items() if field.required and n not in values]:
        raise InvalidRequestError(f"{kind.kind()} needs {' and '.join(missing)}.")
    return kind(**values)


def _read_value(kind: type[Order], name: str, sent: object) -> Any:
    """By way of its written form, which also puts “aqui-3” into capitals."""
    field, declared = field_named(kind, name), _declared(kind)[name]
    try:
        value = msgspec.convert(sent, declared.type)
    except msgspec.ValidationError as error:
        raise InvalidRequestError(f"“{name}” is not as expected: {error}.") from None
    if field.noun is Noun.FLAG or value == declared.default:
        return value
    text = field.write(value)
    if len(text) <= LONGEST_VALUE and re.fullmatch(field.pattern, text, re.IGNORECASE | re.ASCII):
        return field.read(text)
    raise InvalidRequestError(
        f"“{text[:60]}” cannot be the {name} of {kind.kind()}. See /manual/orders/{kind.kind()}/."
    )


@cache
def _declared(kind: type[Order]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}
