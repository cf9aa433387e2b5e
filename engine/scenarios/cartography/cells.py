"""Shares the land among the provinces and the water among the seazones."""

from collections.abc import Sequence
from random import Random

import shapely
from shapely import MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from engine.scenarios.cartography.source import MapError, NamedLine, Point, Source

RAGGEDNESS = 0.62
ASTRAY = 2.5  # how far a place may lie on the wrong side of a coast, which indenting moves


def smooth(points: Sequence[Point], *, closed: bool) -> list[Point]:
    """The line with its corners cut twice over."""
    line = list(points)
    for _ in range(2):
        ends = [*line[1:], line[0]] if closed else line[1:]
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in zip(line, ends, strict=False)
            for share in (0.2, 0.8)
        ]
        line = cut if closed else [line[0], *cut, line[-1]]
    return line


def draw_land(source: Source) -> BaseGeometry:
    """Islands that lie in an inland sea are laid down after it."""
    seas = shapely.union_all([_outline(line) for line in source.inland_seas])
    shores = [_outline(line) for line in source.coasts]
    pieces = [shore if seas.contains(shore) else shore.difference(seas) for shore in shores]
    return shapely.union_all(pieces).intersection(surface_of(source))


def surface_of(source: Source) -> Polygon:
    width, height = source.size
    return shapely.box(0, 0, width, source.cavern.top if source.cavern else height)


def draw_cavern(source: Source) -> Polygon:
    """Empty in a world with no under-dark."""
    if source.cavern is None:
        return Polygon()
    cavern = _outline(NamedLine("the cavern", source.cavern.points))
    if not shapely.box(0, source.cavern.top, *source.size).contains_properly(cavern):
        raise MapError("The cavern must lie between its top and the edges of the sheet. Shrink it.")
    return cavern


def share_out(ground: BaseGeometry, places: dict[int, Point], kind: str) -> dict[int, Polygon]:
    """Each place takes the ground nearest to it, but nothing across a coast."""
    if not places:
        return {}
    if len(set(places.values())) < len(places):
        raise MapError(f"Two {kind} places are on the same spot. Move one.")
    sites = MultiPoint(list(places.values()))
    cells = shapely.voronoi_polygons(sites, extend_to=ground.envelope, ordered=True)
    shapely.prepare(ground)
    shapes: dict[int, Polygon] = {}
    strays: list[Polygon] = []
    for number, site, cell in zip(places, sites.geoms, cells.geoms, strict=True):
        pieces = [cell] if ground.contains(cell) else _polygons(cell.intersection(ground))
        if not any(site.dwithin(piece, ASTRAY) for piece in pieces):
            raise MapError(f"Place {number} is not on {kind}. Move it, or the coast.")
        pieces.sort(key=site.distance)
        shapes[number] = pieces[0]
        strays += pieces[1:]
    _adopt(strays, shapes, kind)
    return shapes


def _adopt(strays: list[Polygon], shapes: dict[int, Polygon], kind: str) -> None:
    """A piece cut off from its place joins the shape with which it shares most border."""
    while strays:
        shared, index, number = max(
            (stray.buffer(0.01).intersection(shape).area, index, number)
            for index, stray in enumerate(strays)
            for number, shape in shapes.items()
            if stray.dwithin(shape, 0.01) or number == min(shapes)
        )
        stray = strays.pop(index)
        if not shared:
            x, y = stray.representative_point().coords[0]
            raise MapError(f"The {kind} at [{x:.0f}, {y:.0f}] has no place on it. Add one.")
        joined = shapely.union(shapes[number], stray, grid_size=1e-6)
        shapes[number] = max(_polygons(joined), key=lambda piece: piece.area)


def _outline(line: NamedLine) -> Polygon:
    if not Polygon(line.points).is_valid:
        raise MapError(f"The coast of {line.name} crosses itself.")
    # Indenting may pinch a narrow fjord shut, which leaves a loop to drop.
    ragged = Polygon(smooth(_indented(line), closed=True)).buffer(0)
    return Polygon(max(_polygons(ragged), key=lambda piece: piece.area).exterior)


def _indented(coast: NamedLine) -> list[Point]:
    """The coast with coves and headlands between the points that were placed by hand."""
    points = list(coast.points)
    for _ in range(2):
        finer = []
        for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]], strict=True):
            # Seeded by the stretch itself, so that moving one cape leaves the others alone.
            swing = (Random(f"{ax:.2f} {ay:.2f}").random() - 0.5) * RAGGEDNESS
            middle = (ax + bx) / 2 + (by - ay) * swing, (ay + by) / 2 - (bx - ax) * swing
            finer += [(ax, ay), middle]
        points = finer
    return points


def _polygons(geometry: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(geometry)
    return [part for part in parts if isinstance(part, Polygon) and part.area > 1e-6]
