"""Plain facts about armies, and the armies that a kingdom is due."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.world.scenario import Scenario
from engine.world.state.army import Army, Troop
from engine.world.state.world import World
from engine.world.terms import ArmyId, ArmyKind, KingdomCode, ProvinceId, TroopTypeId
from engine.world.tuning import Tuning


def pace(scenario: Scenario, tuning: Tuning, troops: Iterable[Troop]) -> int:
    """Provinces a turn: an army keeps to its slowest troop. Summoned creatures keep up."""
    raised = (troop for troop in troops if troop.type not in scenario.summoned_types)
    movements = (scenario.troop_types[troop.type].movement for troop in raised)
    return min(movements, default=tuning.war.empty_army_pace)


def response_range(scenario: Scenario, tuning: Tuning, troop: Troop) -> int:
    """How many provinces away a troop of a defensive army can meet an invasion."""
    return max(1, scenario.troop_types[troop.type].movement - tuning.war.response_lag)


def is_ship(scenario: Scenario, troop: Troop) -> bool:
    return scenario.troop_types[troop.type].troop_class.is_naval


def tally(troops: Iterable[Troop]) -> dict[TroopTypeId, int]:
    """How many there are of each type, the most numerous first."""
    counts = Counter(troop.type for troop in troops)
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def garrison_id(scenario: Scenario, province: ProvinceId) -> ArmyId:
    """The provincial army or seazone navy that belongs to a province."""
    kind = ArmyKind.SEAZONE_NAVY if scenario.lands[province].sea else ArmyKind.PROVINCIAL_ARMY
    return kind.numbered(province)


def garrison(world: World, scenario: Scenario, province: ProvinceId) -> Army:
    """The owner's provincial army or seazone navy there, founded empty if it has none."""
    owner, army = world.provinces[province].owner, garrison_id(scenario, province)
    armies = world.armies.setdefault(owner, {})
    if army not in armies:
        armies[army] = Army(kingdom=owner, id=army, province=province)
    return armies[army]


def imperial_due(
    scenario: Scenario, tuning: Tuning, kingdom: KingdomCode, held: Sequence[ProvinceId]
) -> dict[ArmyKind, int]:
    """How many imperial armies and navies these provinces and seazones support."""
    numbers = tuning.war
    seazones = sum(scenario.lands[province].sea for province in held)
    armies = int((len(held) - seazones) / numbers.provinces_an_army + 0.5)
    navies = int(seazones / numbers.seazones_a_navy + 0.5)
    types = (scenario.troop_types[key] for key in scenario.realms[kingdom].troop_types)
    has_ships = any(kind.troop_class.is_naval and not kind.imperial for kind in types)
    return {
        ArmyKind.IMPERIAL_ARMY: max(numbers.fewest_armies, armies),
        ArmyKind.IMPERIAL_NAVY: max(numbers.fewest_navies, navies) if has_ships else 0,
    }
