"""Every name that stored JSON may hold, read from the types that write it.

Each place is a path, with what may stand there:

    world.provinces{}.ruler: absent | null | str
    event<wanderer-left>.person[2]gender: "female" | "male"

`{}` is a mapping's value and `{key}` its key, `[]` a list's item, `[2]` a place in a row, and `<…>`
a tag. Names of classes and modules are not stored, so they are no part of a path.
"""

import json
import re
from collections import defaultdict

import msgspec
from msgspec import NODEFAULT, inspect

from engine.catalogue.events import event_kinds
from engine.catalogue.orders import order_kinds
from engine.catalogue.reasons import reason_kinds
from engine.events import Event
from engine.events.reasons import AnyReason
from engine.events.written_order import OrderText, WrittenOrder
from engine.orders.sheet.order import Order
from engine.scenarios import file_formats
from engine.turn import Submission
from engine.view import View
from engine.view.report import Report
from engine.world.battle_record import BattleRecord
from engine.world.scenario import Scenario
from engine.world.state.world import World
from engine.world.tuning import Tuning
from games import news
from hyboria.export.records import AnyRecord, Heading
from kingdoms.atlas.drawing import _Drawing
from orders.working_sheet import _Stored

ABSENT = "absent"
LAST_FIELD = re.compile(r"(.+)(?:\.|\[\d+\])\w+")

# Each of these is listed once, under its own name, however many places hold one.
SHARED = {
    View: "view",
    BattleRecord: "battle",
    Event: "event",
    Order: "order",
    WrittenOrder: "order",
    AnyReason: "reason",
}
SHARED |= dict.fromkeys(reason_kinds().values(), "reason")


def stored_types():
    return {
        "world": [World],
        "view": [View],
        "report": [Report],
        "battle": [BattleRecord],
        "event": event_kinds().values(),
        "notice": news.CLASSES.values(),
        "order": [*order_kinds().values(), OrderText],
        "reason": reason_kinds().values(),
        "submission": [Submission],
        "page-state": [_Stored],
        "scenario": [Scenario],
        "tuning": [Tuning],
        "drawing": [_Drawing],
        "export-heading": [Heading],
        "export": [AnyRecord],
        "scenario.toml": [file_formats.ScenarioFile],
        "provinces.toml": [file_formats.ProvincesFile],
        "regions.toml": [file_formats.RegionsFile],
        "areas.toml": [file_formats.AreasFile],
        "routes.toml": [file_formats.RoutesFile],
        "adventures.toml": [file_formats.AdventuresFile],
        "kingdom.toml": [file_formats.KingdomFile],
        "map.json": [file_formats.MapFile],
    }


def names_in(types):
    """By path, the set of what may stand there."""
    names = defaultdict(set)
    for root, kinds in types.items():
        for kind in inspect.multi_type_info(list(kinds)):
            for path, value in _walk(root, kind, top=True):
                names[path].add(value)
    return dict(names)


def broken_promises(old, new):
    """Each way in which data written by the `old` names could not be read by the `new`."""
    for path, values in old.items():
        if path not in new:
            yield f"{path} is renamed, moved or removed"
        elif lost := values - new[path]:
            yield f"{path} can no longer be {' or '.join(sorted(lost))}"
    for path, values in new.items():
        field = LAST_FIELD.fullmatch(path)
        if path not in old and field and field[1] in old and ABSENT not in values:
            yield f"{path} is new, and has no default"


def write_names(file, names):
    lines = (f"{path}: {' | '.join(sorted(values))}\n" for path, values in sorted(names.items()))
    file.write_text("".join(lines), encoding="utf-8")


def read_names(file):
    lines = (line.split(": ", 1) for line in file.read_text(encoding="utf-8").splitlines())
    return {path: set(values.split(" | ")) for path, values in lines}


def _walk(path, kind, top=False):
    match kind:
        case inspect.Metadata():
            yield from _walk(path, kind.type, top)
        case inspect.UnionType():
            for each in kind.types:
                yield from _walk(path, each, top)
        case inspect.StructType() | inspect.CustomType() if kind.cls in SHARED and not top:
            yield path, SHARED[kind.cls]
        case inspect.StructType() if kind.tag is not None:
            yield from _fields(f"{path}<{kind.tag}>", kind)
            yield f"{path}<{kind.tag}>", f"tagged by {kind.tag_field}"
        case inspect.StructType() | inspect.NamedTupleType() | inspect.DataclassType():
            yield from _fields(path, kind)
        case inspect.DictType():
            yield path, "mapping"
            yield from _walk(path + "{key}", kind.key_type)
            yield from _walk(path + "{}", kind.value_type)
        case inspect.CollectionType():
            yield path, "list"
            yield from _walk(path + "[]", kind.item_type)
        case inspect.TupleType():
            yield path, f"row of {len(kind.item_types)}"
            for place, each in enumerate(kind.item_types):
                yield from _walk(f"{path}[{place}]", each)
        case inspect.EnumType():
            yield from ((path, json.dumps(each.value)) for each in kind.cls)
        case inspect.LiteralType():
            yield from ((path, json.dumps(each)) for each in kind.values)
        case inspect.FloatType():
            yield from ((path, "float"), (path, "int"))
        case inspect.NoneType():
            yield path, "null"
        case inspect.CustomType():
            raise TypeError(f"{path} is a {kind.cls}, whose stored names cannot be listed")
        case _:
            yield path, type(kind).__name__.removesuffix("Type").lower()


def _fields(path, kind):
    in_a_row = isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False)
    config = getattr(kind.cls, "__struct_config__", None)
    yield path, "row" if in_a_row else "object"
    for place, field in enumerate(kind.fields):
        own = path + (f"[{place}]" if in_a_row else ".") + field.encode_name
        yield from _walk(own, field.type)
        if not field.required:
            yield own, ABSENT
        if not field.required and config and config.omit_defaults:
            # It was left out because it had this value, so the default is itself stored data.
            default = field.default_factory() if field.default is NODEFAULT else field.default
            yield own, f"left out when {msgspec.json.encode(default).decode()}"
