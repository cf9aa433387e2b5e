"""Marches where there are roads. Checks, effects and maps share these, so none can disagree."""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import ceil

from engine.world.paths import Passable, distances, way
from engine.world.scenario import Scenario
from engine.world.state.buildings import Buildings
from engine.world.terms import ProvinceId
from engine.world.tuning import Tuning

Built = Mapping[ProvinceId, Buildings]


def has_road(built: Built, province: ProvinceId) -> bool:
    return province in built and built[province].road


def roads_beside(scenario: Scenario, built: Built, province: ProvinceId) -> list[ProvinceId]:
    """The neighbours that a road in this province joins, or would join."""
    return [near for near in scenario.lands[province].neighbours if has_road(built, near)]


class Marches:
    """Ways across the map, on which several steps from road to road count as one province."""

    def __init__(self, scenario: Scenario, tuning: Tuning, built: Built, *, naval: bool) -> None:
        self._scenario, self._pace = scenario, tuning.building.road_pace
        self._built = {} if naval else built

    def distances(
        self, start: ProvinceId, passable: Passable, limit: int | None = None
    ) -> dict[ProvinceId, int]:
        """The movement that it takes to reach each province, the nearest first."""
        if not self._built:
            return distances(self._scenario, start, passable, limit)
        found = {
            p: ceil(cost / self._pace) for p, (cost, _) in self._search(start, passable).items()
        }
        return {p: far for p, far in found.items() if limit is None or far <= limit}

    def way(
        self, start: ProvinceId, goal: ProvinceId, passable: Passable
    ) -> list[ProvinceId] | None:
        """A quickest way, without its start; none if there is no way."""
        if not self._built:
            return way(self._scenario, start, goal, passable)
        found, steps = self._search(start, passable), []
        if goal not in found:
            return None
        while goal != start:
            steps.append(goal)
            goal = found[goal][1]
        return steps[::-1]

    def halts(
        self, start: ProvinceId, goal: ProvinceId, passable: Passable
    ) -> list[ProvinceId] | None:
        """Where each point of movement brings a troop on that way."""
        steps = self.way(start, goal, passable)
        if not (steps and self._built):
            return steps
        far = self.distances(start, passable)
        return list({far[step]: step for step in steps}.values())

    def _search(
        self, start: ProvinceId, passable: Passable
    ) -> dict[ProvinceId, tuple[int, ProvinceId]]:
        """Each province's cost in steps of road, and the province before it."""
        found: dict[ProvinceId, tuple[int, ProvinceId]] = {}
        waiting = [(0, start, start)]
        while waiting:
            cost, here, before = heappop(waiting)
            if here in found:
                continue
            found[here], paved = (cost, before), has_road(self._built, here)
            for near in self._scenario.lands[here].neighbours:
                if near not in found and passable(near):
                    step = 1 if paved and has_road(self._built, near) else self._pace
                    heappush(waiting, (cost + step, near, here))
        return found
