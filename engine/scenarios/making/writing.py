"""Writes the forms of a scenario's files as the TOML that a GM would write."""

import tomllib
from enum import Enum
from typing import Any

import msgspec
import tomli_w

from engine.scenarios.tuning import overlaid
from engine.world.terms import Rating


def as_toml(form: object) -> str:
    return tomli_w.dumps(_plain(form))


def tuning_with(text: str, changes: dict[str, Any]) -> str:
    return tomli_w.dumps(overlaid(tomllib.loads(text), changes))


def _plain(value: object) -> Any:
    """A field that has its default is left out."""
    match value:
        case Rating():
            return value.name
        case Enum():
            return value.value
        case msgspec.Struct():
            given = ((each, getattr(value, each.name)) for each in msgspec.structs.fields(value))
            return {
                field.encode_name: _plain(its)
                for field, its in given
                if its != field.default and (its or field.default_factory is msgspec.NODEFAULT)
            }
        case dict():
            return {str(_plain(key)): _plain(its) for key, its in value.items()}
        case tuple() | list():
            return list(map(_plain, value))
    return value
