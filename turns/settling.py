"""The knock-on effects of a GM's edit of the world."""

from msgspec.structs import replace

from kingdoms.rules.forces import garrison, garrison_id
from kingdoms.rules.scenario import Scenario
from kingdoms.rules.state.province import Province
from kingdoms.rules.state.world import World
from kingdoms.rules.terms import KingdomCode, TroopId

UNNUMBERED = TroopId(0)  # a troop that the GM has added


def settle(world: World, before: World, scenario: Scenario) -> None:
    """Carry an edit through to what depends on it."""
    for province in world.provinces.values():
        former = before.provinces[province.id]
        if province.owner != former.owner and province.owner in world.armies:
            _hand_over(world, scenario, province, former)
    for army in world.all_armies():
        for place, troop in enumerate(army.troops):
            if troop.id == UNNUMBERED:
                army.troops[place] = replace(troop, id=_next_troop_id(world, army.kingdom))
    for character in world.characters():
        if character.army and (army_of := world.armies[character.kingdom].get(character.army)):
            character.province = army_of.province


def _hand_over(world: World, scenario: Scenario, province: Province, former: Province) -> None:
    """The old garrison disbands, its officers staying where they are, and the old ruler leaves."""
    disbanded = garrison_id(scenario, province.id)
    world.armies[former.owner].pop(disbanded, None)
    for character in world.courts.get(former.owner, {}).values():
        if character.army == disbanded:
            character.army = None
    if province.ruler == former.ruler:
        province.ruler = None
    province.held_since = world.turn - 1
    garrison(world, scenario, province.id)


def _next_troop_id(world: World, power: KingdomCode) -> TroopId:
    if kingdom := world.kingdoms.get(power):
        return kingdom.next_troop_id()
    return TroopId(max(t.id for army in world.armies[power].values() for t in army.troops) + 1)
