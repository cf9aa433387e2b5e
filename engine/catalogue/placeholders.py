"""What a scenario's telling may say of each kind of event, and in each passage of a report.

An event holds only what its reader may know, and a placeholder is one of its fields. So a new kind
of event can be told as soon as it is declared.
"""

from collections.abc import Iterator, Mapping
from enum import EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from engine.catalogue.events import event_kinds
from engine.events import Event
from engine.events.bargains import OfferReceived, Parley
from engine.events.orders import Outcome
from engine.events.realm import StandingsPublished
from engine.events.reasons import AnyReason
from engine.events.sorcery import Doom
from engine.events.spying import Findings
from engine.world.bargains import Answer, Bargain, Promise
from engine.world.battle_record import SideRoster
from engine.world.bout import Bout
from engine.world.speech import Remark
from engine.world.state.character import Person
from engine.world.state.ending import Cause
from engine.world.terms import ArmyId, KingdomCode, ProvinceId, Rating, Season, Term, TroopTypeId


class Sort(Term):
    """How a placeholder is shown, and what a condition may ask of it."""

    PROVINCE = "province"
    KINGDOM = "kingdom"
    PERSON = "person"
    ARMY = "army"
    TROOPS = "troops"
    NUMBER = "number"
    NAME = "name"
    CHOICE = "choice"
    FLAG = "flag"  # only for conditions
    ACCOUNT = "account"  # one or more of our own sentences, or a clause


class Placeholder(NamedTuple):
    sort: Sort
    path: str = ""  # of attributes from the event; without one, the report supplies the value
    several: bool = False
    choices: tuple[str, ...] = ()


USUAL = "usual"  # our own telling, whole
US = "us"  # in a condition, the reader's kingdom
PODIUM = ("first", "second", "third")  # of the published standings
PRONOUNS = ("he", "him", "his")

_SORTS: dict[Any, Sort] = {
    ProvinceId: Sort.PROVINCE,
    KingdomCode: Sort.KINGDOM,
    Person: Sort.PERSON,
    ArmyId: Sort.ARMY,
    dict[TroopTypeId, int]: Sort.TROOPS,
    int: Sort.NUMBER,
    str: Sort.NAME,
    bool: Sort.FLAG,
}
_INDEXES = ("side", "route", "routes", "adventure")  # numbers that mean nothing to a reader
# A field that is a record gives these placeholders, each with its path within the record.
_ACCOUNTS: dict[Any, dict[str, str]] = {
    Bargain: {"terms": ""},
    Answer: {"speech": "", "counter": ".counter"},
    Remark: {"speech": ""},
    Promise: {"deed": ".pledge"},
    Bout: {"fight": ""},
    Findings: {"findings": ""},
    tuple[Doom, ...]: {"dooms": ""},
    AnyReason: {"reason": ""},
}
_INNER_FIELDS = {Answer: "verdict", Promise: "state"}

# The passages of a report that a scenario may tell, with the facts that each has of its own.
_EVERY_PASSAGE = {"kingdom": KingdomCode, "monarch": Person, "year": int, "last": bool}
_PROVINCES, _KINGDOMS = tuple[ProvinceId, ...], tuple[KingdomCode, ...]
_TROOPS = dict[TroopTypeId, int]
# These stand only in a game with the optional rule that they tell of.
OPTIONAL_PASSAGES: dict[str, dict[str, Any]] = {
    "first-lordship": {"crown": bool},
    "overlordship": {"count": int},
    "vassalage": {"overlord": KingdomCode, "fellows": _KINGDOMS, "tribute": int},
    "getting-free": {"cost": int, "chance": str, "counted": int, "spies": bool},
    "following": {"following": int},
    "rank": {"title": str, "might": int, "favours": bool},
    "notoriety": {"rating": int, "gain": int, "castles": bool},
    "temple": {"expected": int, "neglected": int},
    "under-the-ban": {"tax": str, "robber": bool, "pardon": int},
    "dragon-banner": {"saving": str},
    "mages": {"count": int, "full": bool, "unskilled": bool, "level": int},
    "slaves": {"count": int, "earned": int, "price": int},
    "bounties": {"ours": int, "count": int},
    "dragon": {"province": ProvinceId, "wakes": int},
    "dragon-hoard": {"hoard": int},
}
PASSAGES: dict[str, dict[str, Any]] = {
    "first-greeting": {},
    "first-goals": {"goals": _PROVINCES},
    "first-victory": {},
    "first-hints": {},
    "first-troops": {},
    "first-armies": {"count": int},
    "first-court": {},
    "first-provinces": {"capital": ProvinceId, "neighbours": _KINGDOMS},
    "greeting": {"season": Season, "gained": _PROVINCES, "lost": _PROVINCES},
    "war": {"busy": bool},
    "court": {},
    "intelligence": {},
    "diplomacy": {"count": int},
    "abroad": {"more": int},
    "orders": {"given": int, "done": int, "failed": int},
    "treasury": {
        "money": int,
        "owed": int,
        "rated": Rating,
        "percent": int,
        "gain": int,
        "loss": int,
        "heaviest": str,
        "first": bool,
    },
    "provinces": {"count": int, "richest": ProvinceId, "sullen": ProvinceId},
    "forces": {"count": int, "gain": int, "loss": int},
    "place": {
        "place": int,
        "placed": str,
        "among": int,
        "was": str,
        "since": int,
        "rose": bool,
        "fell": bool,
        "gap": int,
    },
    "standing": {"rating": int},
    "ending": {
        "cause": Cause,
        "winner": KingdomCode,
        "place": int,
        "placed": str,
        "among": int,
        "winners": str,
    },
    **OPTIONAL_PASSAGES,
}
# The lines of which an event's `{findings}` are made. In these, `kingdom` is the one spied on.
FINDINGS: dict[str, dict[str, Any]] = {
    "found-plan": {"kingdom": KingdomCode, "province": ProvinceId, "raid": bool},
    "found-strength": {"kingdom": KingdomCode, "troops": _TROOPS},
    "found-force": {
        "province": ProvinceId,
        "kingdom": KingdomCode,
        "army": str,
        "troops": _TROOPS,
        "exact": bool,
    },
    "found-no-force": {"province": ProvinceId},
    "found-treasury": {"kingdom": KingdomCode, "rated": Rating},
    "found-allies": {"kingdom": KingdomCode, "allies": _KINGDOMS},
    "found-character": {
        "who": Person,
        "station": str,
        "province": ProvinceId,
        "abilities": str,
        "spells": str,
    },
    "found-land": {"province": ProvinceId, "terrain": str, "loyalty": Rating},
    "found-route": {"route": str, "goods": str, "start": ProvinceId, "end": ProvinceId},
    "found-again": {"count": int},
}


