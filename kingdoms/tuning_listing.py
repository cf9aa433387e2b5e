"""A tuning written out as tuning.toml, with the meaning and the bounds of every number.

The meanings are the comments in `engine/world/tuning/`, so that each is written once.
"""

import inspect
import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from engine.scenarios.tuning_bounds import bounds_of
from engine.world.tuning import Tuning

WIDTH = 100
_FIELD = re.compile(r"    (\w+): [^#]*(?:# (.*))?")
PREFACE = """Every number of the rules, with what it means and, in brackets, how far it may go.
In your own tuning.toml, keep only those that you change, each under its [heading].
A list "by rating" runs from NONE to SUPERIOR. A chance or a share runs from 0 to 1."""


class FieldComments(NamedTuple):
    above: list[str]  # a blank one parts two groups of fields
    beside: str


def tuning_as_toml(tuning: Tuning) -> str:
    lines = [f"# {line}" for line in PREFACE.splitlines()]
    for name in tuning.__struct_fields__:
        lines += _table(name, getattr(tuning, name), getattr(Tuning(), name))
    return "\n".join(lines) + "\n"


def _table(path: str, table: Struct, usual: Struct) -> Iterator[str]:
    yield from ("", f"[{path}]")
    about = " ".join((vars(type(table)).get("__doc__") or "").split())
    about = about.replace("tuple", "list")  # as TOML calls it
    yield from textwrap.wrap(about, WIDTH, initial_indent="# ", subsequent_indent="# ")
    inner: list[str] = []
    for name, comments in _comments(type(table)).items():
        place, value, default = f"{path}.{name}", getattr(table, name), getattr(usual, name)
        if isinstance(value, Struct):
            inner += _table(place, value, default)
        elif isinstance(value, dict):
            inner += ["", f"[{place}]", *filter(None, comments.above)]
            inner += [line for key in value for line in _entry(place, key, value, default)]
        else:
            yield from comments.above
            yield _line(place, name, value, default, comments.beside)
    yield from inner


def _entry(path: str, key: str, chart: dict[Any, Any], usual: dict[Any, Any]) -> Iterator[str]:
    value, default = chart[key], usual[key]
    if not isinstance(value, Struct):
        yield _line(f"{path}.{key}", key, value, default)
        return
    for name, comments in _comments(type(value)).items():
        inner, own, its_usual = f"{key}.{name}", getattr(value, name), getattr(default, name)
        yield _line(f"{path}.{inner}", inner, own, its_usual, comments.beside)


def _line(path: str, name: str, value: Any, usual: Any, meaning: str = "") -> str:
    remarks = [meaning]
    if not isinstance(usual, bool):
        remarks.append("[{:g} to {:g}]".format(*bounds_of(path, usual)))
    if value != usual:
        remarks.append(f"(usually {json.dumps(usual)})")
    return f"{name} = {json.dumps(value)}  # {' '.join(filter(None, remarks))}"


def _comments(table: type[Struct]) -> dict[str, FieldComments]:
    found: dict[str, FieldComments] = {}
    above: list[str] = []
    for line in inspect.getsource(table).splitlines():
        if (field := _FIELD.fullmatch(line)) and field[1] in table.__struct_fields__:
            found[field[1]], above = FieldComments(above, field[2] or ""), []
        elif line.startswith("    #") or (found and not line):
            above.append(line.strip())
    return found
