"""An overlord borrows a vassal's idle troops for one turn's fighting."""

from collections import defaultdict

from msgspec.structs import replace

from engine.events.reasons import Reason
from engine.optional.vassals.events import CalledToWar, LentTroopsReturned
from engine.optional.vassals.reasons import (
    CalledToNoWar,
    CannotPayVassal,
    NoRoomForVassals,
    NotYourVassal,
    VassalHadNoTroops,
    VassalSentTroops,
)
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode, OwnArmyId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.forms import RaidOrders
from engine.orders.war.forms.attack import Attack
from engine.realm.armies import enlist, to_the_pool
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.state.army import Army, Troop
from engine.world.state.kingdom import Account
from engine.world.state.vassals import LentTroop
from engine.world.terms import ArmyId, ArmyKind, KingdomCode
from engine.world.troops import discharge, troops_of
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def is_our_vassal(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    ours = context.view.overlords.get(kingdom) == context.view.kingdom
    return None if ours else NotYourVassal(kingdom)


def fights_on_land(context: SheetContext, army: ArmyId) -> Reason | None:
    raids = any(army in form.force for form in context.given(RaidOrders))
    return CalledToNoWar(army) if raids or ArmyKind.of(army).is_naval else None


def army_has_room(context: SheetContext, army: ArmyId) -> str | None:
    if fit_for_service(context, army).total() >= context.tuning.war.army_limit:
        return f"{army} is full, and has no room for a vassal's troops."
    return None


class CallVassal(Declaration, frozen=True, kw_only=True):
    """Call a vassal to war. Its idle troops join one of your armies, to attack or to defend.

    They come at once, from however far, and those who survive go home when the fighting is over.
    A vassal cannot refuse, but keeps its main castle's garrison and any army that is itself at war.
    """

    title = "Call a vassal to war"
    family = Family.LORDSHIP
    rule = OptionalRule.VASSALS
    stage = CheckStage.AFTERTHOUGHT
    code = "V C {kingdom} {army}"
    words = "Call {kingdom} to {army}"
    kingdom: ForeignKingdomCode
    army: OwnArmyId
    checks = (is_our_vassal, fights_on_land)
    warnings = (army_has_room,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.vassals
        return (
            f"It sends {numbers.called_share:.0%} of them, up to {numbers.called} and as far as "
            f"the army has room, and you pay it {numbers.call_pay} talents for each."
        )


def call_vassals(play: Play, turn_orders: TurnOrders) -> None:
    attacks = turn_orders.peek(Attack)
    at_war = {(given.kingdom, army) for given in attacks for army in given.order.force}
    for given in turn_orders.of(CallVassal):
        _call(play, given, _idle(play, given.order.kingdom, at_war))


def _idle(
    play: Play, vassal: KingdomCode, at_war: set[tuple[KingdomCode, ArmyId]]
) -> list[tuple[Army, Troop]]:
    """Those of the field armies first, and of those the greenest."""
    guard = ArmyKind.PROVINCIAL_ARMY.numbered(play.world.kingdoms[vassal].capital)
    borrowed = {each.lent_id for each in play.world.lent if each.overlord == vassal}
    idle = [
        (army, troop)
        for army in play.world.armies[vassal].values()
        if not (army.kind.is_naval or army.id == guard or (vassal, army.id) in at_war)
        if not play.world.wars.engages(vassal, army.id)
        for troop in army.troops
        if troop.id not in borrowed and troop.type not in play.scenario.summoned_types
    ]
    return sorted(idle, key=lambda each: (not each[0].kind.is_imperial, each[1].experience))


def _call(play: Play, given: GivenOrder[CallVassal], idle: list[tuple[Army, Troop]]) -> None:
    numbers, overlord = play.tuning.vassals, play.world.kingdoms[given.kingdom]
    vassal, army = given.order.kingdom, play.world.armies[overlord.code].get(given.order.army)
    room = play.tuning.war.army_limit - len(army.troops) if army else 0
    offered = min(numbers.called, round(len(idle) * numbers.called_share))
    paid_for = max(0, overlord.treasury) // numbers.call_pay if numbers.call_pay else room
    if army is None or room <= 0:
        given.fail(NoRoomForVassals(given.order.army))
    elif not paid_for:
        given.fail(CannotPayVassal())
    elif not offered:
        given.fail(VassalHadNoTroops(vassal))
    else:
        going = idle[: min(room, offered, paid_for)]
        for home, troop in going:
            home.troops.remove(troop)
            _borrow(play, home, troop, army)
        pay = len(going) * numbers.call_pay
        play.transfer(overlord.code, vassal, Account.VASSALAGE, pay)
        troops = tally([troop for _, troop in going])
        play.tell(vassal, CalledToWar(overlord=overlord.code, troops=troops, pay=pay))
        given.done(VassalSentTroops(len(going), pay))


def _borrow(play: Play, home: Army, troop: Troop, army: Army) -> None:
    """Troops are numbered within a kingdom, so it serves under a number of the overlord's."""
    number = play.world.kingdoms[army.kingdom].next_troop_id()
    army.troops.append(replace(troop, id=number))
    lent = LentTroop(
        vassal=home.kingdom, home=home.id, own_id=troop.id, overlord=army.kingdom, lent_id=number
    )
    play.world.lent.append(lent)


def send_lent_troops_home(play: Play) -> None:
    """Those whose army waits for a set piece stay, while their kingdom serves that overlord."""
    world = play.world
    engaged = {
        (army.kingdom, troop.id)
        for army in world.all_armies()
        if world.wars.engages(army.kingdom, army.id)
        for troop in army.troops
    }
    parties: defaultdict[tuple[KingdomCode, KingdomCode], list[LentTroop]] = defaultdict(list)
    lent, world.lent, overlords = world.lent, [], world.overlords
    for each in lent:
        if (each.overlord, each.lent_id) in engaged and overlords.get(each.vassal) == each.overlord:
            world.lent.append(each)
        else:
            parties[each.overlord, each.vassal].append(each)
    for (overlord, vassal), party in parties.items():
        serving = {troop.id: troop for troop in troops_of(world, world.kingdoms[overlord])}
        living = [(each, serving[each.lent_id]) for each in party if each.lent_id in serving]
        troops = [troop for _, troop in living]
        discharge(world, world.kingdoms[overlord], troops)
        for each, troop in living:
            home, own = world.armies[vassal].get(each.home), [replace(troop, id=each.own_id)]
            to_the_pool(play, vassal, enlist(play, home, own) if home else own)
        lost = len(party) - len(living)
        play.tell(vassal, LentTroopsReturned(overlord=overlord, troops=tally(troops), lost=lost))
