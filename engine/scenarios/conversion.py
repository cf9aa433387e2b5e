"""Turns parsed TOML or JSON into typed forms.

msgspec's own converter stops at the first fault and wants each term spelt exactly. This one walks
msgspec's description of a form, notes every fault, and forgives letter case and spacing.
"""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct, inspect

from engine.scenarios.faults import UNPRINTABLE, FileSpot, suggestion
from engine.scenarios.limits import LARGEST_NUMBER, LONGEST_LIST, LONGEST_NAME, LONGEST_PROSE
from engine.world.terms import Rating, Terrain
from engine.world.text import fold

Form = TypeVar("Form", bound=Struct)

_SPELLINGS = {"armor": "armour", "defense": "defence", "center": "centre"}
# Every other text is a name or a code: short, and on one line.
_PROSE = re.compile(
    r"(?:^|\.)(?:description|summary|history|foe|goods|opening|triumph|escape|death|hints\[#\d+\])$"
)


def convert(data: object, form: type[Form], spot: FileSpot) -> Form | None:
    """The data as a form, or None if any fault was noted in it."""
    before = len(spot.faults)
    converted = _value(data, _describe(form), spot)
    return cast(Form, converted) if len(spot.faults) == before else None


def convert_value(data: object, kind: inspect.Type, spot: FileSpot) -> Any:
    """The data as one value of this type, or None if a fault was noted."""
    return _value(data, kind, spot)


def named_by(written: str, names: Iterable[str]) -> str | None:
    """The name that was meant, whatever the case and spacing."""
    return next((name for name in names if _spelling(name) == _spelling(written)), None)


def slug(name: str) -> str:
    """A name without its case, accents or punctuation: "Set's Chosen" is "sets-chosen"."""
    return "-".join(re.findall(r"[^\W_]+", fold(name)))


@lru_cache(maxsize=4096)
def _spelling(word: str) -> str:
    return "-".join(_SPELLINGS.get(part, part) for part in slug(word[:LONGEST_NAME]).split("-"))


@cache
def _describe(form: type[Struct]) -> inspect.Type:
    return inspect.type_info(form)


def _value(data: object, kind: inspect.Type, spot: FileSpot) -> object:
    match kind:
        case inspect.UnionType():
            return _value(data, kind.types[0], spot)  # TOML has no null, so "X | None" is X
        case inspect.EnumType():
            return _term(data, kind.cls, spot)
        case inspect.IntType():
            return _number(data, spot)
        case inspect.FloatType():
            return _decimal(data, spot)
        case inspect.StrType() if isinstance(data, str):
            return _text(data, spot)
        case inspect.BoolType() if isinstance(data, bool):
            return data
        case _ if isinstance(data, list | dict) and len(data) > LONGEST_LIST:
            spot.fault(f"This has {len(data):,} entries. The most is {LONGEST_LIST:,}.")
            return None
        case inspect.VarTupleType() if isinstance(data, list):
            return tuple(
                _value(entry, kind.item_type, spot.item(_label(entry, number)))
                for number, entry in enumerate(data, 1)
            )
        case inspect.DictType() if isinstance(data, dict):
            return _mapping(data, kind, spot)
        case inspect.StructType() if isinstance(data, dict):
            return _form(data, kind, spot)
    spot.fault(f"Write {_WANTED[type(kind)]} here, not {_shown(data)}.")
    return None


_WANTED: dict[type[inspect.Type], str] = {
    inspect.StrType: "text in quotes",
    inspect.BoolType: "true or false",
    inspect.VarTupleType: "a list (in [brackets], or as [[double-bracket]] tables)",
    inspect.DictType: "a table like { key = value }",
    inspect.StructType: "a table of fields",
}


def _shown(data: object) -> str:
    if isinstance(data, dict | list):
        return "a table" if isinstance(data, dict) else "a list"
    return f'"{data[:60]}"' if isinstance(data, str) else str(data).lower()[:60]


