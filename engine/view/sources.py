"""The World, indexed for building each kingdom's View."""

from collections import defaultdict

from msgspec.structs import replace

from engine.realm.economy.yields import caravan_dues
from engine.world.scenario import Scenario
from engine.world.state.army import Army
from engine.world.state.war import Camp, Preparation, SetPiece
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning


class WorldIndex:
    """One pass over the World that serves every kingdom's View."""

    def __init__(self, world: World, scenario: Scenario, tuning: Tuning) -> None:
        self.world, self.scenario, self.tuning = world, scenario, tuning
        self.held = world.provinces_by_owner()
        self.prisoners = world.prisoners_by_captor()
        self.guests: defaultdict[KingdomCode, list[Army]] = defaultdict(list)
        for army in world.all_armies():
            if (host := world.provinces[army.province].owner) != army.kingdom:
                self.guests[host].append(army)
        self.preparations: defaultdict[KingdomCode, list[Preparation]] = defaultdict(list)
        for prepared in world.wars.preparations:
            self.preparations[prepared.kingdom].append(prepared)
        self.camps: defaultdict[KingdomCode, list[tuple[SetPiece, Camp]]] = defaultdict(list)
        for battle in world.wars.set_pieces:
            for camp in battle.camps:
                self.camps[camp.kingdom].append((battle, camp))
        self.caravan_dues: defaultdict[ProvinceId, float] = defaultdict(float)
        for _, place, talents in caravan_dues(world, scenario, tuning, {}):
            self.caravan_dues[place] += talents
        self.bound: defaultdict[KingdomCode, list[KingdomCode]] = defaultdict(list)
        self.courted: defaultdict[KingdomCode, list[KingdomCode]] = defaultdict(list)
        self.hardened: defaultdict[KingdomCode, dict[KingdomCode, int]] = defaultdict(dict)
        for kingdom in world.kingdoms.values():
            for asker, points in kingdom.hardened.items():
                self.hardened[asker][kingdom.code] = points
            for beneficiary in kingdom.sworn:
                self.bound[beneficiary].append(kingdom.code)
            for suitor in kingdom.suitors:
                self.courted[suitor].append(kingdom.code)
        self.routes_taxed: defaultdict[KingdomCode, list[int]] = defaultdict(list)
        for number, route in enumerate(scenario.routes):
            for owner in {world.provinces[place].owner for place in route.path}:
                self.routes_taxed[owner].append(number)
        self.conquered = {
            province.id: province.owner
            for province in world.provinces.values()
            if province.owner != scenario.lands[province.id].home
        }
        self.overlords = world.overlords
        self.renown = dict(world.renown)
        self.castles = dict(world.castles)
        self.buildings = dict(world.buildings)
        self.bounties = {
            code: talents
            for code, talents in sorted(world.bounties.items())
            if talents >= tuning.bounties.proclaimed
        }
        # An exact hoard would tell everyone what the dragon's last victim had in its treasury.
        hoard, step = world.dragon.hoard, tuning.dragon.rumoured
        self.dragon = replace(world.dragon, hoard=hoard - hoard % step)
        self.moved_capitals = {
            code: kingdom.capital
            for code, kingdom in world.kingdoms.items()
            if kingdom.capital != scenario.realms[code].capital and not kingdom.exiled
        }


class ViewSource:
    """The parts of the World from which one kingdom's View is built."""

    def __init__(self, index: WorldIndex, code: KingdomCode) -> None:
        self.index, self.code = index, code
        self.world, self.scenario, self.tuning = index.world, index.scenario, index.tuning
        self.rules = index.tuning.rules
        self.kingdom = self.world.kingdoms[code]
        self.held = index.held[code]
        self.land_provinces = sum(not self.scenario.lands[held.id].sea for held in self.held)
