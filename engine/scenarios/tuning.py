"""Reads tuning.toml, which holds the numbers in which a world differs from the usual ones."""

from functools import cache
from operator import attrgetter
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from engine.scenarios.conversion import convert_value, named_by
from engine.scenarios.faults import FileSpot, suggestion
from engine.scenarios.limits import LONGEST_NAME
from engine.scenarios.tuning_bounds import (
    ANY_LENGTH,
    IN_ORDER,
    LONGEST_CHOICE,
    NOT_ALL_NOUGHT,
    NOT_BELOW,
    TURN_MONTHS,
    bounds_of,
    is_among,
)
from engine.world.calendar import REAPING, season_of
from engine.world.tuning import Tuning
from engine.world.tuning.rules import RULES_NEEDED

# Peace years bring most of a treasury's wealth. With none, each turn must bring a share of it.
_WITHOUT_PEACE = {
    "realm": {
        "tax": [2, 12, 18, 24, 32, 44],
        "crown_dues": 50,
        "route_worth": [0, 8, 12, 16, 22, 30],
        "levy_rate": [0, 0.1, 0.15, 0.23, 0.3, 0.42],
        "loyalty_drift": 0.25,
    },
    "war": {"easy_recruits": 0.65, "raid": {"loot": 2.5}},
}
_YEARS_HARVEST = 0.4  # of a whole year's tax, in such a world


def read_tuning(data: Any, spot: FileSpot) -> Tuning:
    """The usual tuning with the file's numbers put in. One that is at fault stays as usual."""
    tuning: Tuning = _changed(Tuning(), data, _shape(), spot)
    if not tuning.calendar.peace:
        # Its faults have been noted already.
        tuning = _changed(_usual_without_peace(tuning), data, _shape(), FileSpot([]))
    _check_together(tuning, spot)
    return tuning


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """One table with another's values put in, at every depth, however it spells their keys."""
    table = dict(under)
    for name, value in over.items():
        key = named_by(name, under) or name
        are_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        table[key] = overlaid(under[key], value) if are_tables else value
    return table


@cache
def _shape() -> inspect.Type:
    return inspect.type_info(Tuning)


def _usual_without_peace(tuning: Tuning) -> Tuning:
    calendar = tuning.calendar
    turns = range(0, 12, max(1, calendar.turn_months))
    falls = sum(season_of(calendar, month) in REAPING for month in turns)
    harvest = {"realm": {"harvest": round(_YEARS_HARVEST * len(turns) / max(1, falls), 2)}}
    usual: Tuning = _changed(Tuning(), overlaid(_WITHOUT_PEACE, harvest), _shape(), FileSpot([]))
    return usual


def _changed(usual: Any, data: object, kind: inspect.Type, spot: FileSpot) -> Any:
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    if isinstance(kind, inspect.StructType | inspect.DictType):
        return _table(usual, data, kind, spot)
    before = len(spot.faults)
    if isinstance(kind, inspect.TupleType | inspect.VarTupleType):
        value = _numbers(usual, data, kind, spot)
    else:
        value = convert_value(data, kind, spot)
    if len(spot.faults) == before and not isinstance(value, bool):
        _check(usual, value, spot)
    return value if len(spot.faults) == before else usual


def _table(
    usual: Any, data: object, kind: inspect.StructType | inspect.DictType, spot: FileSpot
) -> Any:
    if not isinstance(data, dict):
        spot.fault(f"This is a table. Write [{spot.field}], and its fields below.")
        return usual
    changes: dict[Any, Any] = {}
    for written, entry in data.items():
        place = spot / written[:LONGEST_NAME]
        if isinstance(kind, inspect.StructType):
            key, inner = _field(written, kind, place)
        else:
            key, inner = convert_value(written, kind.key_type, place), kind.value_type
            if key is not None and key not in usual:
                place.fault(f"This table has no {key}. {suggestion('', usual)}")
                continue
        if key in changes:
            place.fault("This is given twice. Remove one.")
        elif key is not None:
            old = getattr(usual, key) if isinstance(usual, Struct) else usual[key]
            changes[key] = _changed(old, entry, inner, spot / key)
    return replace(usual, **changes) if isinstance(usual, Struct) else usual | changes


