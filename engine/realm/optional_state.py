"""The state with which each optional rule begins."""

from engine.realm.settlements import first_buildings
from engine.world.scenario import Scenario
from engine.world.state.buildings import Builders
from engine.world.state.coven import Coven
from engine.world.state.renown import Renown
from engine.world.state.spoils import Spoils
from engine.world.state.temple import Devotion
from engine.world.state.world import World
from engine.world.tuning import Tuning


def add_optional_state(world: World, scenario: Scenario, tuning: Tuning) -> None:
    """A rule that is off has none, which is how the other rules know not to count on it."""
    rules = tuning.rules
    if rules.ranks:
        world.renown = {code: Renown() for code in world.kingdoms}
    if rules.castles:
        world.castles = {each: 1 for code in world.kingdoms for each in scenario.homelands[code]}
    if rules.faith:
        world.devotions = {code: Devotion() for code in world.kingdoms}
    if rules.booty:
        world.spoils = {code: Spoils() for code in world.kingdoms}
    if rules.black_magic:
        world.covens = {code: Coven() for code in world.kingdoms}
    if rules.building:
        world.buildings = first_buildings(scenario)
        world.builders = dict.fromkeys(
            world.kingdoms, Builders(people=tuning.building.first_people)
        )
