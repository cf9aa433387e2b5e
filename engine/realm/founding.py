"""The world as a game begins."""

from engine.realm.economy.volunteers import usual_volunteers
from engine.realm.first_court import first_court
from engine.realm.rating import court_points
from engine.world.amendments import amendable
from engine.world.army_facts import garrison, imperial_due
from engine.world.calendar import draw_calendar
from engine.world.dice import Dice
from engine.world.scenario import Realm, Scenario
from engine.world.state.army import Army, Troop
from engine.world.state.character import CourtRoll
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Defence, Province
from engine.world.state.world import World
from engine.world.terms import CharacterId, KingdomCode, TroopId, chancellor_of
from engine.world.treasury import norm
from engine.world.tuning import Tuning


def found_world(scenario: Scenario, tuning: Tuning, seed: str) -> World:
    """Build the world of turn 1 from a scenario."""
    return first_world(tuning, scenario, seed).copy()


@amendable
def first_world(tuning: Tuning, scenario: Scenario, seed: str) -> World:
    """An optional rule that is on adds the state with which it begins."""
    world = World(
        turn=1,
        calendar=draw_calendar(Dice(seed, "calendar"), tuning.calendar, scenario.first_year),
        kingdoms={},
        provinces={
            land.id: Province(
                id=land.id,
                owner=land.home,
                defence=Defence(terrain=land.main_terrain),
                loyalty=tuning.realm.loyalty_home,
            )
            for land in scenario.lands.values()
        },
        courts={},
        armies={},
    )
    for realm in scenario.realms.values():
        _found_kingdom(world, scenario, tuning, realm, Dice(seed, "court", realm.code))
    for area in scenario.areas:
        _muster(world, scenario, area)
    for province in world.provinces:
        garrison(world, scenario, province)
    return world


def _found_kingdom(
    world: World, scenario: Scenario, tuning: Tuning, realm: Realm, dice: Dice
) -> None:
    code = realm.code
    numbered = {CharacterId(f"{code}-{n}"): first for n, first in enumerate(realm.court, 1)}
    land = len(scenario.homelands[code])
    world.kingdoms[code] = Kingdom(
        code=code,
        capital=realm.capital,
        treasury=norm(tuning, land) * tuning.realm.first_treasury[realm.treasury] // 100,
        monarch=next(key for key, first in numbered.items() if first.monarch),
        roll=CourtRoll(last_number=len(numbered)),
        volunteers=usual_volunteers(tuning),
        troops_raised=_muster(world, scenario, code),
        allies=sorted(realm.allies),
    )
    _add_empty_armies(world, scenario, tuning, realm)
    world.courts[code] = first_court(realm, world.armies[code], tuning, dice)
    world.kingdoms[code].record.first_court = court_points(world.courts[code].values())
    world.provinces[realm.capital].ruler = chancellor_of(code)
    for key, first in numbered.items():
        if first.rules:
            world.provinces[first.rules].ruler = key


def _muster(world: World, scenario: Scenario, power: KingdomCode) -> int:
    """Put a power's first armies on the map, and say how many troops they hold."""
    armies = world.armies[power] = {}
    count = 0
    for first in scenario.power(power).armies:
        types = [key for key, number in sorted(first.troops.items()) for _ in range(number)]
        troops = [Troop(TroopId(count + n), key) for n, key in enumerate(types, 1)]
        count += len(troops)
        armies[first.id] = Army(
            kingdom=power, id=first.id, province=first.province, troops=troops, status=first.status
        )
    return count


def _add_empty_armies(world: World, scenario: Scenario, tuning: Tuning, realm: Realm) -> None:
    held = [land.id for land in scenario.lands.values() if land.home == realm.code]
    harbours = [p for p in (realm.capital, *held) if scenario.lands[p].sea or scenario.is_coast(p)]
    for kind, due in imperial_due(scenario, tuning, realm.code, held).items():
        if kind.is_naval and not harbours:
            continue
        station = harbours[0] if kind.is_naval else realm.capital
        for army in map(kind.numbered, range(1, due + 1)):
            empty = Army(kingdom=realm.code, id=army, province=station)
            world.armies[realm.code].setdefault(army, empty)
