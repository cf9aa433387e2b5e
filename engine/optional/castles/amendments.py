"""What castles change in the usual rules, and in a ruler's reckoning."""

from engine.optional.castles.raising import RaiseCastle
from engine.orders.sheet.context import SheetContext
from engine.realm.common_knowledge import CommonKnowledge, might_of
from engine.realm.economy.yields import tax_factor
from engine.realm.founding import first_world
from engine.rulers.estimates import Lines, payments
from engine.world.scenario import Scenario
from engine.world.state.kingdom import Account
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.CASTLES)
def build_the_first_castles(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.castles = {each: 1 for code in world.kingdoms for each in scenario.homelands[code]}
    return world


@tax_factor.amended_by(OptionalRule.CASTLES)
def enrich(factor: float, tuning: Tuning, world: World, province: Province) -> float:
    return factor * (1 + tuning.castles.tax * (world.castles.get(province.id, 1) - 1))


@might_of.amended_by(OptionalRule.CASTLES)
def man_the_walls(
    might: float,
    tuning: Tuning,
    known: CommonKnowledge,
    power: KingdomCode,
    besieged: ProvinceId | None,
) -> float:
    castle = known.castles.get(besieged, 0) if besieged else 0
    return might * (1 + tuning.castles.defence * castle)


@payments.amended_by(OptionalRule.CASTLES)
def reckon_the_masons(lines: Lines, context: SheetContext) -> Lines:
    lines[Account.CASTLES] -= sum(each.outlay(context) for each in context.given(RaiseCastle))
    return lines
