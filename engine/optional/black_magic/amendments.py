"""What mages change in the usual rules, and in a ruler's reckoning."""

from engine.orders.sheet.context import SheetContext
from engine.realm.economy.yields import SeasonsInTurn
from engine.realm.founding import first_world
from engine.rulers.estimates import Lines, accounts_for
from engine.world.scenario import Scenario
from engine.world.state.coven import Coven
from engine.world.state.kingdom import Account
from engine.world.state.world import World
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.BLACK_MAGIC)
def gather_the_covens(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.covens = {code: Coven() for code in world.kingdoms}
    return world


@accounts_for.amended_by(OptionalRule.BLACK_MAGIC)
def reckon_the_wages(lines: Lines, context: SheetContext, seasons: SeasonsInTurn) -> Lines:
    if coven := context.view.coven:
        lines[Account.MAGES] = -coven.mages * context.tuning.black_magic.wage
    return lines
