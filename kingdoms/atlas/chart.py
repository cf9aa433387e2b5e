"""The shapes of a scenario's provinces, rivers and islets, as coordinates."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from engine.world.terms import ProvinceId
from kingdoms.atlas.geometry import Box, Line, Point, join, path, simplify

OFF_MAP = ProvinceId(0)
RASTER_COLUMNS = 480


class Heart(NamedTuple):
    """The middle of a province: the widest circle that fits inside it. map.json calls it so."""

    x: int
    y: int
    radius: int


class Border(NamedTuple):
    one: ProvinceId
    other: ProvinceId
    line: Line


@dataclass(eq=False, kw_only=True)
class Chart:
    """Every length is in the drawing's units, of which a small province is about 280 across.

    Whatever takes a tolerance leaves out the bends that are smaller.
    """

    frame: Box
    hearts: dict[ProvinceId, Heart]
    borders: list[Border]
    rivers: dict[str, Line] = field(default_factory=dict)
    islets: list[Line] = field(default_factory=list)
    compass: Point | None = None
    title: Point | None = None
    rock: int | None = None  # the top of the panel that holds the under-dark
    links: list[Line] = field(default_factory=list)  # join neighbours whose shapes do not touch
    schematic: bool = False

    def outline(self, provinces: Collection[ProvinceId], tolerance: int = 0) -> str:
        """The path round some provinces taken together."""
        return _outline(self, tuple(provinces), tolerance)

    def rings(self, provinces: Collection[ProvinceId], tolerance: int = 0) -> list[Line]:
        inside = frozenset(provinces)
        return join(
            _smoothed(self, number, tolerance)
            for province in provinces
            for number, other in self._edges[province]
            if other not in inside
        )

    def strokes(self, borders: Iterable[int], tolerance: int = 0) -> str:
        """The path along some borders, given by their places in the list."""
        return "".join(_stroke(self, number, tolerance) for number in borders)

    def bounds(self, provinces: Collection[ProvinceId]) -> Box:
        lefts, tops, rights, bottoms = zip(*(self._boxes[each] for each in provinces), strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    def within(self, window: Box) -> list[ProvinceId]:
        return [province for province, box in self._boxes.items() if box.meets(window)]

    def touch(self, one: ProvinceId, other: ProvinceId) -> bool:
        """Whether a border is drawn between them."""
        return any(beyond == other for _, beyond in self._edges[one])

    def crossing(self, one: ProvinceId, other: ProvinceId) -> Point:
        """Where a traveller passes from a province to its neighbour."""
        for number, beyond in self._edges[one]:
            if beyond == other:
                line = self.borders[number].line
                (ax, ay), (bx, by) = line[(len(line) - 1) // 2], line[len(line) // 2]
                return (ax + bx) // 2, (ay + by) // 2
        here, there = self.hearts[one], self.hearts[other]
        return (here.x + there.x) // 2, (here.y + there.y) // 2

    def at(self, x: float, y: float) -> ProvinceId:
        """The province at a point, to within a few units; OFF_MAP if there is none."""
        _, _, right, bottom = self.frame
        if 0 <= x < right and 0 <= y < bottom:
            return self._raster[int(y / self._cell)][int(x / self._cell)]
        return OFF_MAP

    @cached_property
    def islet_boxes(self) -> list[Box]:
        return [Box.of(islet) for islet in self.islets]

    @cached_property
    def _edges(self) -> dict[ProvinceId, list[tuple[int, ProvinceId]]]:
        edges = defaultdict(list)
        for number, (one, other, _) in enumerate(self.borders):
            edges[one].append((number, other))
            edges[other].append((number, one))
        return edges

    @cached_property
    def _boxes(self) -> dict[ProvinceId, Box]:
        return {
            province: Box.of(point for ring in self.rings([province]) for point in ring)
            for province in self.hearts
        }

    @cached_property
    def _cell(self) -> float:
        return max(self.frame.width, self.frame.height) / RASTER_COLUMNS

    @cached_property
    def _raster(self) -> list[list[ProvinceId]]:
        raster = [[OFF_MAP] * (RASTER_COLUMNS + 1) for _ in range(RASTER_COLUMNS + 1)]
        for province in self.hearts:
            for row, columns in self._cuts(province).items():
                columns.sort()
                for start, end in zip(columns[::2], columns[1::2], strict=False):
                    raster[row][start:end] = [province] * (end - start)
        return raster

    def _cuts(self, province: ProvinceId) -> dict[int, list[int]]:
        """The columns at which the middle of each row of the raster crosses a province's edge."""
        cuts, cell = defaultdict(list), self._cell
        for ring in self.rings([province]):
            for (ax, ay), (bx, by) in pairwise(ring):
                for row in range(ceil(min(ay, by) / cell - 0.5), ceil(max(ay, by) / cell - 0.5)):
                    x = ax + (bx - ax) * ((row + 0.5) * cell - ay) / (by - ay)
                    cuts[row].append(round(x / cell))
        return cuts


@lru_cache(maxsize=16384)
def _smoothed(chart: Chart, border: int, tolerance: int) -> Line:
    return simplify(chart.borders[border].line, tolerance)


@lru_cache(maxsize=16384)
def _stroke(chart: Chart, border: int, tolerance: int) -> str:
    return path([_smoothed(chart, border, tolerance)])


@lru_cache(maxsize=8192)
def _outline(chart: Chart, provinces: tuple[ProvinceId, ...], tolerance: int) -> str:
    return path(chart.rings(provinces, tolerance))
