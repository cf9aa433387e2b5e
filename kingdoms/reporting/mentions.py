"""Whom and what an event names, found from the types of its fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import astuple

from engine.events import Event
from engine.events.bargains import (
    BargainStruck,
    OfferAnswered,
    OfferLapsed,
    OfferReceived,
    PromiseBroken,
    PromiseSettled,
    RulerSpoke,
    SharingChanged,
)
from engine.events.reasons import Reason
from engine.world.battle_record import BattleRecord
from engine.world.state.character import Person
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of

_NAMES = (ProvinceId, KingdomCode, CharacterId, Person)


@dataclass
class Mentions:
    provinces: set[ProvinceId] = field(default_factory=set)
    kingdoms: set[KingdomCode] = field(default_factory=set)
    characters: set[CharacterId] = field(default_factory=set)
    people: dict[CharacterId, Person] = field(default_factory=dict)  # those that it gives a name


def mentions_in(event: Event) -> Mentions:
    """To name a character is to name the kingdom that the character serves."""
    found = Mentions()
    for kind, value in _named(type(event), event):
        if kind is ProvinceId:
            found.provinces.add(value)
        elif kind is KingdomCode:
            found.kingdoms.add(value)
        elif kind is Person:
            found.characters.add(value.id)
            found.people[value.id] = value
        else:
            found.characters.add(value)
    found.kingdoms.update(map(kingdom_of, found.characters))
    return found


def foreign_power_in(event: Event, reader: KingdomCode) -> KingdomCode | None:
    """The other party to an event, if it names just one."""
    others = mentions_in(event).kingdoms - {reader}
    return others.pop() if len(others) == 1 else None


def other_court(event: Event, reader: KingdomCode) -> str:
    """The court with which a parley was held."""
    match event:
        case OfferReceived() | OfferAnswered() | OfferLapsed() | BargainStruck():
            return event.bargain.other(reader)
        case PromiseSettled() | PromiseBroken():
            return event.promise.to if event.ours else event.promise.by
        case RulerSpoke() | SharingChanged():
            return event.kingdom
    return ""


def battle_in(event: Event) -> BattleRecord | None:
    return next((value for value in astuple(event) if isinstance(value, BattleRecord)), None)


def _named(hint: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    # A reason's sentence links to no dossier, and so is filed in none.
    if value is None or isinstance(value, Reason) or not _may_name(hint):
        return
    if hint in _NAMES:
        yield hint, value
    elif isinstance(value, Struct) and not _is_optional(hint):
        for name, inner in _fields(type(value)):
            yield from _named(inner, getattr(value, name))
    else:
        for inner, item in _contents(hint, value):
            yield from _named(inner, item)


def _contents(hint: Any, value: Any) -> list[tuple[Any, Any]]:
    inner = get_args(hint)
    if _is_optional(hint):
        return [(inner[0], value)]
    if get_origin(hint) in (Union, UnionType):
        return []
    if isinstance(value, Mapping):
        return [pair for item in value.items() for pair in zip(inner, item, strict=True)]
    if get_origin(hint) is tuple and inner[-1] is not Ellipsis:
        return list(zip(inner, value, strict=True))
    return [(inner[0], item) for item in value]


def _is_optional(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType) and get_args(hint)[1:] == (NoneType,)


@cache
def _fields(kind: type[Struct]) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind)
    return [(name, hints[name]) for name in kind.__struct_fields__]


@cache
def _may_name(hint: Any) -> bool:
    """Most of a battle's record names nobody, and need not be walked."""
    if hint in _NAMES:
        return True
    if isinstance(hint, type) and issubclass(hint, Struct):
        return any(_may_name(inner) for _, inner in _fields(hint))
    return any(map(_may_name, get_args(hint)))
