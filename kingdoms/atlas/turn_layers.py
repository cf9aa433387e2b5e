"""The layers that a page draws over the land: owners, goals, news, trade routes and labels."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import atan2, degrees
from zlib import crc32

from engine.world.scenario import Route
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.buildings import road_lines
from kingdoms.atlas.colours import HUES
from kingdoms.atlas.geometry import Box, path
from kingdoms.atlas.labels import Label
from kingdoms.atlas.land import LandLink
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element, element


class TurnLayers:
    """What an overlay shows in a window on the map, without bends smaller than the tolerance."""

    def __init__(self, scene: Scene, window: Box, tolerance: int = 0) -> None:
        self.scene = scene
        self.chart = scene.chart
        self.window = window
        self.tolerance = tolerance
        lands = scene.scenario.lands
        self.held = scene.by_owner(
            each for each in self.chart.within(window) if not lands[each].sea
        )

    def owners(self) -> Element:
        realms = (self._realm(*held) for held in self.held.items())
        dominions = (self._dominion(*held) for held in self.scene.dominions(self.held).items())
        return element("g", "owners", *realms, *dominions)

    def marks(self) -> list[Element]:
        """The reader's own border, roads, goals, news and trade routes."""
        scene, overlay = self.scene, self.scene.overlay
        own = self.held.get(overlay.kingdom, []) if overlay.kingdom else []
        routes = (scene.scenario.routes[number] for number in overlay.routes)
        return [
            element("path", "own-border", d=self.outline(own)),
            self._roads(),
            element("g", "goals", *self._outlines(overlay.goals)),
            element("g", "changes", *self._outlines(sorted(scene.changed))),
            element("g", "routes", *(shape for route in routes for shape in self._route(route))),
        ]

    def _roads(self) -> Element:
        """It is there even if empty, for the roads of another turn."""
        scene = self.scene
        shown = self.chart.within(self.window)
        lines = road_lines(scene.scenario, self.chart, scene.overlay.buildings, shown)
        return element("g", "roads", element("path", "verge", d=lines), element("path", d=lines))

    def outline(self, provinces: Sequence[ProvinceId]) -> str:
        return self.chart.outline(provinces, self.tolerance)

    def _outlines(self, provinces: Iterable[ProvinceId]) -> list[Element]:
        return [element("path", d=self.outline([province])) for province in provinces]

    def _realm(self, code: KingdomCode, provinces: Sequence[ProvinceId]) -> Element:
        """A pale wash with a stronger ribbon inside the border, as maps were coloured by hand."""
        shape = self.outline(provinces)
        name = f"realm-{crc32(f'{self.window}{shape}'.encode()):x}"  # a page may hold many maps
        parts = [element("defs", "", element("path", id=name, d=shape))]
        classes = self.scene.rank(code)

        def use(kind: str = "", /, **attributes: str) -> Element:
            return element("use", kind, href=f"#{name}", **attributes)

        if (colour := self.scene.colours.get(code)) is not None:
            classes += f" hue-{colour % HUES}"
            parts += [
                element("clipPath", "", use(), id=f"{name}-clip"),
                use("wash", clip_path=f"url(#{name}-clip)"),
            ]
            if colour >= HUES:
                parts += [_hatching(f"{name}-hatch", colour), use(fill=f"url(#{name}-hatch)")]
        return element("g", classes, *parts, use("frontier"))

    def _dominion(self, overlord: KingdomCode, provinces: Sequence[ProvinceId]) -> Element:
        """The overlord's colour, in stripes over its vassals' land and in a band round it all."""
        shape = self.outline(provinces)
        name = f"dominion-{crc32(f'{self.window}{overlord}{provinces}'.encode()):x}"
        served = [each for each in provinces if self.scene.owners[each] != overlord]
        parts = [_stripes(name), element("g", "", *self._shapes(served), fill=f"url(#{name})")]
        if shape:
            parts += [
                element("clipPath", "", element("path", d=shape), id=f"{name}-clip"),
                element("path", "band", d=shape, clip_path=f"url(#{name}-clip)"),
                element("path", "frontier", d=shape),
            ]
        return element("g", f"dominion hue-{self.scene.colours[overlord] % HUES}", *parts)

    def _shapes(self, provinces: Sequence[ProvinceId]) -> list[Element]:
        return [element("path", d=self.outline(provinces))]

    def _route(self, route: Route) -> list[Element]:
        """A curve from border to border, with an arrowhead where its wealth ends up."""
        hearts = [self.chart.hearts[province] for province in route.path]
        crossings = [self.chart.crossing(*step) for step in pairwise(route.path)]
        if not crossings:
            return []
        # It stops short of the middle of each end's province, where the name is.
        start, end = (
            ((hearts[at].x + crossings[at][0]) // 2, (hearts[at].y + crossings[at][1]) // 2)
            for at in (0, -1)
        )
        bends = zip(hearts[1:], crossings[1:], strict=False)
        curve = "".join(f"Q{heart.x} {heart.y} {x} {y}" for heart, (x, y) in bends)
        heading = degrees(atan2(end[1] - crossings[-1][1], end[0] - crossings[-1][0]))
        arrow = f"translate({end[0]} {end[1]})rotate({heading:.0f})"
        return [
            element("path", d=f"{path([(start, crossings[0])])}{curve}L{end[0]} {end[1]}"),
            element("circle", "end", cx=start[0], cy=start[1], r=10),
            element("path", "end", d="M18 0-16 15-8 0-16-15z", transform=arrow),
        ]


class BorrowedLayers(TurnLayers):
    """The same for the whole map, where outlines would be a third of the page's weight.

    It points to the land file's provinces, and atlas-realms.js joins them into realms.
    """

    def __init__(self, scene: Scene, land: LandLink) -> None:
        super().__init__(scene, scene.chart.frame)
        self.land = land

    def outline(self, provinces: Sequence[ProvinceId]) -> str:
        return ""

    def _outlines(self, provinces: Iterable[ProvinceId]) -> list[Element]:
        return self.land.shapes(provinces)

    def _shapes(self, provinces: Sequence[ProvinceId]) -> list[Element]:
        return self.land.shapes(provinces)

    def _realm(self, code: KingdomCode, provinces: Sequence[ProvinceId]) -> Element:
        if (colour := self.scene.colours.get(code)) is None:
            return element("g")
        classes = f"tint {self.scene.rank(code)} hue-{colour % HUES}"
        return element("g", classes, *self._outlines(provinces))


def label_layer(labels: Iterable[Label], scale: float) -> Element:
    drawn = (piece for label in labels for piece in label.draw())
    return element("g", "labels", *drawn, transform=f"scale({1 / scale:.5f})")


def _stripes(name: str) -> Element:
    return element(
        "pattern",
        "",
        element("rect", "stripe", width=40, height=80),
        id=name,
        width=80,
        height=80,
        patternUnits="userSpaceOnUse",
        patternTransform="rotate(-45)",
    )


def _hatching(name: str, colour: int) -> Element:
    return element(
        "pattern",
        "",
        element("rect", "hatch", width=14, height=50),
        id=name,
        width=50,
        height=50,
        patternUnits="userSpaceOnUse",
        patternTransform=f"rotate({colour // HUES * 50})",
    )
