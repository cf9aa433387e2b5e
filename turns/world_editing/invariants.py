"""The invariants of a World, which are checked after an edit or an import."""

from collections.abc import Iterable, Iterator
from itertools import chain

from engine.world.army_facts import garrison_id
from engine.world.bargains import KeepOutPledge, WarPledge
from engine.world.scenario import Scenario
from engine.world.state.army import Army, Troop
from engine.world.state.character import Character
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.state.world import World


def faults(world: World, scenario: Scenario) -> Iterator[str]:
    for kingdom in world.kingdoms.values():
        yield from _of_kingdom(world, scenario, kingdom)
    for province in world.provinces.values():
        yield from _of_province(world, scenario, province)
    for character in world.characters():
        yield from _of_character(world, character)
    for army in world.all_armies():
        yield from _of_army(world, scenario, army)


def _of_kingdom(world: World, scenario: Scenario, kingdom: Kingdom) -> Iterator[str]:
    code, capital = kingdom.code, world.provinces.get(kingdom.capital)
    if capital is None or scenario.lands[capital.id].sea:
        yield f"There is no land province {kingdom.capital}. Choose one for the capital."
    elif capital.owner != code and not kingdom.exiled:
        yield f"{code} must hold its capital, {scenario.place(capital.id)}. Move the capital first."
    if kingdom.monarch not in world.courts[code]:
        yield f"“{kingdom.monarch}” is not at the court of {code}. Choose a monarch who is."
    members = (each.id for each in (*world.courts[code].values(), *kingdom.roll.fallen))
    numbers = [int(number) for each in members if (number := each.partition("-")[2]).isdecimal()]
    if max(numbers, default=0) > kingdom.roll.last_number:
        yield f"Keep last_number at {max(numbers)} or more, or {code}’s codes would be reused."
    relations = (kingdom.allies, kingdom.sworn, kingdom.suitors, kingdom.correspondents)
    for other in chain(*relations, kingdom.avoidance, kingdom.hardened):
        if other == code or other not in world.kingdoms:
            yield f"“{other}” is not another kingdom’s code."
    yield from _of_dealings(world, kingdom)
    waiting = [*kingdom.pool, *(march.troop for march in kingdom.marching)]
    yield from _of_troops(scenario, waiting)
    for entry in (*kingdom.ledger, *kingdom.on_the_road):
        if (entry.province and entry.province not in world.provinces) or (
            entry.other and entry.other not in world.armies
        ):
            yield f"The ledger of {code} names a province or a kingdom that does not exist."
    for march in kingdom.marching:
        if march.province not in world.provinces:
            yield f"There is no province {march.province}."
    serving = [troop for army in world.armies[code].values() for troop in army.troops]
    ids = [troop.id for troop in (*waiting, *serving)]
    if len(set(ids)) < len(ids) or max(ids, default=0) > kingdom.troops_raised:
        yield f"Each troop of {code} needs an id of its own, no higher than troops_raised."


def _of_dealings(world: World, kingdom: Kingdom) -> Iterator[str]:
    code, dealings = kingdom.code, kingdom.dealings
    bargains = [offer.bargain for offer in dealings.offers]
    pairs = [(each.proposer, each.court) for each in bargains]
    pairs += [(each.by, each.to) for each in dealings.promises]
    if any(pair.count(code) != 1 for pair in pairs):
        yield f"Each offer and promise of {code} must be between it and one other kingdom."
    pledges = [pledge for each in bargains for pledge in (*each.gives, *each.asks)]
    pledges += [each.pledge for each in dealings.promises]
    enemies = (each.kingdom for each in pledges if isinstance(each, WarPledge))
    for other in chain(*pairs, enemies, dealings.records, dealings.shares_with):
        if other not in world.kingdoms:
            yield f"“{other}” is not another kingdom’s code."
    for pledge in pledges:
        if isinstance(pledge, KeepOutPledge) and pledge.province not in world.provinces:
            yield f"There is no province {pledge.province}."


def _of_province(world: World, scenario: Scenario, province: Province) -> Iterator[str]:
    place = scenario.place(province.id)
    for owner in (province.owner, *province.former_owners):
        if owner not in world.armies:
            yield f"“{owner}” is not the code of a kingdom or an area."
    if province.defence.terrain not in scenario.lands[province.id].terrains:
        yield f"{place} has no {province.defence.terrain.label} to defend."
    if province.ruler is None:
        return
    if province.ruler not in world.courts.get(province.owner, {}):
        yield f"The ruler of {place} must be at the court of {province.owner}, or be left blank."
    elif sum(other.ruler == province.ruler for other in world.provinces.values()) > 1:
        yield f"{province.ruler} can rule only one province. Clear the other first."


def _of_character(world: World, character: Character) -> Iterator[str]:
    for province in (character.province, character.born):
        if province not in world.provinces:
            yield f"There is no province {province}."
    if character.army and character.army not in world.armies[character.kingdom]:
        yield f"{character.kingdom} has no army “{character.army}”."
    if captivity := character.captivity:
        if captivity.captor == character.kingdom or captivity.captor not in world.kingdoms:
            yield f"The captor of {character.id} must be another kingdom."
        if character.army:
            yield f"{character.id} is a captive, and cannot be with an army."


def _of_army(world: World, scenario: Scenario, army: Army) -> Iterator[str]:
    yield from _of_troops(scenario, army.troops)
    if army.province not in world.provinces:
        yield f"There is no province {army.province}."
        return
    name, place = f"{army.kingdom} {army.id}", scenario.place(army.province)
    sea = scenario.lands[army.province].sea
    welcome = world.provinces[army.province].owner in world.friends_of(army.kingdom)
    if not army.kind.is_imperial and army.id != garrison_id(scenario, army.province):
        yield f"{name} belongs to its own province, and cannot be moved."
    elif not (welcome or _is_invading_or_sheltering(world, army)):
        yield f"{name} would stand in {place}, which is neither its own nor an ally’s. Move it."
    elif sea and not army.kind.is_naval:
        yield f"{name} is an army, and {place} is a seazone."
    elif army.kind.is_naval and not (sea or scenario.is_coast(army.province)):
        yield f"{name} is a navy, and {place} has no coast."
    types = (scenario.troop_types.get(troop.type) for troop in army.troops)
    if not army.kind.is_naval and any(kind and kind.troop_class.is_naval for kind in types):
        yield f"{name} is an army, and cannot hold ships."


def _is_invading_or_sheltering(world: World, army: Army) -> bool:
    kingdom = world.kingdoms.get(army.kingdom)
    sheltering = kingdom is not None and kingdom.exiled and kingdom.capital == army.province
    return sheltering or world.wars.engages(army.kingdom, army.id)


def _of_troops(scenario: Scenario, troops: Iterable[Troop]) -> Iterator[str]:
    for troop in troops:
        if troop.type not in scenario.troop_types:
            yield f"There is no type of troop called “{troop.type}”."
