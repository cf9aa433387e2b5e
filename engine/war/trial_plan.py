"""Proposing and trying out plans for a waiting set piece, from what one side knows of it.

All here is made from a View. The enemy is the scouts' estimate under a middling general, and the
dice are not the game's.
"""

from dataclasses import dataclass
from math import dist
from statistics import fmean

from msgspec.structs import asdict

from engine.combat import Host, Leader, fight_set_piece, propose_plan
from engine.orders.sheet.context import SheetContext
from engine.orders.supposed_world import supposed_character
from engine.orders.war.forms import BattleOrders
from engine.realm.common_knowledge import might_of
from engine.view.wars import WaitingBattle
from engine.world.amendments import amendable
from engine.world.battle_record import BattleRecord
from engine.world.dice import Dice
from engine.world.state.army import Troop
from engine.world.state.character import Character
from engine.world.terms import Abilities, Calling, CharacterId, Gender, ProvinceId, Rating, TroopId

SUPPOSED_GENERAL = Abilities(command=Rating.GOOD, heroism=Rating.ADEQUATE, combat=Rating.ADEQUATE)


@dataclass(frozen=True)
class Prospect:
    """How a plan fared over several trial battles."""

    runs: int
    wins: int
    own_losses: float  # troops, on average
    enemy_losses: float


def proposal(context: SheetContext, battle: WaitingBattle) -> BattleOrders:
    """The battle form as the commander would fill it in."""
    types = context.scenario.troop_types
    plan = propose_plan(
        [types[troop.type] for troop in battle.troops],
        [Leader.of(character) for character in _present(context, battle)],
        battle.terrain,
        context.tuning,
        commander=battle.commander,
        enemy=[types[troop.type] for troop in _estimated(battle)],
    )
    return BattleOrders(province=battle.province, **asdict(plan))


def try_plan(context: SheetContext, form: BattleOrders, runs: int, dice: Dice) -> Prospect:
    return try_plan_with_example(context, form, runs, dice)[0]


def try_plan_with_example(
    context: SheetContext, form: BattleOrders, runs: int, dice: Dice
) -> tuple[Prospect, BattleRecord]:
    """The example ended as most of the trials did, with the losses nearest to their average."""
    view, tuning = context.view, context.tuning
    battle = view.wars.battles[form.province]
    ours = Host(
        kingdom=context.view.kingdom,
        troops=battle.troops,
        characters=_present(context, battle),
        plan=None if form.is_blank else form.plan,
        commander=battle.commander,
        holds_fort=not battle.attacking,
        weather=battle.weather,
        by_night=is_fought_by_night(context, battle.province),
        magic=True,
        might=might_of(tuning, view, view.kingdom, None if battle.attacking else battle.province),
    ).among_its_people(context.scenario, battle.province)
    theirs = Host(
        kingdom=battle.enemy,
        troops=_estimated(battle),
        characters=[_supposed_general(battle)],
        holds_fort=battle.attacking,
        might=might_of(tuning, view, battle.enemy, battle.province if battle.attacking else None),
    ).among_its_people(context.scenario, battle.province)
    hosts = (ours, theirs) if battle.attacking else (theirs, ours)
    types = context.scenario.troop_types
    results = [
        fight_set_piece(*hosts, battle.terrain, types, context.tuning, dice.split(run))
        for run in range(runs)
    ]
    wins = sum(each.attacker_won == battle.attacking for each in results)
    losses = [
        fmean(len(each.attacker.lost) for each in results),
        fmean(len(each.defender.lost) for each in results),
    ]
    attacker_mostly_won = (2 * wins >= runs) == battle.attacking
    typical = min(
        (each for each in results if each.attacker_won == attacker_mostly_won),
        key=lambda each: dist(losses, (len(each.attacker.lost), len(each.defender.lost))),
    )
    own_losses, enemy_losses = losses if battle.attacking else losses[::-1]
    return Prospect(runs, wins, own_losses, enemy_losses), typical.record


@amendable
def is_fought_by_night(context: SheetContext, province: ProvinceId) -> bool:
    return False


def _estimated(battle: WaitingBattle) -> list[Troop]:
    kinds = [key for key, count in battle.estimate.items() for _ in range(count)]
    return [Troop(TroopId(number), key) for number, key in enumerate(kinds, 1)]


def _present(context: SheetContext, battle: WaitingBattle) -> list[Character]:
    known = (context.characters[who] for who in battle.characters if who in context.characters)
    return list(map(supposed_character, known))


def _supposed_general(battle: WaitingBattle) -> Character:
    return Character(
        id=CharacterId(f"{battle.enemy}-0"),
        name="the general",
        calling=Calling.GENERAL,
        gender=Gender.MALE,
        age=40,
        born=battle.province,
        province=battle.province,
        abilities=SUPPOSED_GENERAL,
    )
