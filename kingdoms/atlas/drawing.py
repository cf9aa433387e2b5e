"""Reads the drawing in a map.json."""

from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId
from kingdoms.atlas.chart import OFF_MAP, Border, Chart, Heart
from kingdoms.atlas.geometry import Box, Point, walk
from kingdoms.atlas.schematic import Graph, lay_out

Side = Annotated[int, Meta(ge=100, le=50_000)]
Steps = Annotated[list[int], Meta(min_length=4)]


class _Drawing(Struct):
    size: tuple[Side, Side]
    hearts: dict[ProvinceId, Heart]
    borders: list[Annotated[list[int], Meta(min_length=6)]]  # the two sides, then the steps
    rivers: dict[str, Steps] = {}
    islets: list[Steps] = []
    compass: Point | None = None
    title: Point | None = None
    rock: int | None = None


def chart_of(scenario: Scenario, drawing: bytes) -> Chart:
    """The drawing's shapes or, if it lacks any province's, a diagram of the neighbours."""
    graph = tuple((land.id, land.neighbours) for land in scenario.lands.values())
    return _chart(graph, bytes(drawing))


@lru_cache(maxsize=8)
def _chart(graph: Graph, drawing: bytes) -> Chart:
    try:
        chart = _read(msgspec.json.decode(drawing, type=_Drawing))
    except (msgspec.DecodeError, ValueError):
        return lay_out(graph)
    return chart if _covers(chart, {province for province, _ in graph}) else lay_out(graph)


def _read(drawn: _Drawing) -> Chart:
    return Chart(
        frame=Box(0, 0, *drawn.size),
        hearts=drawn.hearts,
        borders=[
            Border(ProvinceId(one), ProvinceId(other), walk(steps))
            for one, other, *steps in drawn.borders
        ],
        rivers={name: walk(steps) for name, steps in drawn.rivers.items()},
        islets=[walk(steps) for steps in drawn.islets],
        compass=drawn.compass,
        title=drawn.title,
        rock=drawn.rock,
    )


def _covers(chart: Chart, provinces: set[ProvinceId]) -> bool:
    sides = {side for border in chart.borders for side in border[:2]} - {OFF_MAP}
    framed = all(chart.frame.holds(Box.of(border.line)) for border in chart.borders)
    return framed and sides == set(chart.hearts) == provinces