def _label(entry: object, number: int) -> object:
    """How a fault points to one entry of a list: by its id, code or name, or else by its place."""
    if isinstance(entry, dict):
        for key in ("id", "code", "name"):
            if entry.get(key) and isinstance(entry[key], int | str):
                return str(entry[key])[:LONGEST_NAME]
    return f"#{number}"


def _text(written: str, spot: FileSpot) -> str | None:
    text = written.replace("\N{NO-BREAK SPACE}", " ").strip()
    is_prose = _PROSE.search(spot.field[-30:])
    longest = LONGEST_PROSE if is_prose else LONGEST_NAME
    if len(text) > longest:
        spot.fault(f"This has {len(text):,} characters. Shorten it to {longest:,}.")
    elif odd := set(UNPRINTABLE.findall(text)) - set("\t\r\n" if is_prose else "\t"):
        what = "line break" if min(odd) in "\r\n" else f"invisible character U+{ord(min(odd)):04X}"
        spot.fault(f"Remove the {what}.")
    else:
        return text
    return None


def _number(data: object, spot: FileSpot) -> int | None:
    if isinstance(data, int | float) and abs(data) > LARGEST_NUMBER:
        spot.fault(f"{_shown(data)} is too large. Give a number of nine digits at most.")
        return None
    if isinstance(data, int) and not isinstance(data, bool):
        return data
    if isinstance(data, float) and data.is_integer():
        return int(data)
    if isinstance(data, str) and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", data):
        return int(data)
    spot.fault(f"Write a whole number here, not {_shown(data)}.")
    return None


def _decimal(data: object, spot: FileSpot) -> float | None:
    if isinstance(data, str) and re.fullmatch(r"\s*-?[0-9]{1,9}(\.[0-9]{1,9})?\s*", data):
        return float(data)
    # The comparison is false of nan too.
    if isinstance(data, int | float) and not isinstance(data, bool) and abs(data) <= LARGEST_NUMBER:
        return float(data)
    spot.fault(f"Write a number like 2 or 0.25 here, not {_shown(data)}.")
    return None


@cache
def _terms(terms: type[Enum]) -> Mapping[str, Enum]:
    return {
        _spelling(word): term
        for term in terms
        for word in (term.name, term.value)
        if isinstance(word, str)
    }


def _term(data: object, terms: type[Enum], spot: FileSpot) -> Enum | None:
    term = _terms(terms).get(_spelling(data)) if isinstance(data, str) else None
    if term is None:
        spot.fault(f"{_shown(data)} is not one of: {', '.join(map(_written, terms))}.")
    return term


def _written(term: Enum) -> str:
    if isinstance(term, Terrain):
        return f"{term} ({term.label})"
    return term.name if isinstance(term, Rating) else str(term.value)


def _mapping(
    data: dict[str, object], kind: inspect.DictType, spot: FileSpot
) -> dict[object, object]:
    mapping: dict[object, object] = {}
    for written, entry in data.items():
        place = spot / written[:LONGEST_NAME]
        key = _value(written, kind.key_type, place)
        if key is not None and key in mapping:
            place.fault("This is given twice. Remove one.")
        mapping[key] = _value(entry, kind.value_type, place)
    return mapping


def _form(data: dict[str, object], kind: inspect.StructType, spot: FileSpot) -> Struct | None:
    before = len(spot.faults)
    fields = {_spelling(field.encode_name): field for field in kind.fields}
    values: dict[str, Any] = {}
    advice = ""
    for written, entry in data.items():
        field = fields.get(_spelling(written))
        if field is None:
            if kind.forbid_unknown_fields:
                hint = suggestion(
                    written[:LONGEST_NAME], (known.encode_name for known in kind.fields)
                )
                (spot / written).fault(f"There is no such field. {hint}")
                advice += hint
        elif field.name in values:
            (spot / written).fault("This is given twice. Remove one.")
        else:
            values[field.name] = _value(entry, field.type, spot / field.encode_name)
    for field in kind.fields:
        misspelt = f'"{field.encode_name}"' in advice
        if field.required and field.name not in values and not misspelt:
            (spot / field.encode_name).fault("This field is missing. Add it.")
    return kind.cls(**values) if len(spot.faults) == before else None
