"""Where two of the rules' structs differ, in words."""

import json
from collections.abc import Iterator

import msgspec

LONGEST_VALUE = 70  # characters
ABSENT = object()


def differences(one: object, other: object) -> list[str]:
    """A line for each: "kingdoms.SHEM.treasury: 1200 → 5000"."""
    return list(_walk((), *(msgspec.json.decode(msgspec.json.encode(x)) for x in (one, other))))


def _walk(path: tuple[str, ...], one: object, other: object) -> Iterator[str]:
    if one == other:
        return
    if isinstance(one, list) and isinstance(other, list):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _walk((*path, str(key)), one.get(key, ABSENT), other.get(key, ABSENT))
    else:
        yield f"{'.'.join(path)}: {_shown(one)} → {_shown(other)}"


def _shown(value: object) -> str:
    text = "nothing" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
