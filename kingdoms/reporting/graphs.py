"""The geometry of a line graph over the turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

from engine.view.standing import Milestone

LEFT, RIGHT, TOP, BOTTOM = 46, 312, 10, 118  # in a picture of 320 by 140
SERIES = {
    "treasury": "Treasury",
    "provinces": "Provinces",
    "troops": "Troops",
}


class Point(NamedTuple):
    x: int
    y: int
    turn: int
    value: int


@dataclass(frozen=True)
class Graph:
    title: str
    points: list[Point]
    rules: list[tuple[int, int]]  # each height, and the value there
    ground: int  # the height of zero

    @property
    def line(self) -> str:
        """The coordinates of every point, as SVG takes them."""
        return " ".join(f"{point.x},{point.y}" for point in self.points)


def graphs_of(history: Sequence[Milestone], score: str = "Rating") -> list[Graph]:
    series = SERIES | {"rating": "Victory rating" if score == "Rating" else score}
    return [
        _graph(title, {each.turn: getattr(each, name) for each in history})
        for name, title in series.items()
    ]


def _graph(title: str, values: dict[int, int]) -> Graph:
    least, most = min(0, *values.values()), max(1, *values.values())
    step = _round_step((most - least) / 3)
    low, high = floor(least / step) * step, ceil(most / step) * step
    first, span = min(values), max(1, max(values) - min(values))

    def height(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    points = [
        Point(round(LEFT + (RIGHT - LEFT) * (turn - first) / span), height(value), turn, value)
        for turn, value in values.items()
    ]
    rules = [(height(value), value) for value in range(low, high + 1, step)]
    return Graph(title, points, rules, height(0))


def _round_step(rough: float) -> int:
    """The least of 1, 2, 5, 10, 20... that is not below `rough`."""
    power: int = 10 ** max(0, floor(log10(rough)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