def _field(
    written: str, kind: inspect.StructType, spot: FileSpot
) -> tuple[str | None, inspect.Type]:
    types = {field.name: field.type for field in kind.fields}
    if name := named_by(written, types):
        return name, types[name]
    if homes := [table for table, names in _tables().items() if named_by(written, names)]:
        hint = f"Did you mean it for {' or '.join(f'[{table}]' for table in homes)}?"
    else:
        hint = suggestion(written[:LONGEST_NAME], types)
    spot.fault(f"There is no such field. {hint}")
    return None, kind


@cache
def _tables() -> dict[str, tuple[str, ...]]:
    """The fields of each table, so that one which is written in the wrong table can be placed."""
    tables, waiting = {}, [(name, getattr(Tuning(), name)) for name in Tuning.__struct_fields__]
    for path, table in waiting:
        tables[path] = names = table.__struct_fields__
        inner = ((f"{path}.{name}", getattr(table, name)) for name in names)
        waiting += [each for each in inner if isinstance(each[1], Struct)]
    return tables


def _numbers(
    usual: tuple[float, ...],
    data: object,
    kind: inspect.TupleType | inspect.VarTupleType,
    spot: FileSpot,
) -> tuple[Any, ...]:
    any_length = is_among(spot.field, ANY_LENGTH)
    lengths = range(1, LONGEST_CHOICE + 1) if any_length else [len(usual)]
    if not isinstance(data, list) or len(data) not in lengths:
        count = f"1 to {LONGEST_CHOICE}" if any_length else len(usual)
        spot.fault(f"Write a list of {count} numbers here, like {list(usual)}.")
        return usual
    each = kind.item_types[0] if isinstance(kind, inspect.TupleType) else kind.item_type
    return tuple(convert_value(n, each, spot.item(f"#{i}")) for i, n in enumerate(data, 1))


def _check(usual: Any, value: Any, spot: FileSpot) -> None:
    least, most = bounds_of(spot.field, usual)
    numbers = value if isinstance(value, tuple) else (value,)
    if strays := [number for number in numbers if not least <= number <= most]:
        wanted = "numbers" if isinstance(value, tuple) else "a number"
        spot.fault(f"{strays[0]:g} is out of range. Give {wanted} from {least:g} to {most:g}.")
    elif is_among(spot.field, IN_ORDER) and list(numbers) != sorted(numbers):
        spot.fault(f"Put these in order, the least first: {sorted(numbers)}.")
    elif is_among(spot.field, NOT_ALL_NOUGHT) and not any(numbers):
        spot.fault("These are all 0. Raise at least one.")
    elif spot.field == "realm.gift_shares" and not all(numbers[1:]):
        spot.fault("No gift can be one part in 0. Only the first, for NONE, may be 0.")
    elif spot.field == "calendar.turn_months" and value not in TURN_MONTHS:
        spot.fault("A turn must fit the year. Give 1, 2, 3, 4 or 6, or 12 for each whole year.")


def _check_together(tuning: Tuning, spot: FileSpot) -> None:
    for greater, lesser in NOT_BELOW:
        high, low = attrgetter(greater, lesser)(tuning)
        if high < low:
            (spot / greater).fault(f"{high:g} is less than {lesser}, which is {low:g}. Change one.")
    for rule, needed in RULES_NEEDED.items():
        if tuning.rules.allow(rule) and not tuning.rules.allow(needed):
            (spot / f"rules.{rule}").fault(f"This needs {needed}. Add {needed} = true.")
    calendar = tuning.calendar
    shortest, longest = calendar.peace_years
    # A mean at either end would make every peace that long, whatever the range promised.
    if not (shortest < calendar.mean_peace < longest or shortest == calendar.mean_peace == longest):
        (spot / "calendar.mean_peace").fault(
            f"A peace lasts {shortest} to {longest} years, so its mean cannot be "
            f"{calendar.mean_peace}. Give a mean between them, or make all three the same."
        )
