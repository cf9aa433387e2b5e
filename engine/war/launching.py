"""Launching prepared attacks: each sets out, lapses, or is called off and paid for."""

from collections import Counter

from engine.events.campaigns import AttackLapsed, AttackPaidOff, InvasionLaunched
from engine.events.reasons import Reason
from engine.events.reasons.attacks import (
    AlreadyOurs,
    CalledOff,
    HeldByAlly,
    InFriendlyHands,
    NoImperialArmyLeft,
    PeaceHasBegun,
    ProvinceChangedHands,
    TreatyForbids,
    WouldBreakTreaty,
)
from engine.orders.diplomacy.hostilities import holds_a_treaty
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.assembly import assemble
from engine.orders.war.forms import InvasionOrders
from engine.orders.war.forms.attack import Attack, excuse
from engine.orders.war.readiness import as_it_sets_out
from engine.realm.armies import characters_with, friendly_to, station
from engine.realm.play import Play
from engine.war.field_force import FieldForce, Stance
from engine.world.army_facts import tally
from engine.world.state.army import Army
from engine.world.state.kingdom import Account
from engine.world.state.war import Preparation
from engine.world.terms import ArmyId, KingdomCode, ProvinceId, TroopId


def lapse(
    play: Play, prepared: Preparation, given: GivenOrder[Attack] | None, reason: Reason
) -> None:
    """An attack is stopped by events, and nobody need be paid off."""
    raid = prepared.raid is not None
    play.tell(prepared.kingdom, AttackLapsed(province=prepared.province, raid=raid, reason=reason))
    if given and given.order.force:
        given.fail(reason)
    elif given:
        given.done()


def call_off(
    play: Play, turn_orders: TurnOrders, prepared: Preparation, given: GivenOrder[Attack] | None
) -> None:
    """No army is sent. The captains are paid off, unless events have spoilt the attack."""
    code, province = prepared.kingdom, prepared.province
    sent = [
        a for each in turn_orders.peek(Attack) if each.kingdom == code for a in each.order.force
    ]
    owner, treaty = play.world.provinces[province].owner, holds_a_treaty(play, code, province)
    today = as_it_sets_out(play, prepared, sent)
    if reason := excuse(prepared, owner, sent, treaty=treaty) or excuse(
        today, owner, sent, treaty=treaty
    ):
        lapse(play, prepared, given, reason)
    else:
        _pay_off(play, prepared, given)


def caretaker_may_not_attack(
    play: Play, prepared: Preparation, given: GivenOrder[Attack] | None
) -> Reason | None:
    """Why not, if a caretaker's attack would start a war not prepared for, or end a treaty."""
    if given is None or not given.by_caretaker:
        return None
    if prepared.changed_hands(play.world.provinces[prepared.province].owner):
        return ProvinceChangedHands()
    if holds_a_treaty(play, prepared.kingdom, prepared.province):
        return WouldBreakTreaty()
    return None


def _pay_off(play: Play, prepared: Preparation, given: GivenOrder[Attack] | None) -> None:
    raid, numbers = prepared.raid is not None, play.tuning.war
    cost = numbers.raid_pay_off if raid else numbers.invasion_pay_off
    play.book(prepared.kingdom, Account.PAYING_OFF, -cost, province=prepared.province)
    play.tell(prepared.kingdom, AttackPaidOff(province=prepared.province, raid=raid, cost=cost))
    if given:
        given.done(CalledOff())


def invasion_forms(
    turn_orders: TurnOrders,
) -> dict[tuple[KingdomCode, ProvinceId], GivenOrder[InvasionOrders]]:
    return {
        (given.kingdom, given.order.province): given for given in turn_orders.of(InvasionOrders)
    }


def launch(
    play: Play,
    turn_orders: TurnOrders,
    prepared: Preparation,
    given: GivenOrder[InvasionOrders] | None,
) -> FieldForce | None:
    """March a prepared invasion into its province, if it has orders and nothing stops it."""
    play.world.wars.preparations.remove(prepared)
    code, province = prepared.kingdom, prepared.province
    if reason := _stopped(play, code, province) or caretaker_may_not_attack(play, prepared, given):
        lapse(play, prepared, given, reason)
        return None
    if given is None or not given.order.force:
        call_off(play, turn_orders, prepared, given)
        return None
    leaders = assemble(play, given)
    if not leaders:
        lapse(play, prepared, given, NoImperialArmyLeft())
        return None
    return _march(play, given.order, leaders)


def _stopped(play: Play, code: KingdomCode, province: ProvinceId) -> Reason | None:
    owner = play.world.provinces[province].owner
    if reason := play.recalled.get((code, province)):
        return reason
    if owner == code:
        return AlreadyOurs()
    if friendly_to(play, code)(province):
        return HeldByAlly() if owner in play.world.kingdoms[code].allies else InFriendlyHands()
    if owner in play.world.kingdoms[code].sworn:
        return TreatyForbids()
    return PeaceHasBegun() if play.date.peace else None


def _march(play: Play, order: InvasionOrders, armies: list[Army]) -> FieldForce:
    force = invading(play, order.province, {army.id: army.province for army in armies}, armies)
    force.named = order.commander
    force.stance = Stance(order.terrain, order.battle, hidden=order.hidden, decline=order.decline)
    force.patrols = _patrols(play, force, order)
    announce(play, force)
    return force


def invading(
    play: Play, province: ProvinceId, bases: dict[ArmyId, ProvinceId], armies: list[Army]
) -> FieldForce:
    """One kingdom's armies enter a province, to fight as one."""
    code = armies[0].kingdom
    for army in armies:
        station(play, army, province)
        play.flags.spent.add((code, army.id))
    play.flags.attacks.add((code, play.world.provinces[province].owner))
    roll = {troop.id for army in armies for troop in army.troops}
    followers = [character for army in armies for character in characters_with(play, army)]
    return FieldForce(play, code, province, armies, roll, followers, bases=bases)


def announce(play: Play, force: FieldForce) -> None:
    """Report that an invasion has set out."""
    commander = force.commander
    event = InvasionLaunched(
        province=force.province,
        owner=play.world.provinces[force.province].owner,
        armies=tuple(army.id for army in force.armies),
        troops=tally(force.troops),
        commander=commander.person if commander else None,
        at_sea=play.scenario.lands[force.province].sea,
    )
    play.tell(force.kingdom, event)


def _patrols(play: Play, force: FieldForce, order: InvasionOrders) -> set[TroopId]:
    types = play.scenario.realms[force.kingdom].troop_types
    wanted = Counter({types[number - 1]: count for count, number in order.patrols})
    patrols = set()
    for troop in force.troops:
        if wanted[troop.type]:
            wanted[troop.type] -= 1
            patrols.add(troop.id)
    return patrols
