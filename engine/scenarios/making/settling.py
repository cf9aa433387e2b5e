"""Who holds each province of a new world, and what each player must take to have an empire."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.scenarios.making.geography import Geography
from engine.scenarios.making.plan import WorldPlan
from engine.scenarios.making.starts import Homeland, fair_homelands
from engine.world.dice import Dice
from engine.world.terms import ProvinceId

MINOR_REALM = 2  # provinces
LARGEST_AREA = 5


@dataclass(frozen=True)
class Settlement:
    plan: WorldPlan
    players: list[Homeland]
    minors: list[Homeland]  # each borders the player in the same place
    areas: list[list[ProvinceId]]
    goals: list[tuple[ProvinceId, ...]]  # each player's


def settle(geography: Geography, players: int, plan: WorldPlan, dice: Dice) -> Settlement | None:
    """Each player borders a minor kingdom's capital and a wild province, which are its goals.

    In a world for the crown, all the rest is wild. None if the land has no room for that.
    """
    homelands = fair_homelands(geography, players, plan, dice)
    free = {tract.id for tract in geography.tracts.values() if not tract.sea}
    free -= {province for each in homelands for province in each}
    fronts = [_beside(geography, each, free) for each in homelands]
    if plan.for_the_crown:
        roomy_enough = all(fronts) and all(len(each) == plan.homeland for each in homelands)
        return (
            Settlement(plan, homelands, [], _areas(geography, free), []) if roomy_enough else None
        )
    # Whoever has the least choice chooses first.
    in_order = sorted(range(players), key=lambda player: len(fronts[player]))
    minors, prizes = {}, {}

    def suitors(province: ProvinceId) -> int:
        return sum(province in front for front in fronts)

    for player in in_order:
        choices = [each for each in fronts[player] if each in free]
        if len(choices) < 2:
            return None
        choices = sorted(dice.shuffled(choices), key=suitors)
        roomy = (each for each in choices if _beside(geography, [each], free - {choices[-1]}))
        capital = next(roomy, choices[0])
        prizes[player] = next(each for each in choices if each != capital)
        minors[player] = [capital]
        free -= {capital, prizes[player]}
    for minor in minors.values():
        minor += sorted(_beside(geography, minor, free), key=suitors)[: MINOR_REALM - 1]
        free -= set(minor)
    return Settlement(
        plan=plan,
        players=homelands,
        minors=[minors[player] for player in range(players)],
        areas=_areas(geography, free | set(prizes.values())),
        goals=[(prizes[player], minors[player][0]) for player in range(players)],
    )


def _beside(
    geography: Geography, provinces: list[ProvinceId], among: Collection[ProvinceId]
) -> list[ProvinceId]:
    return sorted({each for held in provinces for each in geography.ashore(held) if each in among})


def _areas(geography: Geography, wild: set[ProvinceId]) -> list[list[ProvinceId]]:
    areas, left = [], set(wild)
    while left:
        area = [min(left)]
        while len(area) < LARGEST_AREA and (more := _beside(geography, area, left - set(area))):
            area += more[: LARGEST_AREA - len(area)]
        areas.append(area)
        left -= set(area)
    return areas