@cache
def tellable() -> Mapping[str, Mapping[str, Placeholder]]:
    """The placeholders of each passage, finding and event. An outcome is a row of a table."""
    declared = {passage: _EVERY_PASSAGE | own for passage, own in PASSAGES.items()} | FINDINGS
    passages = {
        passage: {name: each for name, hint in hints.items() if (each := _plain(hint))}
        for passage, hints in declared.items()
    }
    events = {
        name: dict(_of_event(kind))
        for name, kind in sorted(event_kinds().items())
        if kind is not Outcome
    }
    usual = {USUAL: Placeholder(Sort.ACCOUNT)}
    return {name: found | usual for name, found in (passages | events).items()}


def _of_event(kind: type[Event]) -> Iterator[tuple[str, Placeholder]]:
    declared = get_type_hints(kind)
    hints = {name: declared[name] for name in kind.__struct_fields__ if name not in _INDEXES}
    if "side" in declared:  # a battle's record is told beside the event, and these sum it up
        properties = ((n, each) for n, each in vars(kind).items() if isinstance(each, property))
        hints |= {name: get_type_hints(each.fget)["return"] for name, each in properties}
    if issubclass(kind, Parley):
        yield "court", Placeholder(Sort.KINGDOM)
    if kind is OfferReceived:
        yield "speech", Placeholder(Sort.ACCOUNT)
    if kind is StandingsPublished:
        for place in PODIUM:
            yield place, Placeholder(Sort.KINGDOM)
            yield f"{place}_score", Placeholder(Sort.NUMBER)
    if "adventure" in declared:
        yield from ((name, Placeholder(Sort.NAME)) for name in ("adventure", "foe"))
    for name, hint in hints.items():
        hint = _without_none(hint)
        if placeholder := _plain(hint, name):
            yield name, placeholder
        elif hint is SideRoster:
            yield name, Placeholder(Sort.KINGDOM, f"{name}.kingdom")
        for account, path in _ACCOUNTS.get(hint, {}).items():
            yield account, Placeholder(Sort.ACCOUNT, name + path)
        if inner := _INNER_FIELDS.get(hint):
            yield inner, _choice(get_type_hints(hint)[inner], f"{name}.{inner}")


def _without_none(hint: Any) -> Any:
    optional = get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)
    return get_args(hint)[0] if optional and len(get_args(hint)) == 2 else hint


def _plain(hint: Any, path: str = "") -> Placeholder | None:
    if get_origin(hint) is tuple:
        each = _plain(get_args(hint)[0], path)
        return each and each._replace(several=True)
    if isinstance(hint, EnumType):
        return _choice(hint, path)
    return Placeholder(_SORTS[hint], path) if hint in _SORTS else None


def _choice(terms: Any, path: str) -> Placeholder:
    return Placeholder(Sort.CHOICE, path, choices=tuple(map(choice_name, terms)))


def choice_name(term: Any) -> str:
    """As a condition gives it."""
    return term.name if isinstance(term, Rating) else str(term.label).lower().replace(" ", "-")
