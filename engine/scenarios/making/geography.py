"""A new world's map, and what nature has given each of its provinces."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from math import fsum

import numpy as np
import shapely
from msgspec.structs import replace

from engine.scenarios.cartography.cells import draw_land
from engine.scenarios.cartography.roughen import Numbers
from engine.scenarios.cartography.sheet import CrossedBordersError, draw_source
from engine.scenarios.cartography.source import MapError, NamedLine, Point, Source
from engine.scenarios.making import places
from engine.scenarios.making.coasts import draw_coasts, sheet_for
from engine.scenarios.making.grid import STEP, Mask, depth_within
from engine.scenarios.making.nature import Nature
from engine.scenarios.making.rivers import trace_rivers
from engine.world.dice import Dice
from engine.world.terms import Climate, ProvinceId, Terrain

MENDINGS = 6
MOST_TERRAINS = 3  # in one province, beside a river and a fort
LEAST_SHARE = 0.12
RIVER_SHARE = 20
RIVER_CELLS = 2  # points of a river that must lie in a province for it to count
# What a whole province of each terrain yields, on the scale of ratings.
FERTILITY = {
    Terrain.RIVER: 7.0,
    Terrain.OASIS: 5.0,
    Terrain.OPEN: 3.2,
    Terrain.HILLS: 2.2,
    Terrain.FOREST: 2.0,
    Terrain.STEPPE: 1.7,
    Terrain.SHALLOW_OCEAN: 3.0,
}
BARREN = 1.0


@dataclass(frozen=True)
class Tract:
    """A province or seazone before anybody has settled or named it."""

    id: ProvinceId
    at: Point
    sea: bool
    terrains: dict[Terrain, int]
    climate: Climate
    neighbours: tuple[ProvinceId, ...]  # on its own level
    beneath: tuple[ProvinceId, ...] = ()

    @property
    def main_terrain(self) -> Terrain:
        return max(self.terrains, key=self.terrains.__getitem__)

    @property
    def fertility(self) -> float:
        tenths = (round(10 * FERTILITY.get(kind, BARREN)) * n for kind, n in self.terrains.items())
        return sum(tenths) / 1000


@dataclass(frozen=True)
class Geography:
    source: Source
    drawing: str  # map.json
    tracts: dict[ProvinceId, Tract]

    def ashore(self, province: ProvinceId) -> list[ProvinceId]:
        """Its neighbours by land."""
        return [each for each in self.tracts[province].neighbours if not self.tracts[each].sea]

    def is_coast(self, province: ProvinceId) -> bool:
        return any(self.tracts[each].sea for each in self.tracts[province].neighbours)


def make_geography(provinces: int, dice: Dice) -> Geography:
    """A shape that is poor, or cannot be drawn, is thrown away."""
    attempts = count()
    while True:
        try:
            return _attempt(provinces, dice.split(next(attempts)))
        except MapError:
            continue


def in_percent(weights: Mapping[Terrain, float], whole: int = 100) -> dict[Terrain, int]:
    """In steps of five, the greatest first."""
    total, ordered = fsum(weights.values()), sorted(weights, key=lambda t: -weights[t])
    lesser = {kind: 5 * max(1, int(weights[kind] / total * whole / 5)) for kind in ordered[1:]}
    return {ordered[0]: whole - sum(lesser.values()), **lesser}


def _attempt(provinces: int, dice: Dice) -> Geography:
    grid = sheet_for(provinces)
    coasts, inland_seas = draw_coasts(grid, provinces, dice)
    source = Source(size=grid.size, coasts=coasts, inland_seas=inland_seas, places={})
    land = draw_land(source)
    dry = shapely.contains_xy(land, grid.x, grid.y)
    title, compass, water = places.place_ornaments(grid, dry)
    nature, offshore = Nature(grid, dry, dice), depth_within(~dry)

    ashore = places.spread_places(grid, land, dry, provinces, dice)
    ocean = shapely.box(0, 0, *grid.size).difference(land)
    coastal = (offshore > STEP) & (offshore < places.COASTAL_WATERS)
    afloat = places.spread_places(grid, ocean, coastal, 3 + provinces // 12, dice)
    rivers = trace_rivers(nature, 2 + provinces // 11)
    source = replace(
        source,
        seed=dice.between(1, 9999),
        rivers=tuple(NamedLine(f"River {n}", tuple(each)) for n, each in enumerate(rivers, 1)),
        islets=places.scatter_islets(grid, water, offshore, 4 + provinces // 20, dice),
        title=title,
        compass=compass,
        places=dict(enumerate([*ashore, *afloat], 1)),
    )
    seas = frozenset(range(len(ashore) + 1, len(source.places) + 1))
    source, drawing = _drawn(source, seas, dice)
    neighbours = json.loads(drawing)["neighbours"]

    holder = np.zeros(dry.shape, int)
    for where, first, spots in ((dry, 1, ashore), (~dry, min(seas), afloat)):
        holder[where] = first + places.nearest_of(np.array(spots), grid.points(where))
    watered = Counter(holder[int(y / STEP), int(x / STEP)] for each in rivers for x, y in each[:-1])
    tracts = {
        ProvinceId(number): Tract(
            id=ProvinceId(number),
            at=at,
            sea=number in seas,
            terrains=_depths(offshore[holder == number])
            if number in seas
            else _terrains(nature, holder == number, watered[number] >= RIVER_CELLS),
            climate=nature.climate(holder == number),
            neighbours=tuple(neighbours[str(number)]),
        )
        for number, at in source.places.items()
    }
    return Geography(source, drawing, tracts)


def _drawn(source: Source, seas: frozenset[int], dice: Dice) -> tuple[Source, str]:
    """A border that grazes a coast may cross it, which moving its province a little mends."""
    for _ in range(MENDINGS):
        try:
            return source, draw_source(source, seas)
        except CrossedBordersError as error:
            moved = {n: places.nudged(source.places[n], 1, dice) for n in error.provinces}
            source = replace(source, places=source.places | moved)
    raise MapError("Its borders cross.")


def _terrains(nature: Nature, where: Mask, has_river: bool) -> dict[Terrain, int]:
    cells = Counter(map(Terrain, nature.terrain[where].tolist()))
    least = LEAST_SHARE * cells.total()
    found = {kind: float(n) for kind, n in cells.most_common(MOST_TERRAINS) if n >= least}
    if not has_river:
        return in_percent(found)
    if Terrain.DESERT in found:
        found[Terrain.OASIS] = found[Terrain.DESERT] / 2
    return in_percent(found, 100 - RIVER_SHARE) | {Terrain.RIVER: RIVER_SHARE}


def _depths(offshore: Numbers) -> dict[Terrain, int]:
    shallow = float(np.clip((offshore < 6).mean(), 0.1, 0.9))
    return in_percent({Terrain.SHALLOW_OCEAN: shallow, Terrain.DEEP_OCEAN: 1 - shallow})
