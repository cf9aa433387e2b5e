"""Towns, forts and roads: those with which a game begins, and what each does and costs."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from engine.world.roads import Built
from engine.world.scenario import Land, Scenario
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import NO_BUILDINGS, Buildings, Structure
from engine.world.terms import KingdomCode, ProvinceId, Rating, Talents
from engine.world.traits import over_terrains, times
from engine.world.tuning import Tuning

RICH = Rating.GOOD  # the wealth from which a home province has a town, if the scenario names none


def first_buildings(scenario: Scenario) -> dict[ProvinceId, Buildings]:
    """As the scenario gives them. If it names no settlement at all, they follow from its map."""
    named = any(land.settlement for land in scenario.lands.values())
    found = {}
    for land in scenario.lands.values():
        settlement = land.settlement if named else _likely_settlement(scenario, land)
        size, ruin = (each.size if each else 0 for each in (settlement, land.ruin))
        built = Buildings(size=size, fort=land.fort, road=land.road, ruin=ruin * (ruin > size))
        if built != NO_BUILDINGS:
            found[land.id] = built
    return found


def _likely_settlement(scenario: Scenario, land: Land) -> SettlementSize | None:
    realm = scenario.realms.get(land.home)
    if realm is None or land.sea:
        return None
    if land.id == realm.capital:
        return SettlementSize.CITY
    return SettlementSize.TOWN if land.wealth >= RICH else None


def total_size(buildings: Built, provinces: Iterable[ProvinceId]) -> int:
    return sum(buildings[each].size for each in provinces if each in buildings)


def by_size(figures: Sequence[float], size: int) -> float:
    """One of a list that runs from a town to a huge city. With no settlement it is nothing."""
    return figures[size - 1] if size else 0


def defence_of(tuning: Tuning, built: Buildings) -> float:
    """How much more force its defenders' blows have."""
    numbers = tuning.building
    return by_size(numbers.defence, built.size) + numbers.fort_defence * built.fort


def upkeep_of(tuning: Tuning, buildings: Built, provinces: Iterable[ProvinceId]) -> float:
    """In a war season."""
    numbers, held = tuning.building, (buildings[p] for p in provinces if p in buildings)
    return fsum(by_size(numbers.upkeep, b.size) + numbers.fort_upkeep * b.fort for b in held)


def road_trade(scenario: Scenario, tuning: Tuning, province: ProvinceId, links: int) -> float:
    """What a road that joins so many others earns in a war season."""
    numbers, wealth = tuning.building, tuning.realm.tax[scenario.lands[province].wealth]
    return wealth * numbers.road_trade * min(links, numbers.road_links)


def loot_of(tuning: Tuning, built: Buildings) -> Talents:
    numbers = tuning.building
    return round(numbers.loot * (sum(numbers.cost[: built.size]) + numbers.fort_cost * built.fort))


def new_settlers(
    scenario: Scenario,
    tuning: Tuning,
    buildings: Built,
    code: KingdomCode,
    provinces: Iterable[ProvinceId],
) -> float:
    """The thousands that a kingdom with these provinces gains in a war season."""
    numbers, people = tuning.building, scenario.peoples.get(code)
    land = [each for each in provinces if not scenario.lands[each].sea]
    if not land:
        return 0
    usual = numbers.growth + numbers.growth_a_province * len(land)
    usual += numbers.growth_a_size * total_size(buildings, land)
    return usual * times(people.growth if people else 0)


class WorkTerms(NamedTuple):
    """What one piece of work takes."""

    talents: Talents
    turns: int
    people: int  # thousands


def terms_of_work(
    scenario: Scenario,
    tuning: Tuning,
    buildings: Built,
    builder: KingdomCode,
    province: ProvinceId,
    structure: Structure,
) -> WorkTerms:
    """For a fort, a road, or the next step of a settlement that can still grow."""
    numbers, built = tuning.building, buildings.get(province, NO_BUILDINGS)
    hard = over_terrains(numbers.hard_country, scenario.lands[province].terrains)
    talents: float
    if structure is Structure.CITY:
        size = built.size
        talents, turns, people = numbers.cost[size], numbers.turns[size], numbers.people[size]
        ruined = built.ruin > size
    elif structure is Structure.FORT:
        talents, turns, people, ruined = numbers.fort_cost, numbers.fort_turns, 0, built.ruined_fort
    else:
        talents, turns, people, ruined = (
            numbers.road_cost * (1 + hard),
            numbers.road_turns,
            0,
            False,
        )
    traits = scenario.peoples.get(builder)
    skill = times(traits.building if traits else 0)
    talents *= numbers.rebuilding if ruined else 1
    return WorkTerms(round(talents / skill), max(1, int((turns + hard) / skill + 0.5)), people)
