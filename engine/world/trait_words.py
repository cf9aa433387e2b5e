"""A trait's effects in words, made from its numbers."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.world.terms import Terrain
from engine.world.traits import Trait

# {n} is the signed number, and {which} the terrains or classes that share it.
_WORDS = {
    "power": "{n}% power in battle",
    "missiles": "{n}% power with missiles",
    "charge": "{n}% power in the charge",
    "against_charge": "{n}% power against a charge",
    "against": "{n}% power against {which}",
    "protection": "{n}% protection in close combat",
    "cover": "{n}% protection from missiles",
    "morale": "{n} morale",
    "fearless": "never runs",
    "recovery": "{size}% of those lost in battle come back",
    "healing": "{size}% of its side’s lost troops come back",
    "trample": "{n}% power against foot soldiers who are not large",
    "line": "{size}% less harm from bigger troops, or when outnumbered",
    "size": "{n} size: in close combat the bigger troop swarms the smaller",
    "large": "cannot be trampled",
    "flight": "hard to reach, except with missiles or wings",
    "fear_of_light": "{size}% less power by day, and more in the dark",
    "terrain": "{n}% power in {which}",
    "home_ground": "{n}% power in its home provinces",
    "tax": "{n}% tax",
    "tax_in": "{n}% tax from {which}",
    "trade": "{n}% trade and tariffs",
    "levies": "{n}% levies",
    "levies_in": "{n}% levies from {which}",
    "recruits": "{n}% recruits",
    "loyalty": "{n} loyalty in its provinces",
    "growth": "{n}% settlers for its towns",
    "tunnels": "can go through the under-dark",
    "building": "{n}% speed and thrift in building",
}


def effects_in_words(trait: Trait) -> list[str]:
    """["+25% power in forest and hills", "never runs"]"""
    return [
        _WORDS[name].format(n=f"{n:+}".replace("-", "\N{MINUS SIGN}"), size=n, which=which)
        for name, value in trait.given().items()
        for n, which in (_grouped(value) if isinstance(value, dict) else [(value, "")])
    ]


def _grouped(percents: Mapping[Any, int]) -> Iterator[tuple[int, str]]:
    for n in sorted(set(percents.values()) - {0}, reverse=True):
        *others, last = (_label(key) for key, its in percents.items() if its == n)
        yield n, f"{', '.join(others)} and {last}" if others else last


def _label(key: Any) -> str:
    return "open country" if key is Terrain.OPEN else str(key.label)
