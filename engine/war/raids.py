"""The raid step. All raiders ride out at once, so none is at home to meet another."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.combat import (
    BattleResult,
    Fight,
    fight_dispersal,
    fight_open_field,
    fight_set_piece,
)
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.reasons import Reason
from engine.events.reasons.attacks import (
    BattleWaitedThere,
    GrewTooLargeToRaid,
    HadAnInvaderToFight,
    InFriendlyHands,
    NoLongerInPlace,
    ProvinceChangedHands,
    RaidersHomeFell,
)
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.assembly import borders
from engine.orders.war.forms import RaidOrders
from engine.realm.armies import characters_with, friendly_to
from engine.realm.economy.yields import base_wealth, caravan_wealth
from engine.realm.play import Play
from engine.war.battle_results import Sides, settle_battle
from engine.war.field_force import FieldForce, Stance, divide_the_garrison, standing_orders
from engine.war.launching import call_off, caretaker_may_not_attack, lapse
from engine.war.manoeuvre import choose_ground, outmanoeuvres, speed, spring_ambush
from engine.world.army_facts import garrison, tally
from engine.world.battle_record import ATTACKER, Engagement, TroopFate
from engine.world.dice import Dice
from engine.world.state.army import Army
from engine.world.state.kingdom import Account
from engine.world.state.war import Preparation
from engine.world.terms import BattleChoice, BattleType, LossAcceptance
from engine.world.turn_flags import Haul

_FIGHTS: dict[BattleType, Fight] = {
    BattleType.DISPERSAL: fight_dispersal,
    BattleType.OPEN_FIELD: fight_open_field,
    BattleType.SET_PIECE: fight_set_piece,
}


@dataclass
class RaidingParty:
    order: RaidOrders
    army: Army
    force: FieldForce


def raid(play: Play, turn_orders: TurnOrders) -> None:
    forms = {(given.kingdom, given.order.number): given for given in turn_orders.of(RaidOrders)}
    wars = play.world.wars
    prepared = [each for each in wars.preparations if each.raid is not None]
    wars.preparations = [each for each in wars.preparations if each.raid is None]
    prepared.sort(key=lambda each: (play.precedence(each.kingdom), each.raid))
    ready = (
        _ride_out(play, turn_orders, each, forms.get((each.kingdom, each.raid or 0)))
        for each in prepared
    )
    parties = [party for party in ready if party]
    abroad = {(party.army.kingdom, party.army.id): party.force for party in parties}
    for party in parties:
        home = garrison(play.world, play.scenario, party.order.province)
        _Raid(play, party, _guards(play, home, abroad.get((home.kingdom, home.id)))).make()


def _ride_out(
    play: Play, turn_orders: TurnOrders, prepared: Preparation, given: GivenOrder[RaidOrders] | None
) -> RaidingParty | None:
    if reason := _target_is_spared(play, prepared) or caretaker_may_not_attack(
        play, prepared, given
    ):
        lapse(play, prepared, given, reason)
        return None
    if given is None or not given.order.force:
        call_off(play, turn_orders, prepared, given)
        return None
    order = given.order
    army = play.world.armies[given.kingdom].get(order.force[0])
    if army is None or (reason := _army_is_kept(play, army, prepared)):
        lapse(play, prepared, given, reason or RaidersHomeFell())
        return None
    troops = sorted(army.troops, key=lambda troop: -troop.experience)
    going = troops if play.date.peace else troops[: play.tuning.war.raid.limit]
    lines = order.battle is BattleType.SET_PIECE
    force = FieldForce(
        play,
        army.kingdom,
        order.province,
        [army],
        {troop.id for troop in going},
        characters_with(play, army),
        order.commander,
        Stance(battle=BattleChoice.SET_PIECE if lines else BattleChoice.OPEN_FIELD),
    )
    play.flags.spent.add((army.kingdom, army.id))
    given.done()
    return RaidingParty(order, army, force)


def _target_is_spared(play: Play, prepared: Preparation) -> Reason | None:
    if friendly_to(play, prepared.kingdom)(prepared.province):
        return InFriendlyHands()
    if play.world.provinces[prepared.province].held_since == play.date.turn:
        return ProvinceChangedHands()
    if play.world.wars.waits_in(prepared.province):
        return BattleWaitedThere()
    return None


def _army_is_kept(play: Play, army: Army, prepared: Preparation) -> Reason | None:
    spent = (army.kingdom, army.id) in play.flags.spent
    if spent or play.world.wars.engages(army.kingdom, army.id):
        return HadAnInvaderToFight(army.id)
    if not borders(play, army, prepared.province) or not army.troops:
        return NoLongerInPlace(army.id)
    if army.kind.is_imperial and len(army.troops) > play.tuning.war.raid.limit:
        return GrewTooLargeToRaid(army.id)
    return None


def _guards(play: Play, home: Army, out_raiding: FieldForce | None) -> FieldForce:
    """Only the provincial army answers a raid, less those of it who are raiding themselves."""
    roll = {troop.id for troop in home.troops} - (out_raiding.roll if out_raiding else set())
    followers = [] if out_raiding else characters_with(play, home)
    stance = standing_orders(play, home.province)
    guards = FieldForce(play, home.kingdom, home.province, [home], roll, followers, stance=stance)
    divide_the_garrison(guards)
    return guards


class _Raid:
    def __init__(self, play: Play, party: RaidingParty, guards: FieldForce) -> None:
        self.play, self.party, self.numbers = play, party, play.tuning.war.raid
        self.raiders, self.guards = party.force, guards
        self.sides: Sides = (party.force, guards)
        self.province = province = party.order.province
        self.dice: Dice = play.dice("raid", party.army.kingdom, party.order.number)
        self.routes = play.scenario.routes_through[province] if party.order.trade_routes else ()

    def make(self) -> None:
        play, raiders, guards = self.play, self.raiders, self.guards
        play.flags.attacks.add((raiders.kingdom, guards.kingdom))
        troops, commander, guarded = tally(raiders.troops), raiders.commander, bool(guards.troops)
        # The raid is told before its fights, but is not summed up until they are over.
        told = {side.kingdom: len(play.told.get(side.kingdom, ())) for side in self.sides}
        found = guarded and self.dice.chance(self._chance_of_being_found())
        if found:
            spring_ambush(self.sides, self.dice.split("ambush"))
        havoc = self._havoc()
        kept = self._fight() if found and raiders.troops and guards.troops else 1.0
        taken = self._plunder(havoc)
        havoc = self._ravage(havoc * max(kept, self.numbers.beaten_havoc))
        loot = round(taken * kept)
        play.book(raiders.kingdom, Account.LOOT, loot, province=self.province, other=guards.kingdom)
        play.flags.hauls.append(
            Haul(
                raider=raiders.kingdom,
                victim=guards.kingdom,
                province=self.province,
                loot=loot,
                bearers=sum(troops.values()) * kept,
            )
        )
        made = RaidMade(
            province=self.province,
            owner=guards.kingdom,
            army=self.party.army.id,
            troops=troops,
            commander=commander.person if commander else None,
            routes=self.routes,
            no_routes=self.party.order.trade_routes and not self.routes,
            caught=found,
            havoc=round(100 * havoc),
            loot=loot,
            loot_lost=taken - loot,
        )
        suffered = RaidSuffered(
            province=self.province,
            raider=raiders.kingdom,
            caravans=bool(self.routes),
            guarded=guarded,
            caught=found,
            havoc=made.havoc,
        )
        for code, event in ((raiders.kingdom, made), (guards.kingdom, suffered)):
            if code in play.world.kingdoms:
                play.told[code].insert(told[code], event)

    def _chance_of_being_found(self) -> float:
        numbers, odds = self.numbers, len(self.guards.troops) / len(self.raiders.troops)
        lead = speed(self.raiders) - speed(self.guards)
        chance: float = min(numbers.caught_most, numbers.caught * odds**numbers.caught_curve)
        chance -= numbers.caught_speed * lead
        chance *= numbers.on_the_roads if self.routes else 1
        return chance * (numbers.declining if self.guards.stance.decline else 1)

    def _havoc(self) -> float:
        """The part of the province's yield, or of its caravans, that the raiders fall upon."""
        numbers = self.numbers
        each = numbers.peace_havoc if self.play.date.peace else numbers.havoc
        skill = 1 + numbers.command * self.raiders.generalship
        luck = 1 + self.dice.uniform(-numbers.luck, numbers.luck)
        return min(1.0, each * len(self.raiders.troops) * skill * luck)

    def _fight(self) -> float:
        """Return the part of their loot that the raiders keep."""
        play, dice = self.play, self.dice
        winner = outmanoeuvres(self.sides, dice)
        battle = self.party.order.battle
        if not dice.chance(self.numbers.choice[winner is not self.raiders]):
            lines = self.guards.stance.battle is BattleChoice.SET_PIECE
            battle = BattleType.SET_PIECE if lines else BattleType.OPEN_FIELD
        result = _FIGHTS[battle](
            replace(self.raiders.host(), loss_acceptance=LossAcceptance.LIGHT),
            replace(self.guards.host(), loss_acceptance=LossAcceptance.HEAVY),
            choose_ground(self.sides, winner, dice, walls=False),
            play.scenario.troop_types,
            play.tuning,
            dice.split("battle"),
        )
        settle_battle(play, self.sides, result, raid=True)
        return self._kept(result)

    def _kept(self, result: BattleResult) -> float:
        raiders = result.record.sides[ATTACKER]
        if result.record.engagement is Engagement.DISPERSAL:
            return raiders.counted(TroopFate.STOOD) / len(raiders.living)
        if result.attacker_won:
            return 1.0
        return self.numbers.salvage if result.attacker.survivors else 0.0

    def _left(self) -> float:
        """What earlier raids and battles have left to take."""
        flags = self.play.flags
        if self.routes:
            return 1 - flags.caravans_taken.get(self.province, 0.0)
        return min(1.0, flags.output.get(self.province, 1.0))

    def _plunder(self, havoc: float) -> int:
        play, numbers = self.play, self.numbers
        wealth = caravan_wealth if self.routes else base_wealth
        seasons = numbers.loot + (numbers.peace_loot * play.years if play.date.peace else 0)
        worth = wealth(play.scenario, play.tuning, self.province)
        return round(worth * seasons * havoc * self._left())

    def _ravage(self, havoc: float) -> float:
        flags = self.play.flags
        if self.routes:
            flags.caravans_taken[self.province] = 1 - self._left() * (1 - havoc)
        else:
            flags.output[self.province] *= 1 - havoc
        return havoc
