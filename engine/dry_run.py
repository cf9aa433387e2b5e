"""A dry run for the forecast: one kingdom's sheet, played by the rules on its supposed world.

Orders succeed, no battle is fought and no other kingdom stirs. Only the steps that bear on
the treasury are run, in the order of `engine/sequence.py`.
"""

from dataclasses import dataclass
from itertools import count

from engine.optional.black_magic.effects import conjure_gold
from engine.optional.black_magic.mages import keep_mages, pay_mages
from engine.optional.booty.slaves import sell_slaves, work_slaves
from engine.optional.bounties.prices import post_bounties
from engine.optional.building.sacking import sack
from engine.optional.building.steps import begin_works, keep_up_buildings
from engine.optional.castles.raising import raise_castles
from engine.optional.dragon.bids import BidForDragon, BidForSlayer, hold_auction
from engine.optional.faith.banner import repay_the_banner
from engine.optional.faith.offerings import donate, rob_temples
from engine.optional.forging.artefacts import forge_artefacts
from engine.optional.summoning.creatures import summon_creatures
from engine.optional.under_dark.tunnels import dig_tunnels
from engine.optional.vassals.steps import open_vassalage, rehearse_dues, rehearse_revolts
from engine.optional.vassals.tribute import pay_recruiting_fees
from engine.orders.court.appointments import appoint
from engine.orders.court.rule import actively_rule
from engine.orders.diplomacy.hostilities import holds_a_treaty
from engine.orders.diplomacy.treaties import NegotiatePeace, negotiate_peace
from engine.orders.forces.movement import NavalAttacks, leave_armies, move
from engine.orders.forces.raising import raise_troops
from engine.orders.magic.provinces import enchant_provinces
from engine.orders.magic.steps import cast_diplomacy_spells
from engine.orders.missions.expenses import pay_for_missions
from engine.orders.payments.gifts import Gift, give_gifts
from engine.orders.payments.ransom import pay_ransoms
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.supposed_world import supposed_world
from engine.orders.war.assembly import assemble
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.forms.attack import owes_pay_off
from engine.orders.war.intents import prepare_attacks
from engine.realm.armies import friendly_to, station
from engine.realm.conquest import take_provinces
from engine.realm.economy.accounts import collect_and_pay, quartered
from engine.realm.economy.debt import suffer_debts
from engine.realm.economy.money_in_transit import deliver_money
from engine.realm.play import Play
from engine.world.dice import Dice
from engine.world.state.kingdom import Account
from engine.world.state.world import World
from engine.world.terms import Abilities, KingdomCode, ProvinceId, Rating, is_officer

GOLDEN = 0.6180339887
DECISIVE = 1000  # a roll that no difficulty withstands


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    """What a dry run assumes about the things that the kingdom cannot know."""

    peace_years: int  # counts only if this turn is a peace
    officers: Rating | None = None  # their rating in everything, if not as presumed
    loyalty: float = 0.5  # from 0 for the lowest that each province may have, to 1 for the highest
    refusals: frozenset[KingdomCode] = frozenset()  # courts that sign no treaty


class LoadedDice(Dice):
    """Whatever can succeed does, and amounts are rounded to the nearest."""

    def __init__(self, *keys: str | int) -> None:
        self._keys = keys
        # Steps of the golden ratio spread evenly, so that a shuffle favours nobody.
        self.fraction = (step * GOLDEN % 1 for step in count(1)).__next__
        self._rolls = 0

    def chance(self, probability: float) -> bool:
        return probability > 0

    def rounded(self, amount: float) -> int:
        return round(amount)

    def open_d10(self) -> int:
        """In a contest the one who makes the attempt rolls first."""
        self._rolls += 1
        return DECISIVE if self._rolls % 2 else 1


class DryRun(Play):
    """A `Play` with loaded dice, so that every order which can succeed does."""

    def __init__(self, world: World, context: SheetContext) -> None:
        self.quartered: dict[ProvinceId, int] = {}  # our troops, as encampment was charged
        super().__init__(world, context.scenario, context.tuning, seed="")

    def dice(self, purpose: str, *actors: str | int) -> Dice:
        return LoadedDice()


