"""Reading orders in their exact written forms: the words that `str(order)` prints, or the code."""

import re
from functools import cache
from string import Formatter
from typing import Any

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.order import Order


class UnreadableError(ValueError):
    """A line is not an order."""


def read_order(line: str) -> Order:
    head, _, tail = " ".join(line.split()).partition(": ")
    for kind, pattern in _heads():
        if found := pattern.fullmatch(head):
            return kind(**_values(kind, found), **_clauses(kind, tail))
    raise UnreadableError(f"“{line.strip()}” is not an order.")


def _clauses(kind: type[Order], tail: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for text in filter(None, tail.split("; ")):
        # An offer's two clauses stand together, as one phrase.
        for name, clause in (*kind.clauses.items(), ("", " ".join(kind.clauses.values()))):
            if found := _pattern(kind, clause).fullmatch(text):
                values |= _values(kind, found) or {name: True}
                break
        else:
            raise UnreadableError(f"“{text}” is no part of the order {kind.title}.")
    return values


def _values(kind: type[Order], found: re.Match[str]) -> dict[str, Any]:
    return {name: kind.fields()[name].read(value) for name, value in found.groupdict().items()}


@cache
def _heads() -> list[tuple[type[Order], re.Pattern[str]]]:
    return [
        (kind, _pattern(kind, kind.lead + form))
        for kind in order_kinds().values()
        for form in (kind.words, kind.code)
    ]


@cache
def _pattern(kind: type[Order], form: str) -> re.Pattern[str]:
    parts = (
        re.escape(words) + (f"(?P<{name}>{kind.fields()[name].pattern})" if name else "")
        for words, name, _, _ in Formatter().parse(form)
    )
    return re.compile("".join(parts), re.IGNORECASE)
