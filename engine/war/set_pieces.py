"""The set pieces arranged last turn are fought, with the reinforcements that reach them."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.combat import BattleResult, Host, fight_set_piece, fight_skirmish
from engine.events.campaigns import InvasionFailed, InvasionRepelled, ReinforcementsCame
from engine.events.reasons.battles import NeverFought
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.forms import BattleOrders
from engine.realm.conquest import take_provinces
from engine.realm.play import Play
from engine.war.battle_results import go_home, settle_battle, skirmish
from engine.war.field_force import FieldForce, Stance
from engine.war.launching import invasion_forms, launch
from engine.war.manoeuvre import open_ground
from engine.war.waiting_set_pieces import still_present
from engine.world.army_facts import tally
from engine.world.battle_record import Deed
from engine.world.dice import Dice
from engine.world.state.war import Camp, SetPiece
from engine.world.terms import KingdomCode, ProvinceId, TroopId

Forms = dict[tuple[KingdomCode, ProvinceId], GivenOrder[BattleOrders]]


@dataclass
class SecondWaves:
    """Invasions that marched to join a set piece and found it over. They go on as any other."""

    forces: list[FieldForce] = field(default_factory=list)


def fight_set_pieces(play: Play, turn_orders: TurnOrders) -> None:
    forms: Forms = {
        (each.kingdom, each.order.province): each for each in turn_orders.of(BattleOrders)
    }
    battles, play.world.wars.set_pieces = play.world.wars.set_pieces, []
    battles.sort(key=lambda battle: play.dice("front", battle.province).fraction())
    waves = _second_waves(play, turn_orders, battles)
    fought = [_fight(play, battle, forms, waves.get(battle.province)) for battle in battles]
    take_provinces(play, {force.province: force.kingdom for force, won in fought if won})
    for force, won in fought:
        if not won:
            go_home(play, force)
    for given in forms.values():
        if given.open:
            given.fail(NeverFought())


def _second_waves(
    play: Play, turn_orders: TurnOrders, battles: list[SetPiece]
) -> dict[ProvinceId, FieldForce]:
    forms, waves = invasion_forms(turn_orders), {}
    preparations = play.world.wars.preparations
    invasions = {(each.kingdom, each.province): each for each in preparations if each.raid is None}
    for battle in battles:
        key = battle.attacker.kingdom, battle.province
        given = forms.get(key)
        if (
            given
            and given.order.force
            and (wave := launch(play, turn_orders, invasions[key], given))
        ):
            waves[battle.province] = wave
    return waves


class _CampAtBattle:
    """One camp on the day of battle."""

    def __init__(self, play: Play, battle: SetPiece, camp: Camp, wave: FieldForce | None) -> None:
        self.play, self.camp, self.wave = play, camp, wave
        self.dice = play.dice("reinforcements", battle.province, camp.kingdom)
        armies = [
            army
            for army in play.world.armies[camp.kingdom].values()
            if army.id in camp.armies or army.province == battle.province
        ]
        self.force = FieldForce(
            play,
            camp.kingdom,
            battle.province,
            armies,
            {troop.id for troop in camp.troops},
            still_present(play, battle, camp),
            camp.commander,
            Stance(decline=camp.declined),
            dict(camp.bases) | (wave.bases if wave else {}),
            spells=list(camp.weather),
            besieged=camp is battle.defender,
        )
        self.hurrying: set[TroopId] = set(wave.roll) if wave else set()
        self.delayed: set[TroopId] = set()
        self._sound_for_help(battle.province)

    def _sound_for_help(self, province: ProvinceId) -> None:
        """Each army's newcomers, late patrols among them, arrive together or not at all."""
        counted = self.force.roll | self.hurrying
        for army in self.force.armies:
            if army.province == province:
                in_time = self.dice.chance(self.play.tuning.war.in_time)
                newcomers = {troop.id for troop in army.troops} - counted
                (self.hurrying if in_time else self.delayed).update(newcomers)

    def host(self, given: GivenOrder[BattleOrders] | None, *, holds_fort: bool) -> Host:
        here = {troop.id: troop for troop in self.force.troops}
        listed = [troop.id for troop in self.camp.troops]
        numbers = self.play.tuning.war
        latest = numbers.earliest_round if self.wave else numbers.latest_round
        if given:
            given.done()
        return replace(
            self.force.host(),
            troops=[here[troop] for troop in listed if troop in here],
            listed=listed,
            plan=given.order.plan if given and not given.order.is_blank else None,
            reinforcements=self.force.among(self.hurrying),
            latecomers=self.wave.characters if self.wave else (),
            estimate=self.camp.estimate,
            reinforced_from=self.dice.between(numbers.earliest_round, latest),
            holds_fort=holds_fort,
            magic=True,
        )

    def take_stock(self, *, reinforced: bool) -> None:
        """Tell of the reinforcements, and let a second wave that was not needed go its way."""
        force, missed = self.force, self.delayed | (set() if reinforced else self.hurrying)
        if self.hurrying or self.delayed:
            in_time, too_late = force.among(self.hurrying - missed), force.among(missed)
            event = ReinforcementsCame(
                province=force.province, in_time=tally(in_time), too_late=tally(too_late)
            )
            self.play.tell(force.kingdom, event)
        if self.wave and reinforced:
            force.followers += self.wave.followers
        elif self.wave:
            force.drawn_from = [a for a in force.drawn_from if a.id not in self.wave.bases]
            self.play.note(SecondWaves).forces.append(self.wave)


