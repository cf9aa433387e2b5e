"""The borders between shapes: each is one line, shared by the two sides."""

from dataclasses import dataclass
from math import dist

import shapely
from shapely import LineString, Polygon, STRtree

from engine.scenarios.cartography.source import Point

OFF_MAP = 0
SHORTEST = 1.3  # a shorter border could not be seen, so it is closed up into a corner
GRID = 1e-3


@dataclass
class SharedBorder:
    sides: tuple[int, int]  # the lower number first; OFF_MAP at the frame
    points: list[Point]

    @property
    def length(self) -> float:
        return sum(map(dist, self.points, self.points[1:]))


def find_borders(shapes: dict[int, Polygon]) -> list[SharedBorder]:
    numbers = list(shapes)
    clean = shapely.coverage_clean(list(shapes.values()), snapping_distance=GRID, gap_width=GRID)
    tree = STRtree(clean)
    edges = shapely.line_merge(shapely.union_all(shapely.boundary(clean)))
    borders = []
    for line in shapely.get_parts(shapely.normalize(edges)):
        middle = line.interpolate(0.5, normalized=True)
        near = sorted(numbers[index] for index in tree.query(middle, "dwithin", 1e-7))
        low, high = [OFF_MAP, *near][-2:]
        borders.append(SharedBorder((low, high), [(x, y) for x, y in line.coords]))
    return sorted(borders, key=lambda border: (border.sides, border.points))


def close_slivers(borders: list[SharedBorder], seas: frozenset[int]) -> list[SharedBorder]:
    """Draws the two ends of each very short border together, sparing the coast and the frame."""
    borders = list(borders)
    lengths = [border.length for border in borders]
    while (shortest := min(lengths)) < SHORTEST:
        sliver = borders.pop(place := lengths.index(shortest))
        del lengths[place]
        ends = sliver.points[0], sliver.points[-1]
        first, last = (_firmness(end, borders, seas) for end in ends)
        middle = LineString(sliver.points).interpolate(0.5, normalized=True)
        corner = (middle.x, middle.y) if first == last else ends[first < last]
        for place, border in enumerate(borders):
            if border.points[0] in ends or border.points[-1] in ends:
                for _ in range(2):
                    if border.points[0] in ends:
                        border.points = _moved(border.points, corner)
                    border.points.reverse()
                lengths[place] = border.length
    return borders


def _firmness(
    corner: Point, borders: list[SharedBorder], seas: frozenset[int]
) -> tuple[bool, bool]:
    meeting = [each.sides for each in borders if corner in (each.points[0], each.points[-1])]
    return (
        any(low == OFF_MAP for low, _ in meeting),
        any((low in seas) != (high in seas) for low, high in meeting),
    )


def _moved(points: list[Point], start: Point) -> list[Point]:
    """The line from another start, less any bend so near that it would double back."""
    reach = dist(points[0], start) * 1.5
    rest = points[1:]
    while len(rest) > 1 and dist(rest[0], start) < reach:
        rest = rest[1:]
    return [start, *rest]
