"""A finished game's true world, turn by turn."""

from collections import Counter

from engine.world.scenario import Scenario
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from games.models import Game
from kingdoms.atlas import ArmyMark, Change, Overlay
from kingdoms.storage.world import load_world
from turns.models import Snapshot


def world_after(game: Game, turn: int) -> World:
    """As the next turn found it, so with any edits made in between. Turn 0 is the start."""
    snapshot = Snapshot.objects.filter(turn__game=game, turn__number=turn + 1).first()
    return snapshot.world_before() if snapshot else load_world(game)


def true_overlay(world: World, scenario: Scenario, before: World | None) -> Overlay:
    armies = (
        ArmyMark(
            province=army.province, kingdom=army.kingdom, troops=len(army.troops), name=army.id
        )
        for army in world.all_armies()
        if army.troops and army.kind.is_imperial  # garrisons would bury the map in figures
    )
    owners = {key: province.owner for key, province in world.provinces.items()}
    changes = (
        Change(key, f"Taken by {scenario.power(owners[key]).name} from {scenario.power(was).name}.")
        for key, province in (before.provinces.items() if before else ())
        if (was := province.owner) != owners[key]
    )
    return Overlay(
        owners=owners,
        capitals={code: kingdom.capital for code, kingdom in world.kingdoms.items()},
        overlords=world.overlords,
        turn=world.turn - 1,
        castles=dict(sorted(world.castles.items())),
        buildings=dict(sorted(world.buildings.items())),
        dragon=world.dragon.seen_in,
        armies=tuple(armies),
        routes=tuple(range(len(scenario.routes))),
        changes=tuple(changes),
        surveyed=frozenset(owners),
    )


def land_held(world: World, scenario: Scenario) -> Counter[KingdomCode]:
    provinces = world.provinces.values()
    return Counter(each.owner for each in provinces if not scenario.lands[each.id].sea)


def troops_of(world: World, code: KingdomCode) -> int:
    kingdom = world.kingdoms[code]
    serving = sum(len(army.troops) for army in world.armies[code].values())
    return serving + len(kingdom.pool) + len(kingdom.marching)
