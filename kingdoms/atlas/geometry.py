"""Plane geometry for the atlas. x runs east and y south."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import hypot
from typing import NamedTuple

Point = tuple[int, int]
Line = tuple[Point, ...]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def scaled(self, scale: float) -> "Box":
        return Box(*(edge * scale for edge in self))

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def walk(steps: list[int]) -> Line:
    """The line that map.json writes as a first point and then each step from the last."""
    return tuple(zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True))


def simplify(line: Line, tolerance: float) -> Line:
    """The line without any bend smaller than the tolerance (Douglas and Peucker)."""
    if not tolerance:
        return line
    kept = {0, len(line) - 1}
    spans = [(0, len(line) - 1)]
    while spans:
        start, end = spans.pop()
        strays = ((_stray(line[at], line[start], line[end]), at) for at in range(start + 1, end))
        stray, at = max(strays, default=(0, 0))
        if stray > tolerance:
            kept.add(at)
            spans += [(start, at), (at, end)]
    return tuple(line[at] for at in sorted(kept))


def _stray(point: Point, start: Point, end: Point) -> float:
    x, y = point[0] - start[0], point[1] - start[1]
    dx, dy = end[0] - start[0], end[1] - start[1]
    return abs(x * dy - y * dx) / hypot(dx, dy) if dx or dy else hypot(x, y)


def join(lines: Iterable[Line]) -> list[Line]:
    """Lines laid end to end, into rings wherever they close."""
    loose = dict(enumerate(lines))
    ends: dict[Point, list[int]] = defaultdict(list)
    for number, line in loose.items():
        ends[line[0]].append(number)
        ends[line[-1]].append(number)
    chains = []
    while loose:
        chain = list(loose.popitem()[1])
        while chain[0] != chain[-1] and (onward := [n for n in ends[chain[-1]] if n in loose]):
            line = loose.pop(onward[0])
            chain += line[1:] if line[0] == chain[-1] else line[-2::-1]
        chains.append(tuple(chain))
    return chains


def path(lines: Iterable[Line]) -> str:
    """Lines as the data of an SVG path."""
    parts = []
    for line in lines:
        steps = " ".join(f"{bx - ax} {by - ay}" for (ax, ay), (bx, by) in pairwise(line))
        parts.append(f"M{line[0][0]} {line[0][1]}l{steps}{'z' if line[0] == line[-1] else ''}")
    return "".join(parts).replace(" -", "-")
