"""Troop types: the standard one of each class, and those a scenario derives from them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from engine.scenarios.conversion import slug
from engine.scenarios.faults import FileSpot
from engine.scenarios.file_formats import TroopEntry
from engine.scenarios.limits import MOST_TROOP_TYPES
from engine.scenarios.traits import TraitCatalogue
from engine.world.scenario import TroopType
from engine.world.terms import Rating, TroopClass, TroopTypeId
from engine.world.traits import combined

MERCENARY_UPKEEP = 4  # times the standard upkeep; a mercenary costs nothing to raise
_RATINGS = ("missile", "melee", "morale", "armour")


@cache
def standard_types() -> Mapping[TroopClass, TroopType]:
    text = Path(__file__).with_name("standard-troops.toml").read_text(encoding="utf-8")
    types = {}
    for name, figures in tomllib.loads(text).items():
        ratings = {rating: Rating[figures[rating]] for rating in _RATINGS}
        fields = figures | ratings | {"id": name, "troop_class": name}
        types[TroopClass(name)] = msgspec.convert(fields, TroopType)
    return types


def _derive(entry: TroopEntry) -> TroopType:
    standard = standard_types()[entry.troop_class]
    if entry.mercenary:
        standard = replace(standard, price=0, upkeep=standard.upkeep * MERCENARY_UPKEEP)
    given = {name: value for name, value in asdict(entry).items() if value is not None}
    return replace(standard, id=TroopTypeId(slug(entry.name)), **given)


class TroopCatalogue:
    """Every troop type in the world, gathered file by file so that no two share a name."""

    def __init__(self, traits: TraitCatalogue) -> None:
        self._traits = traits
        self.types = {kind.id: kind for kind in standard_types().values()}
        self.spots: dict[TroopTypeId, FileSpot] = {}  # where each of the scenario's own is written

    def enrol(self, entries: Sequence[TroopEntry], spot: FileSpot) -> list[TroopType]:
        if len(entries) > MOST_TROOP_TYPES:
            spot.stop(f"There are {len(entries):,} troop types. The most is {MOST_TROOP_TYPES}.")
        enrolled = []
        for entry in entries:
            kind, place = _derive(entry), spot.item(entry.name)
            traits = self._traits.of_troop(entry.traits, place / "traits")
            kind = replace(kind, traits=tuple(t.name for t in traits), effects=combined(traits))
            if kind.id in self.types:
                first = self.spots.get(kind.id)
                holder = f"a type in {first.file}" if first else "a standard type"
                (place / "name").fault(
                    f'"{entry.name}" is already the name of {holder}. Rename it.'
                )
            else:
                self.types[kind.id], self.spots[kind.id] = kind, place
            enrolled.append(kind)
        return enrolled
