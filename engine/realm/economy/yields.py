"""What provinces and trade routes yield in one war season, and how a turn multiplies that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import prod

from engine.world.amendments import amendable
from engine.world.calendar import REAPING
from engine.world.scenario import Scenario
from engine.world.state.kingdom import Account
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import PRESUMED, Ability, CharacterId, ProvinceId, Season, is_officer
from engine.world.traits import over_terrains, times
from engine.world.tuning import Tuning
from engine.world.tuning.realm import RealmTuning


@dataclass(frozen=True)
class SeasonsInTurn:
    """How many war seasons' worth of each thing a turn holds."""

    tax: float
    harvest: float
    upkeep: float
    levies: float


def seasons_in_turn(tuning: Tuning, season: Season, years: float) -> SeasonsInTurn:
    numbers = tuning.realm
    if season is not Season.PEACE:
        reaped = season in REAPING
        return SeasonsInTurn(tax=1, harvest=numbers.harvest * reaped, upkeep=1, levies=1)
    length = (years / tuning.calendar.mean_peace) ** numbers.peace_curve
    return SeasonsInTurn(
        tax=numbers.peace_tax * length,
        harvest=numbers.peace_harvest * length,
        upkeep=numbers.peace_upkeep * length,
        levies=numbers.peace_levies * length,
    )


def base_wealth(scenario: Scenario, tuning: Tuning, province: ProvinceId) -> float:
    land = scenario.lands[province]
    return tuning.realm.tax[land.wealth] * (tuning.realm.seazone_share if land.sea else 1)


def caravan_wealth(scenario: Scenario, tuning: Tuning, province: ProvinceId) -> float:
    routes = (scenario.routes[number] for number in scenario.routes_through[province])
    return sum(tuning.realm.route_worth[route.worth] for route in routes)


def rulership(world: World, ruler: CharacterId | None, *, presumed: bool = False) -> int:
    """What a ruler or monarch does for the land merely by holding the post, even in prison."""
    character = world.character(ruler) if ruler else None
    if character is None:
        return 0
    hidden = presumed and is_officer(character.id)
    return PRESUMED.rulership if hidden else character.rating(Ability.RULERSHIP)


def productivity(
    world: World, numbers: RealmTuning, province: Province, *, presumed: bool = False
) -> float:
    """As a multiple of the province's base, before this turn's spells, raids and battles."""
    ruler = rulership(world, province.ruler, presumed=presumed)
    monarch = rulership(world, world.kingdoms[province.owner].monarch, presumed=presumed)
    government = numbers.ruler_productivity * ruler + numbers.monarch_productivity * monarch
    floor = numbers.disloyal_productivity
    return (1 + government) * (floor + (1 - floor) * province.loyalty / numbers.loyalty_home)


def tax(
    world: World, scenario: Scenario, tuning: Tuning, province: Province, *, presumed: bool = False
) -> float:
    conquered = province.owner != scenario.lands[province.id].home
    rate = tuning.realm.conquered_tax if conquered else 1
    base = base_wealth(scenario, tuning, province.id)
    if people := scenario.peoples.get(province.owner):
        base *= times(
            people.tax + over_terrains(people.tax_in, scenario.lands[province.id].terrains)
        )
    base *= tax_factor(tuning, world, province)
    return base * rate * productivity(world, tuning.realm, province, presumed=presumed)


@amendable
def tax_factor(tuning: Tuning, world: World, province: Province) -> float:
    """What else a province's tax is multiplied by."""
    return 1


@amendable
def local_trade(tuning: Tuning, scenario: Scenario, world: World) -> dict[ProvinceId, float]:
    """What provinces earn by trade that follows no route."""
    return {}


def caravan_dues(
    world: World, scenario: Scenario, tuning: Tuning, taken: Mapping[ProvinceId, float]
) -> Iterator[tuple[Account, ProvinceId, float]]:
    """What routes and local trade earn each province, given the part that raiders took in each.

    A raid costs its province that route's tariff, and costs the province at the route's end as
    much of the trade. Nothing else, not even conquest, stops a caravan.
    """

    def flair(province: ProvinceId) -> float:
        people = scenario.peoples.get(world.provinces[province].owner)
        return times(people.trade) if people else 1

    for route in scenario.routes:
        worth = tuning.realm.route_worth[route.worth]
        left = [1 - min(1.0, taken.get(province, 0)) for province in route.path]
        for province, part in zip(route.path[:-1], left, strict=False):
            yield (
                Account.TARIFFS,
                province,
                worth * tuning.realm.tariff_share * part * flair(province),
            )
        yield Account.TRADE, route.path[-1], worth * prod(left) * flair(route.path[-1])
    for province, earned in local_trade(tuning, scenario, world).items():
        part = 1 - min(1.0, taken.get(province, 0))
        yield Account.TRADE, province, earned * part * flair(province)