def dry_run(context: SheetContext, assumptions: Assumptions) -> DryRun:
    """Play the orders that the context has accepted."""
    courts = [gift.kingdom for gift in context.given(Gift)]
    courts += [envoy.kingdom for envoy in context.given(NegotiatePeace)]
    world = supposed_world(context, assumptions.peace_years, courts, assumptions.loyalty)
    for who in world.characters():
        if assumptions.officers is not None and is_officer(who.id):
            who.abilities = Abilities.all(assumptions.officers)
    play = DryRun(world, context)
    turn_orders = TurnOrders(play)
    for order in context.given(Order):
        if not (isinstance(order, NegotiatePeace) and order.kingdom in assumptions.refusals):
            turn_orders.add(context.view.kingdom, order)
    if context.tuning.rules.vassals:
        open_vassalage(play)
    leave_armies(play, turn_orders)
    give_gifts(play, turn_orders)
    pay_ransoms(play, turn_orders)
    rob_temples(play, turn_orders)
    sell_slaves(play, turn_orders)
    conjure_gold(play, turn_orders)
    raise_castles(play, turn_orders)
    begin_works(play, turn_orders)
    appoint(play, turn_orders)
    enchant_provinces(play, turn_orders)
    cast_diplomacy_spells(play, turn_orders)
    summon_creatures(play, turn_orders)
    negotiate_peace(play, turn_orders)
    move(play, turn_orders)
    _invade_unopposed(context, play, turn_orders)
    _pay_off(context, play)
    sack(play, turn_orders)
    actively_rule(play, turn_orders)
    forge_artefacts(play, turn_orders)
    play.quartered = quartered(world, world.kingdoms[context.view.kingdom])
    deliver_money(play)
    pay_for_missions(play, turn_orders)
    work_slaves(play)
    collect_and_pay(play)
    keep_up_buildings(play)
    rehearse_dues(context, play)
    suffer_debts(play)
    rehearse_revolts(play, turn_orders)
    keep_mages(play)
    prepare_attacks(play, turn_orders)
    dig_tunnels(play, turn_orders)
    raise_troops(play, turn_orders)
    pay_recruiting_fees(play)
    repay_the_banner(play)
    donate(play, turn_orders)
    pay_mages(play, turn_orders)
    post_bounties(play, turn_orders)
    hold_auction(play, turn_orders, BidForDragon)
    hold_auction(play, turn_orders, BidForSlayer)
    return play


def _invade_unopposed(context: SheetContext, play: Play, turn_orders: TurnOrders) -> None:
    """A province where a set piece waits is left as it stands, with the newcomers in it."""
    code = context.view.kingdom
    entered = [navy.province for navy, _ in play.note(NavalAttacks).navies]
    for given in turn_orders.of(InvasionOrders):
        province = given.order.province
        if not friendly_to(play, code)(province):
            for army in assemble(play, given):
                station(play, army, province)
                entered.append(province)
    take_provinces(play, {each: code for each in entered if each not in context.view.wars.battles})


def _pay_off(context: SheetContext, play: Play) -> None:
    wars, numbers = context.view.wars, context.tuning.war
    invaded = {form.province for form in context.given(InvasionOrders) if form.force}
    ridden = {form.number for form in context.given(RaidOrders) if form.force}

    def owes(province: ProvinceId, raid: int | None = None) -> bool:
        signed_now = holds_a_treaty(play, context.view.kingdom, province)
        return owes_pay_off(context, province, raid) and not signed_now

    for province in wars.invasions:
        if province not in invaded and owes(province):
            play.book(context.view.kingdom, Account.PAYING_OFF, -numbers.invasion_pay_off)
    for number, province in wars.raids.items():
        if number not in ridden and owes(province, number):
            play.book(context.view.kingdom, Account.PAYING_OFF, -numbers.raid_pay_off)