def _fight(
    play: Play, battle: SetPiece, forms: Forms, wave: FieldForce | None
) -> tuple[FieldForce, bool]:
    """Return the invaders, and whether they have won the province."""
    province, dice = battle.province, play.dice("set piece", battle.province)
    attacker = _CampAtBattle(play, battle, battle.attacker, wave)
    defender = _CampAtBattle(play, battle, battle.defender, None)
    _step_into_an_empty_camp(attacker)
    _step_into_an_empty_camp(defender)
    hosts = (
        attacker.host(forms.get((battle.attacker.kingdom, province)), holds_fort=False),
        defender.host(forms.get((battle.defender.kingdom, province)), holds_fort=True),
    )
    won = bool(hosts[0].troops)
    if all(host.troops for host in hosts):
        result = fight_set_piece(
            *hosts, battle.terrain, play.scenario.troop_types, play.tuning, dice
        )
        for number, side in enumerate((attacker, defender)):
            side.take_stock(reinforced=_was_reinforced(result, number))
        settle_battle(play, (attacker.force, defender.force), result)
        _fight_on_the_fringe(attacker, defender, dice.split("fringe"))
        won = result.attacker_won
    if not won:
        invader, owner = battle.attacker.kingdom, battle.defender.kingdom
        play.tell(invader, InvasionFailed(province=province, enemy=owner))
        play.tell(owner, InvasionRepelled(province=province, invader=invader))
    return attacker.force, won


def _step_into_an_empty_camp(side: _CampAtBattle) -> None:
    """If all who were listed have fallen elsewhere, those who came to help must fight instead."""
    if not side.force.troops:
        side.force.roll, side.hurrying = side.hurrying, set()
        if side.wave:
            side.force.followers += side.wave.followers
        side.camp.troops, side.wave = side.force.troops, None


def _was_reinforced(result: BattleResult, side: int) -> bool:
    return any(
        happening.deed is Deed.REINFORCED and happening.side == side
        for each in result.record.rounds
        for happening in each.happenings
    )


def _fight_on_the_fringe(attacker: _CampAtBattle, defender: _CampAtBattle, dice: Dice) -> None:
    """Troops that were delayed may meet the enemy's stragglers, or as many from its rear."""
    play, sides = attacker.play, (attacker.force, defender.force)
    delayed = [side.force.among(side.delayed) for side in (attacker, defender)]
    size = max(map(len, delayed))
    if not size or not dice.chance(play.tuning.war.fringe):
        return
    one, other = (late or c.troops[-size:] for c, late in zip(sides, delayed, strict=True))
    if one and other:
        terrain = open_ground(play.scenario.lands[sides[0].province], dice)
        hosts = sides[0].host(one), sides[1].host(other)
        skirmish(sides, fight_skirmish, hosts, terrain, dice, fringe=True)
