"""Rivers, which run down from the high ground and gather the rain."""

from collections import defaultdict
from heapq import heappop, heappush

import numpy as np
from shapely import LineString
from shapely import Point as Spot

from engine.scenarios.cartography.cells import smooth
from engine.scenarios.cartography.source import Point
from engine.scenarios.making.grid import STEP, Cell
from engine.scenarios.making.nature import Nature

SPRING = 6  # the rain that has gathered where a river begins, in cells' worth
SHORTEST = 11  # cells


def trace_rivers(nature: Nature, count: int) -> list[list[Point]]:
    """The greatest, each from its source to the sea or to the river that it feeds."""
    feeders, flow = _drain(nature)
    # The last cell of each stream, the cell that it runs into, and the river that this is on.
    ends: list[tuple[Cell, Cell, LineString | None]] = [
        (cell, shore, None) for shore in feeders if not nature.dry[shore] for cell in feeders[shore]
    ]
    rivers: list[list[Point]] = []
    while ends and len(rivers) < count:
        ends.sort(key=lambda end: flow[end[0]])
        cell, outlet, greater = ends.pop()
        course = [cell]
        while flow[cell] > SPRING and feeders[cell]:
            course.append(cell := max(feeders[cell], key=flow.__getitem__))
        if len(course) < SHORTEST:
            continue
        points = [nature.grid.point(each) for each in course[::-2]]
        points.append(_mouth(nature.grid.point(course[0]), nature.grid.point(outlet), greater))
        rivers.append([(round(x, 2), round(y, 2)) for x, y in points])
        drawn, taken = LineString(smooth(rivers[-1], closed=False)), set(course)
        ends += [(side, on, drawn) for on in course for side in feeders[on] if side not in taken]
    return rivers


def _drain(nature: Nature) -> tuple[dict[Cell, list[Cell]], dict[Cell, float]]:
    """The cells that drain into each, and the rain that passes through it.

    The sea is let in over the lowest ground first, and water runs back the way that it came.
    """
    feeders: dict[Cell, list[Cell]] = defaultdict(list)
    queue: list[tuple[float, Cell]] = []
    for row, column in np.argwhere(nature.inland == STEP).tolist():
        sea = next(each for each in nature.grid.round((row, column)) if not nature.dry[each])
        feeders[sea].append((row, column))
        heappush(queue, (nature.height[row, column], (row, column)))
    flow = {cell: 0.2 + nature.rain[cell] for _, cell in queue}
    while queue:
        _, cell = heappop(queue)
        for other in nature.grid.round(cell):
            if other not in flow and nature.dry[other]:
                flow[other] = 0.2 + nature.rain[other]
                feeders[cell].append(other)
                heappush(queue, (nature.height[other], other))
    for cell in reversed(flow):
        for feeder in feeders[cell]:
            flow[cell] += flow[feeder]
    return feeders, flow


def _mouth(last: Point, outlet: Point, greater: LineString | None) -> Point:
    if greater is None:  # well out to sea, where the coast cuts it off
        return 2 * outlet[0] - last[0], 2 * outlet[1] - last[1]
    meeting = greater.interpolate(greater.project(Spot(outlet)))
    return meeting.x, meeting.y
