"""The towns, forts and roads with which a game begins, and the measure of a kingdom's cities."""

from collections.abc import Iterable, Mapping

from engine.world.scenario import Land, Scenario
from engine.world.state.buildings import NO_BUILDINGS, Buildings, SettlementSize
from engine.world.terms import ProvinceId, Rating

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


def total_size(buildings: Mapping[ProvinceId, Buildings], provinces: Iterable[ProvinceId]) -> int:
    return sum(buildings[each].size for each in provinces if each in buildings)
