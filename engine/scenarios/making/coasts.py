"""A new world's continent, islands and inland seas."""

from itertools import groupby
from math import sqrt

import numpy as np
import shapely
from shapely import Polygon

from engine.scenarios.cartography.roughen import Numbers
from engine.scenarios.cartography.source import MapError, NamedLine
from engine.scenarios.making.grid import STEP, Grid, Mask, depth_within
from engine.world.dice import Dice

PROVINCE_AREA = 78
SMALLEST_ISLAND = 36
SMALLEST_INLAND_SEA = 130
LEAST_MAINLAND = 0.86  # of the land; the players all start on it
# Anything narrower would close up when the coast is indented.
NARROWEST_CAPE, NARROWEST_STRAIT = 3.4, 4.4
LONGEST_STRETCH = 4  # of coast between two points, which keeps its coves small


def sheet_for(provinces: int) -> Grid:
    """Three wide by two high. A small world has relatively more sea round it."""
    height = round(sqrt(provinces * PROVINCE_AREA / 0.56 / 1.5)) + 10
    return Grid((round(height * 1.5), height))


def draw_coasts(
    grid: Grid, provinces: int, dice: Dice
) -> tuple[tuple[NamedLine, ...], tuple[NamedLine, ...]]:
    """The coasts, the mainland's first, and the inland seas. Raises `MapError` for a poor shape."""
    ground = _outlined(_above_the_sea(grid, provinces, dice))
    cape, strait = NARROWEST_CAPE / 2, NARROWEST_STRAIT / 2
    ground = ground.buffer(-cape).buffer(cape + strait).buffer(-strait)
    mainland, *islands = sorted(shapely.get_parts(ground), key=lambda piece: -piece.area)
    if mainland.area < LEAST_MAINLAND * ground.area:
        raise MapError("The land is too broken.")
    whole = Polygon(mainland.exterior)
    islands = [each for each in islands if each.area > SMALLEST_ISLAND and whole.disjoint(each)]
    seas = [hole for hole in map(Polygon, mainland.interiors) if hole.area > SMALLEST_INLAND_SEA]
    return (
        (
            _shore("The mainland", mainland),
            *(_shore(f"Island {number}", each) for number, each in enumerate(islands, 1)),
        ),
        tuple(_shore(f"Inland sea {number}", each) for number, each in enumerate(seas, 1)),
    )


def _above_the_sea(grid: Grid, provinces: int, dice: Dice) -> Mask:
    width, height = grid.size
    rise = grid.noise(dice, min(width * 0.36, 75), 5, fading=0.66)
    across, down = abs(2 * grid.x / width - 1), abs(2 * grid.y / height - 1)
    rise -= 3.4 * (across**3 + down**3)
    from_frame = np.minimum((1 - across) * width, (1 - down) * height) / 2
    # An uneven margin, or a coast that reached it would run straight along it.
    margin = 10 + (2 + height / 45) * grid.noise(dice, width / 5, 6).clip(-1, 2.5)
    rise -= np.clip(np.maximum(margin, 7) - from_frame, 0, None) ** 2 / 10
    if dice.chance((provinces - 40) / 160):
        inland = depth_within(rise > _sea_level(rise, provinces))
        hollow = _blot(grid, inland > 0.75 * inland.max(), inland.max() * 0.3, dice)
        rise = np.minimum(rise, _sea_level(rise, provinces) - hollow)
    for _ in range(dice.between(1, 2) + provinces // 70):
        level = _sea_level(rise, provinces)
        offshore = depth_within(rise <= level)
        if (spots := (from_frame > 10) & (offshore > 10) & (offshore < 15)).any():
            rise = np.maximum(rise, level + _blot(grid, spots, dice.uniform(4.4, 6), dice))
    return np.asarray(rise > _sea_level(rise, provinces))


def _sea_level(rise: Numbers, provinces: int) -> float:
    return float(np.sort(rise, axis=None)[-round(provinces * PROVINCE_AREA / STEP**2)])


def _blot(grid: Grid, spots: Mask, radius: float, dice: Dice) -> Numbers:
    """Above nought within a long, ragged shape round one of these spots."""
    x, y = dice.pick(grid.points(spots).tolist())
    lean, stretch = dice.uniform(-0.7, 0.7), dice.uniform(0.7, 1.5)
    across, down = grid.x - x + lean * (grid.y - y), grid.y - y
    reach = np.sqrt((across / stretch) ** 2 + (down * stretch) ** 2)
    return np.asarray((radius - reach + 0.25 * radius * grid.noise(dice, 2.2 * radius, 4)) / 2)


def _outlined(mask: Mask) -> shapely.Geometry:
    strips = []
    for row, cells in enumerate(mask.tolist()):
        column = 0
        for is_land, run in groupby(cells):
            end = column + len(list(run))
            if is_land:
                strips.append(shapely.box(column * STEP, row * STEP, end * STEP, (row + 1) * STEP))
            column = end
    return shapely.union_all(strips)


def _shore(name: str, piece: Polygon) -> NamedLine:
    line = piece.exterior.simplify(0.6).segmentize(LONGEST_STRETCH)
    return NamedLine(name, tuple((round(x, 1), round(y, 1)) for x, y in line.coords[:-1]))
