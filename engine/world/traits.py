"""Traits of troops and of peoples, whose effects are data."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import fsum
from typing import Any

from msgspec import Struct

from engine.world.terms import Terrain, TroopClass

WEAKEST, STRONGEST = -75, 300  # percent, of one effect or of several added up
# Either way, unless they are NEVER_LESS. These are not multipliers.
MOST_POINTS = {"morale": 5, "loyalty": 50, "recovery": 90, "healing": 50, "line": 75, "size": 3}
NEVER_LESS = ("recovery", "healing", "line")


class TraitEffects(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    """What some traits come to. Each is a percentage more or less, unless a comment says not."""

    # Of troops
    power: int = 0
    missiles: int = 0
    charge: int = 0
    against_charge: int = 0
    against: dict[TroopClass, int] = {}
    protection: int = 0
    cover: int = 0
    morale: int = 0  # points
    fearless: bool = False
    recovery: int = 0  # the chance, in percent, that a troop which is lost in battle comes back
    healing: int = 0  # the same chance, for every troop of its side
    trample: int = 0  # against those on foot, unless they are large
    line: int = 0  # less harm from bigger troops, and from a host that outnumbers its own
    size: int = 0  # steps, of which each is about four times as many fighters in a troop
    large: bool = False
    flight: bool = False
    fear_of_light: int = 0  # less power by day
    # Of troops or peoples
    terrain: dict[Terrain, int] = {}
    # Of peoples
    home_ground: int = 0
    tax: int = 0
    tax_in: dict[Terrain, int] = {}
    trade: int = 0
    levies: int = 0
    levies_in: dict[Terrain, int] = {}
    recruits: int = 0
    loyalty: int = 0  # points
    growth: int = 0
    building: int = 0
    tunnels: bool = False

    def __hash__(self) -> int:
        """So that a troop type can be a cache's key. Dicts cannot be hashed."""
        return hash((self.power, self.charge, self.morale))

    def given(self) -> dict[str, Any]:
        """The effects that are not nothing, by name."""
        return {name: value for name in EFFECTS if (value := getattr(self, name))}

    def in_battle(self, terrain: Terrain, *, at_home: bool) -> float:
        """What a people's blows are multiplied by."""
        return times(self.terrain.get(terrain, 0) + self.home_ground * at_home)


EFFECTS = TraitEffects.__struct_fields__
OF_TROOPS = EFFECTS[: EFFECTS.index("terrain") + 1]
OF_PEOPLES = EFFECTS[EFFECTS.index("terrain") :]


class Trait(TraitEffects, frozen=True, kw_only=True):
    name: str
    description: str = ""


NO_EFFECTS = TraitEffects()


def times(percent: float) -> float:
    """The multiplier for so many percent more."""
    return 1 + min(STRONGEST, max(WEAKEST, percent)) / 100


def over_terrains(percents: Mapping[Terrain, int], shares: Mapping[Terrain, int]) -> float:
    """An effect by terrain, in a province that has these percentages of each."""
    return fsum(percents.get(terrain, 0) * share for terrain, share in shares.items()) / 100


def combined(traits: Iterable[Trait]) -> TraitEffects | None:
    """The effects of several traits add up. With no effect there is nothing to look at."""
    total: dict[str, Any] = {}
    for trait in traits:
        for name, value in trait.given().items():
            if isinstance(value, dict):
                total.setdefault(name, Counter()).update(value)
            else:
                total[name] = value is True or total.get(name, 0) + value
    for name, most in MOST_POINTS.items():
        if name in total:
            total[name] = min(most, max(-most, total[name]))
    plain: dict[str, Any] = {
        name: dict(v) if isinstance(v, dict) else v for name, v in total.items()
    }
    return TraitEffects(**plain) if plain else None
