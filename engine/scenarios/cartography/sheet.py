"""Puts the finished map together, as map.json holds it."""

import json
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from engine.scenarios.cartography.borders import OFF_MAP, SharedBorder, close_slivers, find_borders
from engine.scenarios.cartography.cells import draw_cavern, draw_land, share_out, smooth, surface_of
from engine.scenarios.cartography.roughen import NoiseWarp, Numbers
from engine.scenarios.cartography.source import MapError, NamedLine, Point, Source, read_source
from engine.scenarios.file_formats import MAP_FORMAT

SCALE = 40  # whole units of the drawing to one of the source
TOLERANCE = 1.6  # in units of the drawing


class CrossedBordersError(MapError):
    def __init__(self, provinces: list[int]) -> None:
        self.provinces = provinces
        super().__init__(
            f"The borders of {provinces[0]} cross. Move its place a little, or change seed."
        )


def draw(folder: Path) -> str:
    """The text of map.json for a scenario's folder."""
    return draw_source(*read_source(folder))


def draw_source(source: Source, seas: frozenset[int]) -> str:
    land = draw_land(source)
    water = surface_of(source).difference(land)
    dry_places = {number: at for number, at in source.places.items() if number not in seas}
    deep = {n: at for n, at in dry_places.items() if source.cavern and at[1] > source.cavern.top}
    ashore = {number: at for number, at in dry_places.items() if number not in deep}
    afloat = {number: at for number, at in source.places.items() if number in seas}
    cells = share_out(land, ashore, "land") | share_out(water, afloat, "water")
    cells |= share_out(draw_cavern(source), deep, "cavern floor")
    warp = NoiseWarp(source.seed, source.size)
    borders = _inked(close_slivers(find_borders(cells), seas), warp, seas)
    shapes = {number: _shape(number, borders) for number in sorted(cells)}
    if crossed := [number for number, shape in shapes.items() if shape.is_empty]:
        raise CrossedBordersError(crossed)
    dry = shapely.union_all([shapes[number] for number in ashore])
    return _as_json(
        {
            "format": MAP_FORMAT,
            "size": [side * SCALE for side in source.size],
            "neighbours": _neighbours(borders),
            "hearts": {number: _heart(shape) for number, shape in shapes.items()},
            "borders": [[*border.sides, *_steps(border.points)] for border in borders],
            "rivers": {river.name: _river(river, warp, dry) for river in source.rivers},
            "islets": [_islet(*islet, warp, dry) for islet in source.islets],
            "compass": source.compass and [round(at * SCALE) for at in source.compass],
            "title": source.title and [round(at * SCALE) for at in source.title],
            **({"rock": round(source.cavern.top * SCALE)} if source.cavern else {}),
        }
    )


def _inked(plain: list[SharedBorder], warp: NoiseWarp, seas: frozenset[int]) -> list[SharedBorder]:
    """The borders in the drawing's units: uneven on land, ruled at sea."""
    lines = zip(plain, warp.lines(each.points for each in plain), strict=True)
    borders = [SharedBorder(each.sides, _scaled(line)) for each, line in lines]
    coast = shapely.MultiLineString(
        [each.points for each in borders if len(seas.intersection(each.sides)) == 1]
    )
    for border in borders:
        if seas.issuperset(border.sides):
            border.points = _ruled(border.points, coast)
    return borders


def _ruled(points: list[Point], coast: BaseGeometry) -> list[Point]:
    """A straight line, bent only where it would run aground."""
    ends = [points[0], points[-1]]
    if len(points) == 2 or LineString(ends).relate_pattern(coast, "FF*******"):
        return ends
    middle = len(points) // 2
    return _ruled(points[: middle + 1], coast)[:-1] + _ruled(points[middle:], coast)


def _scaled(points: Numbers) -> list[Point]:
    line = shapely.linestrings(points * SCALE).simplify(TOLERANCE)
    return [(round(x), round(y)) for x, y in shapely.get_coordinates(line).tolist()]


def _shape(number: int, borders: list[SharedBorder]) -> Polygon:
    """Empty if its borders cross."""
    lines = [LineString(border.points) for border in borders if number in border.sides]
    shape = shapely.build_area(shapely.MultiLineString(lines))
    return shape if isinstance(shape, Polygon) and shape.is_valid else Polygon()


def _heart(shape: Polygon) -> list[int]:
    """The centre and radius of the widest circle inside a shape, where its name goes."""
    radius = shapely.maximum_inscribed_circle(shape, 1)
    x, y = radius.coords[0]
    return [round(x), round(y), round(radius.length)]


def _neighbours(borders: list[SharedBorder]) -> dict[int, list[int]]:
    found: dict[int, set[int]] = defaultdict(set)
    for low, high in (border.sides for border in borders):
        if low != OFF_MAP:
            found[low].add(high)
            found[high].add(low)
    return {number: sorted(found[number]) for number in sorted(found)}


def _river(river: NamedLine, warp: NoiseWarp, land: BaseGeometry) -> list[int]:
    course = LineString(_scaled(*warp.lines([smooth(river.points, closed=False)])))
    longest = max(shapely.get_parts(course.intersection(land)), key=shapely.length)
    if longest.is_empty:
        raise MapError(f"The river {river.name} is not on land.")
    return _steps([(round(x), round(y)) for x, y in longest.coords])


def _islet(x: float, y: float, radius: float, warp: NoiseWarp, land: BaseGeometry) -> list[int]:
    ring = shapely.Point(x, y).buffer(radius, quad_segs=2).exterior
    shore = _scaled(*warp.lines([list(ring.coords)]))
    if land.intersects(LineString(shore)):
        raise MapError(f"The islet at [{x:g}, {y:g}] touches land. Move it out to sea.")
    return _steps(shore)


def _steps(points: list[Point]) -> list[int]:
    """The first point, then each step from the last: small numbers, which compress well."""
    pairs = pairwise([(0.0, 0.0), *points])
    return [int(step) for (ax, ay), (bx, by) in pairs for step in (bx - ax, by - ay)]


def _as_json(sheet: dict[str, object]) -> str:
    """One province or border to a line, so that a change to the map reads as a small diff."""

    def tight(value: object) -> str:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def section(value: object) -> str:
        if isinstance(value, dict):
            rows = (f"{tight(str(key))}:{tight(row)}" for key, row in value.items())
            return "{\n" + ",\n".join(rows) + "\n}"
        return tight(value).replace("],[", "],\n[")

    return "{\n" + ",\n".join(f'"{key}":{section(value)}' for key, value in sheet.items()) + "\n}\n"
