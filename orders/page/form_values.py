"""Parsing a line's posted form values into an order, and the reverse.

A field's value is posted in its written form, and a list as one such value for each member. Where
the player types, a name will do as well.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.http import QueryDict
from msgspec.structs import asdict, fields

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order
from engine.world.text import fold, nearest
from games.wording import say
from orders.working_sheet import SheetEntry, Typed, UnfinishedOrder

NAMED = (Noun.PROVINCE, Noun.KINGDOM, Noun.CHARACTER)
LONGEST_VALUE = 200  # characters
MOST_VALUES = 400  # of one field
MOST_NAMED = 4  # candidates that a message lists


class UnknownValueError(ValueError):
    """Its text says what was wrong, and what to type instead."""


def typed_in(post: QueryDict, *names: str) -> Typed:
    """What a form held for these fields, without control characters or spare spaces."""
    return {
        name: [
            " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())[:LONGEST_VALUE]
            for text in post.getlist(name)[:MOST_VALUES]
        ]
        for name in names
        if name in post
    }


def entry_from(context: SheetContext, kind: type[Order], typed: Typed, **given: Any) -> SheetEntry:
    """The order that was typed or, if it is unfinished or cannot be read, a draft of it."""
    values, problems = read_values(context, kind, typed)
    values |= given
    if problems or not required(kind) <= values.keys():
        return SheetEntry(draft=UnfinishedOrder(kind.kind(), typed, " ".join(problems)))
    return SheetEntry(kind(**values))


def read_values(
    context: SheetContext, kind: type[Order], typed: Typed
) -> tuple[dict[str, Any], list[str]]:
    """The fields that can be read, and what is wrong with the others that are filled in."""
    values, problems = {}, []
    for name, field in kind.fields().items():
        if texts := [text for text in typed.get(name, ()) if text]:
            try:
                values[name] = _read_field(context, field, texts)
            except UnknownValueError as error:
                problems.append(str(error))
    return values, problems


def typed_of(order: Order) -> Typed:
    """What a form would post for this order."""
    return typed_values(type(order), asdict(order))


def typed_values(kind: type[Order], values: Mapping[str, Any]) -> Typed:
    """What a form would post for these fields of an order."""
    typed = {}
    for name, value in values.items():
        field = kind.fields()[name]
        if field.noun is Noun.LIST:
            typed[name] = [field.parts[0].write(member) for member in value]
        elif field.noun is Noun.FLAG:
            typed[name] = ["on"] if value else []
        elif field.noun is Noun.TEXT and value:
            typed[name] = [value]
        elif value is not None or name in required(kind):
            typed[name] = [field.write(value)]
    return typed


@cache
def required(kind: type[Order]) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind) if field.required)


def _read_field(context: SheetContext, field: Kind[Any], texts: list[str]) -> Any:
    if field.noun is Noun.FLAG:
        return True
    if field.noun is Noun.LIST:
        return tuple(_read_written(field.parts[0], text) for text in texts)
    if field.noun in NAMED:
        return _read_named(context, field, texts[0])
    return _read_written(field, texts[0])


def _is_written(field: Kind[Any], text: str) -> bool:
    return re.fullmatch(field.pattern, text, re.IGNORECASE | re.ASCII) is not None


def _read_written(field: Kind[Any], text: str) -> Any:
    if _is_written(field, text):
        return field.read(text)
    if field.noun is Noun.TEXT:
        return text
    if field.noun is Noun.NUMBER and field.open_ended:
        raise UnknownValueError(f"“{text}” is not a whole number. Type only digits, such as 20.")
    raise UnknownValueError(f"“{text}” is not one of the choices. Pick another.")


def _read_named(context: SheetContext, field: Kind[Any], text: str) -> Any:
    if _is_written(field, text) and field.noun is not Noun.KINGDOM:
        return field.read(text)
    if (bracketed := re.search(r"\(([^()]+)\)$", text)) and _is_written(field, bracketed[1]):
        return field.read(bracketed[1])
    code = re.sub(r"^([a-z]{4})[\s\u2010-\u2015-]*(\d+|cha|adj)$", r"\1-\2", text.lower())
    if field.noun is Noun.CHARACTER and _is_written(field, code):
        return field.read(code)
    return _find(context, field, text)


def _find(context: SheetContext, field: Kind[Any], text: str) -> Any:
    labels = {
        value: field.label(context, value) for value in field.options(context) if value is not None
    }
    names = {value: _plain(label.rpartition(" (")[0] or label) for value, label in labels.items()}
    wanted = _plain(text)
    found = [value for value, name in names.items() if wanted in (name, _plain(str(value)))]
    found = found or [v for v, name in names.items() if wanted and f" {wanted}" in f" {name}"]
    if len(found) == 1:
        return found[0]
    if found:
        some = ", ".join(labels[value] for value in found[:MOST_NAMED])
        more = " and others" if len(found) > MOST_NAMED else ""
        raise UnknownValueError(f"“{text}” could be {some}{more}. Pick one.")
    if close := nearest(wanted, names.values()):
        advice = f"Did you mean {next(labels[v] for v in names if names[v] == close)}?"
    elif field.open_ended:
        advice = say("On hearsay, type the kingdom's code and a number, joined by a hyphen.")
    else:
        advice = "Pick one from the list."
    raise UnknownValueError(
        f"No {say(field.noun.label)} called “{text}” can be chosen here. {advice}"
    )


def _plain(text: str) -> str:
    """Without case, accents or punctuation."""
    return " ".join(re.findall(r"\w+", fold(text))).removeprefix("the ")
