"""The land file: all of a world's map that is known before its first turn, as one SVG document.

It is made of named parts, which a page shows with `<use>`. A page's stylesheet cannot select
anything inside a part, so each part has one look, which it inherits from its `<use>`. Browsers
disagree about stylesheets, patterns, clip paths and masks in such a file, so it has none.

It is drawn from an empty Overlay, and so holds nothing that a kingdom must learn.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId
from kingdoms.atlas.cards import cards, geography_of
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.drawing import chart_of
from kingdoms.atlas.geometry import path
from kingdoms.atlas.label_script import lettered
from kingdoms.atlas.labels import SCALES, Labeller
from kingdoms.atlas.lettering import GAP, LEADING, SYMBOLS
from kingdoms.atlas.ornaments import cartouche, rose
from kingdoms.atlas.overlay import Overlay
from kingdoms.atlas.relief import relief
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element, element, markup
from kingdoms.atlas.under_dark import has_under_dark, rock, stair_tags, stairs

# Wide strokes are slow to paint, and hide small bends anyway.
SHALLOWS_TOLERANCE = 14
SHALLOWS = (210, 130, 70, 28)  # the widths of the bands along a coast
THUMBNAIL_TOLERANCE = 36
SQUARE = 1000  # in the drawing's units
DIGEST_LENGTH = 20  # hex digits; a page repeats the address for every part that it shows


class LandFile:
    """Drawing one takes about a second for the full map, so keep it."""

    def __init__(self, scenario: Scenario, drawing: bytes) -> None:
        self.scenario = scenario
        self.chart = chart_of(scenario, drawing)
        opening = Scene(scenario, self.chart, Overlay())
        self.colours = opening.colours
        self.geography = geography_of(scenario)
        self.cards = cards(opening, self.geography)
        self.placed = Labeller(opening, self.chart.frame).place_at_every_scale()
        self.labels = lettered(self.chart, self.placed)

        layers = {"lands": _lands(opening), "relief": _relief(opening)}
        parts = [element("g", "", *shapes, id=name) for name, shapes in _plain_parts(opening)]
        # For each layer that has several looks: the CSS classes of each of its parts.
        self.looks: dict[str, list[str]] = {}
        for layer, shapes in layers.items():
            groups = _by_class(shapes)
            self.looks[layer] = list(groups)
            parts += (element("g", "", *groups[look], id=_id(layer, look)) for look in groups)

        setting = {"scales": SCALES, "leading": LEADING, "gap": GAP, "symbols": SYMBOLS}
        contents = {"cards": self.cards, "type": setting | {"labels": self.labels}}
        tags = list(stair_tags(opening))
        data = (
            element("metadata", text=msgspec.json.encode(content).decode(), id=name)
            for name, content in (contents | ({"stair-tags": tags} if tags else {})).items()
        )
        # atlas.js parses no further than the first <defs>, which has the provinces' shapes.
        provinces = [each for each in parts if each.find("*[@data-province]") is not None]
        scenery = [each for each in parts if each not in provinces]
        both = element("defs", "", *provinces), element("defs", "", *scenery)
        root = element("svg", "", *data, *both, xmlns=_SVG)
        self.svg = markup(root).encode()
        self.gzipped = gzip.compress(self.svg, mtime=0)
        self.digest = sha256(self.svg).hexdigest()[:DIGEST_LENGTH]


@dataclass(frozen=True)
class LandLink:
    """A land file, and the address at which a page's reader finds it."""

    file: LandFile
    address: str

    def scene(self, overlay: Overlay) -> Scene:
        return Scene(self.file.scenario, self.file.chart, overlay)

    def part(self, name: str) -> Element:
        """A part whose name is also its CSS class."""
        return element("use", name, href=f"{self.address}#{name}")

    def shapes(self, provinces: Iterable[ProvinceId]) -> list[Element]:
        return [element("use", href=f"{self.address}#{_shape_id(each)}") for each in provinces]

    def parts(self, layer: str) -> list[Element]:
        """The parts of a layer that has several looks."""
        return [
            element("use", look, href=f"{self.address}#{_id(layer, look)}")
            for look in self.file.looks[layer]
        ]


def _shape_id(province: ProvinceId) -> str:
    return f"p{province}"


_SVG = "http://www.w3.org/2000/svg"


def _id(layer: str, look: str) -> str:
    return "-".join([layer, *look.split()])


def _by_class(shapes: Iterable[Element]) -> dict[str, list[Element]]:
    """Takes each shape's class from it, since only its `<use>` can be styled."""
    groups = defaultdict(list)
    for shape in shapes:
        groups[shape.attrib.pop("class")].append(shape)
    return dict(sorted(groups.items()))


def _plain_parts(scene: Scene) -> Iterator[tuple[str, list[Element]]]:
    chart, lands = scene.chart, scene.scenario.lands
    seas = [province for province, land in lands.items() if land.sea]
    inland, coast, at_sea = _borders_by_wet_sides(chart, set(seas))
    shallows = chart.strokes(coast, SHALLOWS_TOLERANCE)
    frontiers = (
        number
        for number in inland
        if scene.owners[chart.borders[number].one] != scene.owners[chart.borders[number].other]
    )
    yield "seas", [_shape(chart, sea) for sea in seas]
    yield "shallows", [element("path", d=shallows, stroke_width=width) for width in SHALLOWS]
    lines = {
        "links": path(chart.links),
        "sea-borders": chart.strokes(at_sea),
        "islets": path(chart.islets),
        "rivers": path(chart.rivers.values()),
        # These two are for thumbnails.
        "world": chart.outline(scene.dry, THUMBNAIL_TOLERANCE),
        "frontiers": chart.strokes(frontiers, THUMBNAIL_TOLERANCE),
    }
    for name, shape in lines.items():
        yield name, [element("path", d=shape, vector_effect="non-scaling-stroke")]
    yield "borders", _by_squares(chart, inland)
    yield "coast", _by_squares(chart, coast)
    yield "rose", rose(scene)
    yield "cartouche", cartouche(scene)
    if has_under_dark(scene.scenario):
        yield "rock", rock(scene)
        yield "stairs", list(stairs(scene))


def _by_squares(chart: Chart, borders: Iterable[int]) -> list[Element]:
    """A browser paints by tiles, and works through the whole of any path that a tile meets."""
    squares = defaultdict(list)
    for number in borders:
        x, y = chart.borders[number].line[0]
        squares[x // SQUARE, y // SQUARE].append(number)
    shapes = map(chart.strokes, squares.values())
    return [element("path", d=shape, vector_effect="non-scaling-stroke") for shape in shapes]


def _borders_by_wet_sides(chart: Chart, seas: set[int]) -> list[list[int]]:
    """The numbers of the borders that have water on neither side, on one, and on both."""
    borders: list[list[int]] = [[], [], []]
    for number, (one, other, _) in enumerate(chart.borders):
        if one in chart.hearts and other in chart.hearts:
            borders[(one in seas) + (other in seas)].append(number)
    return borders


def _shape(chart: Chart, province: ProvinceId, look: str = "") -> Element:
    return element(
        "path",
        look,
        id=_shape_id(province),
        d=chart.outline([province]),
        data_province=province,
        vector_effect="non-scaling-stroke",
    )


def _lands(scene: Scene) -> Iterator[Element]:
    for province in scene.dry:
        terrain = scene.scenario.lands[province].main_terrain.value
        yield _shape(scene.chart, province, terrain)


def _relief(scene: Scene) -> Iterator[Element]:
    for province in scene.dry:
        yield from relief(scene.chart, scene.scenario.lands[province])
