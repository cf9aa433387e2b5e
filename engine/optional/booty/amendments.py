"""What booty changes in the usual rules, and in a ruler's reckoning."""

from engine.optional.booty.slaves import SellSlaves
from engine.optional.ready_money import ready_money
from engine.orders.sheet.context import SheetContext
from engine.realm.economy.yields import SeasonsInTurn
from engine.realm.founding import first_world
from engine.rulers.estimates import Lines, accounts_for, payments
from engine.rulers.situation import Situation
from engine.rulers.war.raids import would_avenge_a_raid
from engine.world.scenario import Scenario
from engine.world.state.kingdom import Account
from engine.world.state.spoils import Spoils
from engine.world.state.world import World
from engine.world.terms import KingdomCode, Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.BOOTY)
def begin_with_no_spoils(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.spoils = {code: Spoils() for code in world.kingdoms}
    return world


@accounts_for.amended_by(OptionalRule.BOOTY)
def reckon_the_slaves(lines: Lines, context: SheetContext, seasons: SeasonsInTurn) -> Lines:
    if spoils := context.view.spoils:
        lines[Account.SLAVES] = context.tuning.booty.earnings(spoils.slaves)
    return lines


@payments.amended_by(OptionalRule.BOOTY)
def reckon_a_sale(lines: Lines, context: SheetContext) -> Lines:
    numbers = context.tuning.booty
    for sale in context.given(SellSlaves):
        lines[Account.SLAVES] += sale.slaves * numbers.price - numbers.earnings(sale.slaves)
    return lines


@would_avenge_a_raid.replaced_by(OptionalRule.BOOTY)
def everybody_raids(situation: Situation, owner: KingdomCode) -> bool:
    """So a raid starts no war that was not coming."""
    return False


@ready_money.amended_by(OptionalRule.BOOTY)
def add_the_sale(talents: Talents, context: SheetContext) -> Talents:
    return (
        talents
        + sum(each.slaves for each in context.given(SellSlaves)) * context.tuning.booty.price
    )
