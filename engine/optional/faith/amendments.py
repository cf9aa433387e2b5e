"""What faith changes in the usual rules, and in a ruler's reckoning."""

from engine.optional.faith.devotion import piety
from engine.optional.faith.offerings import RobTemple, temple_treasure
from engine.optional.ready_money import ready_money
from engine.orders.sheet.context import SheetContext
from engine.realm.economy.yields import tax_factor
from engine.realm.founding import first_world
from engine.rulers.estimates import Lines, payments
from engine.world.scenario import Scenario
from engine.world.state.kingdom import Account
from engine.world.state.province import Province
from engine.world.state.temple import Devotion
from engine.world.state.world import World
from engine.world.terms import Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.FAITH)
def found_the_temple(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.devotions = {code: Devotion() for code in world.kingdoms}
    return world


@tax_factor.amended_by(OptionalRule.FAITH)
def honour_or_shun(factor: float, tuning: Tuning, world: World, province: Province) -> float:
    return factor * piety(world, tuning, province.owner)


@payments.amended_by(OptionalRule.FAITH)
def reckon_a_robbery(lines: Lines, context: SheetContext) -> Lines:
    if context.given(RobTemple):
        lines[Account.TEMPLE] += temple_treasure(context)
    return lines


@ready_money.amended_by(OptionalRule.FAITH)
def add_the_treasure(talents: Talents, context: SheetContext) -> Talents:
    return talents + temple_treasure(context) if context.given(RobTemple) else talents
