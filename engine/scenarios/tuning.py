"""Reads tuning.toml, which holds the numbers in which a world differs from the usual ones."""

from typing import Any

import msgspec

from engine.scenarios.faults import FileSpot
from engine.world.tuning import Tuning


def read_tuning(data: Any, spot: FileSpot) -> Tuning:
    try:
        return msgspec.convert(overlaid(msgspec.to_builtins(Tuning()), data), Tuning)
    except msgspec.ValidationError as error:
        spot.fault(f"{error}.")
        return Tuning()


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """One table with another's values put in, at every depth."""
    return under | {
        key: overlaid(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }
