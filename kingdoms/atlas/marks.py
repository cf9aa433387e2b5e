"""What a script may draw over the atlas: orders, threats, and the events of a turn.

A page sends them as JSON to the event "atlas:marks". docs/map.md describes it.
"""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.world.terms import KingdomCode, ProvinceId


class MarkKind(StrEnum):
    """Each has a picture and a meaning in atlas-pictures.js."""

    ARMY = "army"  # a token of the reader's own, whose text is its count of troops
    MARCH = "march"
    INVASION = "invasion"
    INTENT = "intent"  # an invasion or raid that is being prepared
    RAID = "raid"
    MISSION = "mission"
    SPELL = "spell"
    RULE = "rule"
    GUARD = "guard"
    DEFENCE = "defence"
    RECRUIT = "recruit"
    ENVOY = "envoy"
    BATTLE = "battle"
    CONQUEST = "conquest"
    THREAT = "threat"
    ALLY = "ally"
    PROMISE = "promise"
    TEMPLE = "temple"
    MISCHIEF = "mischief"  # bounties, slaves and the like
    DRAGON = "dragon"
    BUILD = "build"
    NIGHT = "night"


MarkTone: TypeAlias = Literal["", "pending", "warning", "error", "foreign", "team"]


class Mark(Struct, frozen=True, omit_defaults=True):
    kind: MarkKind
    province: ProvinceId
    origin: ProvinceId | None = None  # where its arrow starts; without one it is only a picture
    via: tuple[ProvinceId, ...] = ()
    key: str = ""  # only a mark with a key can be touched
    label: str = ""  # a sentence, for tooltips and screen readers
    text: str = ""  # a few characters, written on it
    tone: MarkTone = ""
    kingdom: KingdomCode | None = None  # whose it is, which gives its colour
