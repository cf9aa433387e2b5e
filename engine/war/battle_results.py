"""Applying a battle's result to the world: losses, wounds, captives, and each side's report."""

from collections.abc import Collection

from engine.combat import BattleResult, Fight, Host, HostResult
from engine.events.battles import BattleFought, GreatBattleProclaimed, SkirmishFought
from engine.realm.armies import friendly_to, station
from engine.realm.court import death_and_capture
from engine.realm.play import Play
from engine.realm.retreats import fall_back
from engine.war.ambush_secrecy import without_unseen_enemies
from engine.war.field_force import FieldForce
from engine.world.battle_record import Engagement, Harm
from engine.world.dice import Dice
from engine.world.state.character import Character
from engine.world.terms import CharacterId, Terrain, TroopId

Sides = tuple[FieldForce, FieldForce]  # the attacker, then the defender


def settle_battle(play: Play, sides: Sides, result: BattleResult, *, raid: bool = False) -> None:
    province, record = sides[0].province, result.record
    for number, force in enumerate(sides):
        won = record.victor == number
        event = BattleFought(province=province, side=number, record=record, raid=raid)
        play.tell(force.kingdom, event)
        for army in force.armies:
            play.flags.spent.add((army.kingdom, army.id))
            army.fortune = 1 if won else -1
    if not raid:
        play.flags.output[province] *= play.tuning.war.battle_output
        if winner := play.world.kingdoms.get(result.winner):
            winner.battles_won += 1
        _proclaim(play, sides, result)
    _count_the_cost(play, sides, result)


def skirmish(
    sides: Sides,
    fight: Fight,
    hosts: tuple[Host, Host],
    terrain: Terrain,
    dice: Dice,
    *,
    fringe: bool = False,
) -> None:
    """Fight and settle an action that decides no province."""
    play, province = sides[0].play, sides[0].province
    result = fight(*hosts, terrain, play.scenario.troop_types, play.tuning, dice)
    for number, force in enumerate(sides):
        record = result.record
        if record.engagement is Engagement.AMBUSH:
            record = without_unseen_enemies(
                record, number, play.tuning, dice.split("glimpse", number)
            )
        event = SkirmishFought(province=province, side=number, record=record, fringe=fringe)
        play.tell(force.kingdom, event)
    _count_the_cost(play, sides, result)


def remove_lost_troops(force: FieldForce, lost: Collection[TroopId]) -> None:
    for army in force.armies:
        army.troops = [troop for troop in army.troops if troop.id not in lost]


def go_home(play: Play, force: FieldForce) -> None:
    """Invaders who have not won leave the province, unless it has come into friendly hands."""
    if friendly_to(play, force.kingdom)(force.province):
        return
    for army in force.armies:
        if army.province != force.province:
            continue
        if play.world.kingdoms[force.kingdom].exiled:
            station(play, army, force.bases.get(army.id, army.province))
        else:
            fall_back(play, army, force.bases.get(army.id))


def _count_the_cost(play: Play, sides: Sides, result: BattleResult) -> None:
    # Looked up before any death, since a fallen officer's id passes at once to a successor.
    present = {each.id: each for force in sides for each in force.characters}
    outcomes = (result.attacker, result.defender)
    for force, outcome in zip(sides, outcomes, strict=True):
        remove_lost_troops(force, set(outcome.lost))
        veterans = {troop.id: troop for troop in outcome.survivors}
        for army in force.armies:
            army.troops = [veterans.get(troop.id, troop) for troop in army.troops]
    for enemy, outcome in zip(sides[::-1], outcomes, strict=True):
        _meet_fates(play, outcome, enemy, present)


def _meet_fates(
    play: Play, outcome: HostResult, enemy: FieldForce, present: dict[CharacterId, Character]
) -> None:
    for key, fate in outcome.characters.items():
        character, by = present[key], present.get(fate.by) if fate.by else None
        death_and_capture.wound(play, character, fate.wounds)
        if fate.harm is Harm.SLAIN:
            death_and_capture.kill(play, character, by=by, killer=enemy.kingdom)
        elif fate.harm is Harm.TAKEN:
            death_and_capture.capture(play, character, enemy.kingdom, by=by)


def _proclaim(play: Play, sides: Sides, result: BattleResult) -> None:
    record = result.record
    if sum(len(side.living) for side in record.sides) < play.tuning.war.great_battle:
        return
    chief = (result.attacker if result.attacker_won else result.defender).commander
    victor = play.world.character(chief) if chief else None
    play.proclaim(
        GreatBattleProclaimed(
            province=sides[0].province,
            winner=result.winner,
            loser=sides[1 - record.victor].kingdom,
            victor=victor.person if victor else None,
            rout=result.rout,
            siege=record.is_siege,
            at_sea=record.terrain.is_ocean,
        )
    )
