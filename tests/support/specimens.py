"""A specimen of any event, built from the types of its fields, on the small scenario."""

from enum import Enum
from functools import cache
from itertools import count
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from engine.events.missions import IntruderMet
from engine.events.reasons import AnyReason
from engine.events.reasons.attacks import NobodyToPickUp
from engine.events.spying import SpyReported
from engine.events.written_order import WrittenOrder
from engine.orders.forces.naming import NameArmy
from engine.world.battle_record import BattleRecord
from engine.world.state.character import Person
from engine.world.terms import (
    ArmyId,
    CharacterId,
    Gender,
    KingdomCode,
    ProvinceId,
    TroopTypeId,
)
from tests.support.tabletop import Tabletop

MARKUP = "<i>Ink</i> & Quill"
# Numbers that stand for a place in some list, and so cannot be just anything.
PLACES = {"side", "winner", "adventure", "route", "routes", "strokes"}


def owed(event, variant):
    """The optional field without which no rule would send this event."""
    match event:
        case SpyReported():
            return ("kingdom", "province")[variant % 2]
        case IntruderMet(errand="dispel" | "kidnap" | "murder"):
            return "target"
    return None


@cache
def battle():
    table = Tabletop()
    table.play(WEST="")
    table.play(WEST="Intent to Invade 5")
    report = table.play(WEST="Invasion of 5: Armies IA-1; Battle Open Field")["WEST"]
    while not (records := [e.record for e in report.events if hasattr(e, "record")]):
        assert report.view.wars.battles, "The invasion led to no battle"
        report = table.play(WEST="")["WEST"]
    return records[-1]


class SpecimenBuilder:
    """Each `variant` takes other members of every enum, and other flags, counts and lengths.

    Unless `full`, whatever may be left out is. Every name and free text holds `MARKUP`.
    """

    def __init__(self, variant, *, full):
        self.variant, self.full = variant, full
        self.serial, self.flags = count(variant), count()

    def pick(self, options):
        return options[next(self.serial) % len(options)]

    def struct(self, kind):
        hints = get_type_hints(kind)
        needed = (f for f in fields(kind) if f.default is f.default_factory is NODEFAULT)
        chosen = fields(kind) if self.full else needed
        values = {field.name: self.value(hints[field.name], field.name) for field in chosen}
        if name := owed(kind(**values), self.variant):
            values[name] = self.value(get_args(hints[name])[0], name)
        return kind(**values)

    def value(self, hint, name):
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self.value(inner[0], name)
        if origin in (Union, UnionType):
            return None if NoneType in inner and not self.full else self.value(inner[0], name)
        length = range(1 + self.variant % 3)
        if origin is dict:
            return {self.value(inner[0], name): self.value(inner[1], name) for _ in length}
        if origin is tuple and inner[-1] is not Ellipsis:
            return tuple(self.value(each, name) for each in inner)
        if origin in (tuple, list):
            return origin(self.value(inner[0], name) for _ in length)
        return self.single(hint, name)

    def single(self, hint, name):
        if hint is BattleRecord:
            return battle()
        if hint is AnyReason:
            return self.struct(NobodyToPickUp)
        if hint is WrittenOrder:
            return NameArmy(army="IA-1", name=MARKUP)
        if hint is Person:
            return Person(self.single(CharacterId, name), MARKUP, self.pick(list(Gender)))
        if hint is bool:
            return bool(self.variant >> next(self.flags) % 3 & 1)
        if hint in (int, float):
            return self.variant % 2 if name in PLACES else (1, 2, 4)[self.variant % 3]
        if isinstance(hint, type) and issubclass(hint, Enum):
            return list(hint)[self.variant % len(hint)]
        if isinstance(hint, type) and issubclass(hint, Struct):
            return self.struct(hint)
        return self.pick(
            {
                str: [MARKUP],
                ProvinceId: [1, 5, 9],
                KingdomCode: ["EAST", "WEST", "SOUT"],
                CharacterId: ["WEST-1", "EAST-2"],
                ArmyId: ["IA-1", "PA-2"],
                TroopTypeId: ["archers", "pikemen", "militia"],
            }.get(hint, [1])
        )


def specimens(kind, variants=8):
    """Each with the number of its variant."""
    for variant in range(variants):
        for full in (True, False):
            yield variant, SpecimenBuilder(variant, full=full).struct(kind)
