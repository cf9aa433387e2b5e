"""What towns, forts and roads change in the usual rules, and in a ruler's reckoning."""

from collections.abc import Collection, Sequence

from engine.optional.building.sacking import Sack
from engine.optional.building.settlements import (
    by_size,
    defence_of,
    first_buildings,
    road_trade,
    total_size,
    upkeep_of,
)
from engine.optional.building.works import cost_of_works
from engine.orders.sheet.context import SheetContext
from engine.orders.unknowns import unknown_spoils
from engine.realm.common_knowledge import CommonKnowledge, might_of
from engine.realm.economy.levies import expected_levy
from engine.realm.economy.volunteers import recruiting_grounds
from engine.realm.economy.yields import SeasonsInTurn, local_trade, tax_factor
from engine.realm.founding import first_world
from engine.realm.play import Play
from engine.realm.rating import further_measures, starting_point
from engine.rulers.estimates import Lines, accounts_for, payments
from engine.rulers.situation import Situation
from engine.rulers.war.province_value import further_motives
from engine.world.roads import roads_beside
from engine.world.scenario import Land, Measure, Scenario
from engine.world.state.buildings import Builders
from engine.world.state.kingdom import Account
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.BUILDING)
def settle_the_land(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.buildings = first_buildings(scenario)
    world.builders = dict.fromkeys(world.kingdoms, Builders(people=tuning.building.first_people))
    return world


@tax_factor.amended_by(OptionalRule.BUILDING)
def tax_the_town(factor: float, tuning: Tuning, world: World, province: Province) -> float:
    return factor * (1 + by_size(tuning.building.tax, total_size(world.buildings, [province.id])))


@local_trade.replaced_by(OptionalRule.BUILDING)
def trade_by_road(tuning: Tuning, scenario: Scenario, world: World) -> dict[ProvinceId, float]:
    return {
        province: road_trade(scenario, tuning, province, links)
        for province, built in world.buildings.items()
        if built.road and (links := len(roads_beside(scenario, world.buildings, province)))
    }


@expected_levy.amended_by(OptionalRule.BUILDING)
def levy_the_town(expected: float, play: Play, land: Land) -> float:
    size = total_size(play.world.buildings, [land.id])
    return expected * (1 + by_size(play.tuning.building.levies, size))


@recruiting_grounds.amended_by(OptionalRule.BUILDING)
def recruit_in_the_towns(
    grounds: float,
    tuning: Tuning,
    scenario: Scenario,
    known: CommonKnowledge,
    held: Collection[ProvinceId],
) -> float:
    return grounds + tuning.building.recruits * total_size(known.buildings, held)


@might_of.amended_by(OptionalRule.BUILDING)
def man_the_walls(
    might: float,
    tuning: Tuning,
    known: CommonKnowledge,
    power: KingdomCode,
    besieged: ProvinceId | None,
) -> float:
    built = known.buildings.get(besieged) if besieged else None
    return might * (1 + defence_of(tuning, built)) if built else might


@further_measures.amended_by(OptionalRule.BUILDING)
def measure_the_cities(
    measures: dict[Measure, float], tuning: Tuning, world: World, land: Sequence[ProvinceId]
) -> dict[Measure, float]:
    return measures | {Measure.CITIES: total_size(world.buildings, land)}


@starting_point.amended_by(OptionalRule.BUILDING)
def measure_the_first_cities(
    start: dict[Measure, int], tuning: Tuning, scenario: Scenario, code: KingdomCode
) -> dict[Measure, int]:
    if Measure.CITIES in scenario.realms[code].victory:
        start[Measure.CITIES] = total_size(first_buildings(scenario), scenario.homelands[code])
    return start


@unknown_spoils.amended_by(OptionalRule.BUILDING)
def unknown_loot(unknowns: list[str], context: SheetContext) -> list[str]:
    for province in (each.province for each in context.given(Sack)):
        if province not in context.view.provinces:
            waits = province in context.view.wars.battles
            how = "left out" if waits else "counted, but comes only if the province falls this turn"
            unknowns.append(f"Loot from {context.place(province)} is {how}.")
    return unknowns


@accounts_for.amended_by(OptionalRule.BUILDING)
def reckon_the_upkeep(lines: Lines, context: SheetContext, seasons: SeasonsInTurn) -> Lines:
    kept_up = upkeep_of(context.tuning, context.view.buildings, context.view.provinces)
    lines[Account.BUILDING] = -kept_up * seasons.upkeep
    return lines


@payments.amended_by(OptionalRule.BUILDING)
def reckon_the_works(lines: Lines, context: SheetContext) -> Lines:
    lines[Account.BUILDING] -= cost_of_works(context)
    return lines


@further_motives.amended_by(OptionalRule.BUILDING)
def covet_the_town(
    motives: dict[str, float], situation: Situation, province: ProvinceId
) -> dict[str, float]:
    name = situation.scenario.lands[province].name
    worth = total_size(situation.view.buildings, [province]) * (
        0.1 + situation.cares_for(Measure.CITIES)
    )
    return motives | {f"{name} has a settlement worth having": worth}
