"""Checks traits.toml, and finds the traits that troops and peoples are given by name."""

from collections.abc import Sequence

from engine.scenarios.checks.inspection import within
from engine.scenarios.conversion import slug
from engine.scenarios.faults import FileSpot, suggestion
from engine.scenarios.file_formats import TraitsFile
from engine.world.traits import (
    MOST_POINTS,
    NEVER_LESS,
    OF_PEOPLES,
    OF_TROOPS,
    STRONGEST,
    WEAKEST,
    Trait,
)

MOST_TRAITS = 12  # of one troop type, kingdom or region


class TraitCatalogue:
    """A world's traits. If their file could not be read, no name is called unknown."""

    def __init__(self, file: TraitsFile | None, spot: FileSpot) -> None:
        self._readable = file is not None
        self._by_slug: dict[str, Trait] = {}
        for trait in file.traits if file else ():
            place = (spot / "traits").item(trait.name)
            if not slug(trait.name):
                (place / "name").fault("A trait's name needs a letter or a digit.")
            elif self._by_slug.setdefault(slug(trait.name), trait) is not trait:
                (place / "name").fault("Two traits have this name. Rename one.")
            _check_numbers(trait, place)
        self.by_name = {trait.name: trait for trait in self._by_slug.values()}

    def of_troop(self, names: Sequence[str], spot: FileSpot) -> list[Trait]:
        return self._found(names, OF_TROOPS, "a kingdom or a region", spot)

    def of_people(self, names: Sequence[str], spot: FileSpot) -> list[Trait]:
        return self._found(names, OF_PEOPLES, "a troop type", spot)

    def _found(
        self, names: Sequence[str], usable: Sequence[str], others: str, spot: FileSpot
    ) -> list[Trait]:
        if len(names) > MOST_TRAITS:
            spot.fault(f"There are {len(names):,} traits here. The most is {MOST_TRAITS}.")
        found: list[Trait] = []
        for name in names[:MOST_TRAITS] if self._readable else ():
            trait = self._by_slug.get(slug(name))
            if trait is None:
                spot.fault(f'traits.toml has no trait "{name}". {suggestion(name, self.by_name)}')
            elif trait in found:
                spot.fault(f"{trait.name} is listed more than once. Keep one.")
            elif strays := [effect for effect in trait.given() if effect not in usable]:
                spot.fault(
                    f"{trait.name} has {strays[0]}, which only {others} can have. "
                    "Move that effect to a trait of its own."
                )
            else:
                found.append(trait)
        return found


def _check_numbers(trait: Trait, spot: FileSpot) -> None:
    for name, value in trait.given().items():
        if isinstance(value, dict):
            for key, percent in value.items():
                within(percent, WEAKEST, STRONGEST, spot / name / key)
        elif most := MOST_POINTS.get(name):
            within(value, 0 if name in NEVER_LESS else -most, most, spot / name)
        else:
            within(value, WEAKEST, STRONGEST, spot / name)
