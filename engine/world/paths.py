"""Ways across the map. Checks and effects share these, so the two cannot disagree."""

from collections.abc import Callable, Mapping

from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId

Passable = Callable[[ProvinceId], bool]


def distances(
    scenario: Scenario, start: ProvinceId, passable: Passable, limit: int | None = None
) -> dict[ProvinceId, int]:
    """How many borders away each reachable province lies, the nearest first."""
    found = {start: 0}
    queue = [start]
    for province in queue:
        if found[province] == limit:
            break
        for neighbour in scenario.lands[province].neighbours:
            if neighbour not in found and passable(neighbour):
                found[neighbour] = found[province] + 1
                queue.append(neighbour)
    return found


def surroundings(
    scenario: Scenario, start: ProvinceId, limit: int | None = None
) -> Mapping[ProvinceId, int]:
    """The distances across any border, which never change, and so are worked out once."""
    if (start, limit) not in scenario.surveyed:
        scenario.surveyed[start, limit] = distances(scenario, start, lambda _: True, limit)
    return scenario.surveyed[start, limit]


def way(
    scenario: Scenario, start: ProvinceId, goal: ProvinceId, passable: Passable
) -> list[ProvinceId] | None:
    """A shortest way, without its start; none if there is no way."""
    from_start = distances(scenario, start, passable)
    if goal not in from_start:
        return None
    steps = []
    while goal != start:
        steps.append(goal)
        nearer = from_start[goal] - 1
        goal = min(p for p in scenario.lands[goal].neighbours if from_start.get(p) == nearer)
    return steps[::-1]


def is_water(scenario: Scenario, province: ProvinceId) -> bool:
    """Whether ships can be there at all."""
    return scenario.lands[province].sea or scenario.is_coast(province)


def harbour(scenario: Scenario, capital: ProvinceId, own: Passable) -> ProvinceId | None:
    """Where a kingdom's new ships lie: its own coast or seazone that is nearest the capital."""
    if own(capital) and is_water(scenario, capital):
        return capital
    outwards = surroundings(scenario, capital)
    return next((p for p in outwards if own(p) and is_water(scenario, p)), None)


def open_to(scenario: Scenario, friendly: Passable, *, naval: bool) -> Passable:
    """Land troops keep to friendly land; ships, to any sea and to friendly coasts."""
    lands = scenario.lands
    if naval:
        return lambda p: lands[p].sea or (scenario.is_coast(p) and friendly(p))
    return lambda p: not lands[p].sea and friendly(p)
