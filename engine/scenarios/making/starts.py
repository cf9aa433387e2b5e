"""Fair starts: homelands of one size, with like room to grow and like rivals to face."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.scenarios.making.geography import Geography
from engine.scenarios.making.plan import WorldPlan
from engine.world.dice import Dice
from engine.world.terms import ProvinceId

Homeland = list[ProvinceId]  # the capital first

TRIALS = 400  # moves of a capital, and so many more for each player
TRIALS_A_PLAYER = 45
FAR = 99
# In a world for the crown:
DOORS = 2  # foreign provinces on each capital's border
RIVALS_IN_REACH = 2  # homelands on each homeland's border


def fair_homelands(
    geography: Geography, players: int, plan: WorldPlan, dice: Dice
) -> list[Homeland]:
    """Capitals are moved one at a time, and a move is kept if the starts are no less alike."""
    mainland = _Mainland(geography, plan)
    capitals = mainland.spread(players, dice)
    homelands = mainland.grow(capitals)
    best = mainland.unfairness(homelands)
    for _ in range(TRIALS + TRIALS_A_PLAYER * players):
        mover = dice.between(0, players - 1)
        others = [*homelands[:mover], *homelands[mover + 1 :]]
        taken = {province for each in others for province in each}
        reach = FAR if dice.chance(0.15) else 2
        near = np.flatnonzero(mainland.steps[homelands[mover][0]] <= reach).tolist()
        capital = dice.pick([province for province in near if province not in taken])
        tried = [*others[:mover], mainland.round(capital, taken, dice), *others[mover:]]
        if (unfairness := mainland.unfairness(tried)) <= best:
            homelands, best = tried, unfairness
    return [[mainland.ids[index] for index in each] for each in homelands]


class _Mainland:
    """The largest piece of land. Its provinces go by their indices in `ids`."""

    def __init__(self, geography: Geography, plan: WorldPlan) -> None:
        self.plan = plan
        land = [tract.id for tract in geography.tracts.values() if not tract.sea]
        ways = {start: _steps_from(geography, start) for start in land}
        self.ids = sorted(ways[max(ways, key=lambda start: len(ways[start]))])
        self.steps = np.array([[ways[one][other] for other in self.ids] for one in self.ids])
        self.borders = [np.flatnonzero(row == 1).tolist() for row in self.steps]

    def spread(self, players: int, dice: Dice) -> list[int]:
        capitals = [dice.between(0, len(self.ids) - 1)]
        while len(capitals) < players:
            capitals.append(int(self.steps[capitals].min(axis=0).argmax()))
        return capitals

    def grow(self, capitals: list[int]) -> list[list[int]]:
        taken, homelands = set(capitals), []
        for capital in capitals:
            homelands.append(self.round(capital, taken, Dice(capital)))
            taken.update(homelands[-1])
        return homelands

    def round(self, capital: int, taken: set[int], dice: Dice) -> list[int]:
        """A compact homeland. It is too small if there is no room."""
        homeland = [capital]
        while len(homeland) < self.plan.homeland:
            edge = [each for held in homeland for each in self.borders[held]]
            free = sorted(set(edge) - taken - set(homeland))
            if not free:
                break
            homeland.append(
                min(
                    dice.shuffled(free),
                    key=lambda each: self.steps[capital, each] * 2 - edge.count(each),
                )
            )
        return homeland

    def unfairness(self, homelands: Sequence[list[int]]) -> float:
        away = np.array([self.steps[each].min(axis=0) for each in homelands])
        free = away.min(axis=0) > 0
        # Each free province is shared among the players, and the nearest have by far the most.
        pull = 1 / away[:, free] ** 3.0
        room = (pull / pull.sum(axis=0) * (away[:, free] <= 3)).sum(axis=1)
        openings = (away[:, free] == 1).sum(axis=1)
        front = (away == 1).sum(axis=1)
        gaps = np.array([away[:, each].min(axis=1) for each in homelands])
        threat = np.select([gaps == 1, gaps == 2, gaps == 3], [1.3, 0.7, 0.25]).sum(axis=1)
        capitals = [each[0] for each in homelands]
        if self.plan.for_the_crown:
            ill_placed = self._hard_to_storm(homelands, gaps)
        else:
            ill_placed = (away[:, capitals] == 1).sum()  # a capital that a rival can strike at once
        flaws = (
            10 * sum(self.plan.homeland - len(each) for each in homelands)
            + 3 * (self.plan.openings - openings).clip(0).sum()
            + ill_placed
            + (~((gaps > 0) & (gaps <= 2)).any(axis=1)).sum()  # nobody to deal with
        )
        spread = room.var() + 0.35 * front.var() + 3 * threat.var() + 0.2 * openings.var()
        return round(float(flaws + len(homelands) * spread), 6)

    def _hard_to_storm(self, homelands: Sequence[list[int]], gaps: NDArray[np.int_]) -> int:
        """Every capital needs ways in, though none from another, and everybody needs rivals."""
        capitals = {each[0] for each in homelands}
        doors = [set(self.borders[each[0]]).difference(each) for each in homelands]
        rivals = min(RIVALS_IN_REACH, len(homelands) - 1)
        return int(
            10 * sum(max(0, DOORS - len(each)) + len(each & capitals) for each in doors)
            + 3 * (rivals - (gaps == 1).sum(axis=1)).clip(0).sum()
        )


def _steps_from(geography: Geography, start: ProvinceId) -> dict[ProvinceId, int]:
    found, queue = {start: 0}, [start]
    for province in queue:
        for other in geography.ashore(province):
            if other not in found:
                found[other] = found[province] + 1
                queue.append(other)
    return found
