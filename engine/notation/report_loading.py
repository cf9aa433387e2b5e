"""Reading stored reports and events, which `msgspec.json.encode` wrote."""

from collections.abc import Iterable
from typing import Any

import msgspec

from engine.catalogue.events import event_kinds
from engine.catalogue.orders import decode_orders
from engine.catalogue.reasons import reason_kinds
from engine.events import Event
from engine.events.reasons import AnyReason
from engine.events.written_order import OrderText, WrittenOrder
from engine.view.report import Report


def load_events(plain: Iterable[dict[str, Any]]) -> tuple[Event, ...]:
    """Events from their decoded JSON."""
    kinds = event_kinds()
    return tuple(
        msgspec.convert(event, kinds[event["event"]], str_keys=True, dec_hook=_load_held)
        for event in plain
    )


def load_report(plain: dict[str, Any]) -> Report:
    """A report from its decoded JSON."""
    report = msgspec.convert({**plain, "events": ()}, Report, str_keys=True)
    return msgspec.structs.replace(report, events=load_events(plain.get("events", ())))


def _load_held(wanted: type, plain: Any) -> AnyReason | WrittenOrder:
    """A reason or an order: the types in an event whose kinds only the catalogue knows."""
    if wanted is AnyReason:
        kind = reason_kinds()[plain["reason"]]
        return msgspec.convert(plain, kind, str_keys=True, dec_hook=_load_held)
    if plain["order"] == OrderText.__struct_config__.tag:
        return msgspec.convert(plain, OrderText)
    return decode_orders([plain])[0]
