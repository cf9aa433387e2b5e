"""Where a new map's provinces, seazones, islets and ornaments go."""

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.scenarios.cartography.roughen import Numbers
from engine.scenarios.cartography.source import MapError, Point
from engine.scenarios.making.grid import STEP, Grid, Mask, depth_within
from engine.world.dice import Dice

SETTLINGS = 5  # more would make a honeycomb
COASTAL_WATERS = 11  # seazones' places lie within this of land, so that each has a coast
ROW = 12  # places are numbered like words on a page, in rows of this height
# As parts of the sheet's width. The atlas fits the title and the rose to these.
TITLE, ROSE = (0.15, 0.028), (0.046, 0.046)


def spread_places(
    grid: Grid, ground: shapely.Geometry, allowed: Mask, count: int, dice: Dice
) -> list[Point]:
    """About so many, spread evenly, with at least one on each piece of the ground."""
    pieces = [
        grid.points(shapely.contains_xy(piece, grid.x, grid.y) & allowed)
        for piece in shapely.get_parts(ground)
    ]
    if min(map(len, pieces)) < 4:
        raise MapError("A piece of land or water is too small for a place.")
    whole = sum(map(len, pieces))
    places = [
        place
        for cells in pieces
        for place in _settle(cells, max(1, round(count * len(cells) / whole)), dice)
    ]
    return sorted(places, key=lambda place: (place[1] // ROW, place[0]))


def nearest_of(places: Numbers, cells: Numbers) -> NDArray[np.intp]:
    """For each cell, the index of the nearest place."""
    across, down = (cells[:, None, axis] - places[None, :, axis] for axis in (0, 1))
    return np.asarray((across * across + down * down).argmin(axis=1))


def _settle(cells: Numbers, count: int, dice: Dice) -> list[Point]:
    """Each place is put far from the others, and then drawn to the middle of what it holds."""
    cells = cells[:: 1 + len(cells) // (count * 24)]
    chosen, gaps = [], np.full(len(cells), 1e6)
    for _ in range(count):
        tried = [dice.between(0, len(cells) - 1) for _ in range(12)]
        chosen.append(max(tried, key=gaps.__getitem__))
        gaps = np.minimum(gaps, ((cells - cells[chosen[-1]]) ** 2).sum(axis=1))
    places = cells[chosen]
    for _ in range(SETTLINGS):
        holder = nearest_of(places, cells)
        held = np.bincount(holder, minlength=count).clip(1)
        places = np.column_stack([np.bincount(holder, axis, count) / held for axis in cells.T])
    # The middle of a crooked piece may lie outside it, and the grid must not show in the borders.
    return [nudged((x, y), 0.4, dice) for x, y in cells[nearest_of(cells, places)].tolist()]


def nudged(place: Point, most: float, dice: Dice) -> Point:
    x, y = (round(along + dice.uniform(-most, most), 2) for along in place)
    return x, y


def place_ornaments(grid: Grid, dry: Mask) -> tuple[Point, Point, Mask]:
    """The title and the compass rose in the most open water, and the water that is left."""
    taken, spots = dry.copy(), []
    for shape in (TITLE, ROSE):
        across, down = (grid.size[0] * half for half in shape)
        southerly = grid.y > 0.3 * grid.size[1]  # the atlas has its buttons at the top
        room = depth_within(~taken).clip(0, 12) + 8 * southerly - 400 * taken
        rows, columns = (2 * round(half / STEP) + 1 for half in (down, across))
        sums = np.pad(room, (1, 0)).cumsum(0).cumsum(1)
        boxes = sums[rows:, columns:] - sums[:-rows, columns:]
        boxes -= sums[rows:, :-columns] - sums[:-rows, :-columns]
        row, column = np.unravel_index(boxes[1:-1, 1:-1].argmax(), boxes[1:-1, 1:-1].shape)
        x, y = grid.point((int(row) + 1 + rows // 2, int(column) + 1 + columns // 2))
        spots.append((round(x, 1), round(y, 1)))
        if (taken & (abs(grid.x - x) < across) & (abs(grid.y - y) < down)).any():
            raise MapError("There is no room for an ornament.")
        taken |= (abs(grid.x - x) < across + 2) & (abs(grid.y - y) < down + 2)
    return spots[0], spots[1], ~taken


def scatter_islets(
    grid: Grid, water: Mask, offshore: Numbers, count: int, dice: Dice
) -> tuple[tuple[float, float, float], ...]:
    """In ones, twos and threes, a little way off the coasts."""
    inside = np.pad(water[3:-3, 3:-3], 3)
    spots = grid.points(inside & (offshore > 3) & (offshore < 6)).tolist()
    islets: list[tuple[float, float, float]] = []
    for _ in range(count):
        x, y = dice.pick(spots)
        near = [spot for spot in spots if abs(spot[0] - x) + abs(spot[1] - y) < 6]
        for x, y in dice.shuffled(near)[: dice.between(1, 3)]:
            if all(abs(x - other[0]) + abs(y - other[1]) > 3 for other in islets):
                islets.append((round(x, 1), round(y, 1), round(dice.uniform(0.35, 0.85), 2)))
    return tuple(islets)
