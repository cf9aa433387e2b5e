"""The movement step."""

from dataclasses import dataclass, field

from engine.events.reasons.forces import ArmyGone, NoLongerFriendly, StatusChanged, WayClosed
from engine.orders.forces.declarations import ChangeStatus, MoveCharacter
from engine.orders.forces.joining import Join
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.forces.naming import name_armies
from engine.orders.forces.releasing import release_troops
from engine.orders.forces.unassigned_troops import march_from_the_pool
from engine.orders.sheet.order import CharacterCommand
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.armies import friendly_to, passable_for, station
from engine.realm.play import Play
from engine.world.army_facts import pace
from engine.world.state.army import Army
from engine.world.terms import ArmyStatus, ProvinceId


@dataclass
class NavalAttacks:
    """Navies that have sailed into foreign seazones this turn, each with where it came from."""

    navies: list[tuple[Army, ProvinceId]] = field(default_factory=list)


def leave_armies(play: Play, turn_orders: TurnOrders) -> None:
    """Almost any command but Join takes a character off an army, whatever comes of the command."""
    for given in turn_orders.peek(CharacterCommand):
        if not (isinstance(given.order, Join) or given.order.stays_with(given.actor.army)):
            given.actor.leave_army()


def move(play: Play, turn_orders: TurnOrders) -> None:
    name_armies(play, turn_orders)
    for journey in turn_orders.of(MoveCharacter):
        _move_character(play, journey)
    for joining in turn_orders.of(Join):
        _join(play, joining)
    for march in turn_orders.of(MoveArmy):
        _move_army(play, march)
    for change in turn_orders.of(ChangeStatus):
        _change_status(play, change)
    march_from_the_pool(play, turn_orders)
    release_troops(play, turn_orders)


def _move_character(play: Play, given: GivenOrder[MoveCharacter]) -> None:
    province = given.order.province
    if friendly_to(play, given.kingdom)(province):
        given.actor.leave_army()
        given.actor.province = province
        given.done()
    else:
        given.fail(NoLongerFriendly(province))


def _join(play: Play, given: GivenOrder[Join]) -> None:
    if army := play.world.armies[given.kingdom].get(given.order.army):
        given.actor.army, given.actor.province = army.id, army.province
        given.done()
    else:
        given.fail(ArmyGone(given.order.army))


def _move_army(play: Play, given: GivenOrder[MoveArmy]) -> None:
    army, goal = play.world.armies[given.kingdom].get(given.order.army), given.order.province
    if army is None:
        given.fail(ArmyGone(given.order.army))
        return
    passable = passable_for(play, given.kingdom, naval=army.kind.is_naval)
    speed = pace(play.scenario, play.tuning, army.troops)
    if goal not in play.marches(naval=army.kind.is_naval).distances(army.province, passable, speed):
        given.fail(WayClosed(goal))
        return
    if not friendly_to(play, given.kingdom)(goal):
        # A voyage to an ally's waters was never an order to fight for them.
        estranged = frozenset((army.kingdom, play.world.provinces[goal].owner)) in play.flags.parted
        if estranged or play.date.peace or not army.troops:
            given.fail(NoLongerFriendly(goal))
            return
        if reason := play.recalled.get((army.kingdom, goal)):
            given.fail(reason)
            return
        play.note(NavalAttacks).navies.append((army, army.province))
    station(play, army, goal)
    play.flags.spent.add((army.kingdom, army.id))
    given.done()


def _change_status(play: Play, given: GivenOrder[ChangeStatus]) -> None:
    army = play.world.armies[given.kingdom].get(given.order.army)
    if army is None:
        given.fail(ArmyGone(given.order.army))
        return
    active = army.status is ArmyStatus.ACTIVE
    army.status = ArmyStatus.DEFENSIVE if active else ArmyStatus.ACTIVE
    play.flags.changing.add((army.kingdom, army.id))
    given.done(StatusChanged(army.id, army.status))
