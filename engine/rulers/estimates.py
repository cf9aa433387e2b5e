"""A computer ruler's estimates of its treasury, quick enough to redo before each decision.

They take the kingdom as it stands. No player is shown them: the sheet's forecast is a rehearsal.
"""

from collections import Counter, defaultdict
from math import fsum

from engine.orders.attempt import Attempt, price_of
from engine.orders.booty.slaves import SellSlaves
from engine.orders.building.works import cost_of_works
from engine.orders.castles import RaiseCastle, cost_of_raising
from engine.orders.diplomacy.treaties import Tribute
from engine.orders.faith.offerings import RobTemple, temple_treasure
from engine.orders.forces.marching_orders import destination
from engine.orders.forces.raising import Raise
from engine.orders.payments.gifts import Gift, gift_of
from engine.orders.payments.ransom import OfferRansom
from engine.orders.payments.spending import Spending
from engine.orders.sheet.context import SheetContext
from engine.orders.vassals.revolt import Rebel, revolt_cost
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.orders.war.tunnels import DigTunnel
from engine.realm.economy.upkeep import encampment, pay, upkeep_rate
from engine.realm.economy.yields import seasons_in_turn
from engine.realm.settlements import upkeep_of
from engine.view.ambitions import own_tribute, tribute_expected
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId, Season, Talents

Lines = defaultdict[Account, float]


def left_after_the_turn(context: SheetContext) -> Talents:
    """The treasury expected after this turn, with the orders that the context has accepted."""
    today = context.view.today
    lines = running_accounts(context, today.season, context.tuning.calendar.usual_peace(today.turn))
    for entry in context.view.treasury.on_the_road:
        lines[entry.account] += entry.amount
    _add_payments(context, lines)
    _add_wars(context, lines)
    return context.view.treasury.talents + sum(map(round, lines.values()))


def running_accounts(context: SheetContext, season: Season, peace_years: int) -> Lines:
    """The revenue and upkeep that a turn of this season would bring, as the kingdom stands."""
    view, lines = context.view, Lines(float)
    if view.standing.exiled:
        return lines
    seasons = seasons_in_turn(context.tuning, season, peace_years)
    lines[Account.TAX] = context.tuning.realm.crown_dues * seasons.tax
    for held in view.provinces.values():
        lines[Account.TAX] += held.tax * seasons.tax
        lines[Account.TRADE] += held.tariffs * seasons.tax
        if not context.scenario.lands[held.id].sea:
            lines[Account.HARVEST] += held.tax * seasons.harvest
    waiting = [*view.forces.pool, *(march.troop for march in view.forces.marching)]
    upkeep: float = pay(context.scenario, waiting)
    own: Counter[ProvinceId] = Counter({view.capital: len(waiting)})
    for force in context.armies.values():
        upkeep += pay(context.scenario, force.troops) * upkeep_rate(
            context.tuning, force.id, force.status
        )
        own[destination(context, force.id)] += len(force.troops)
    foreign: Counter[ProvinceId] = Counter()
    for guest in view.forces.guests:
        foreign[guest.province] += sum(guest.troops.values())
    crowding = fsum(encampment(context.tuning, troops, foreign[p]) for p, troops in own.items())
    lines[Account.UPKEEP] = -upkeep * seasons.upkeep
    lines[Account.ENCAMPMENT] = -crowding * seasons.upkeep
    if view.fealties:
        lines[Account.VASSALAGE] = tribute_expected(view) - own_tribute(view, context.tuning)
    if view.spoils:
        lines[Account.SLAVES] = context.tuning.booty.earnings(view.spoils.slaves)
    if view.builders:
        kept_up = upkeep_of(context.tuning, view.buildings, view.provinces)
        lines[Account.BUILDING] = -kept_up * seasons.upkeep
    if view.coven:
        lines[Account.MAGES] = -view.coven.mages * context.tuning.black_magic.wage
    return lines


def _add_payments(context: SheetContext, lines: Lines) -> None:
    tuning, treasury = context.tuning, context.view.treasury.talents
    for mission in context.given(Attempt):
        lines[Account.MISSIONS] -= price_of(tuning, mission, exiled=context.view.standing.exiled)
        lines[Account.MISSIONS] -= mission.outlay(context)
    for castle in context.given(RaiseCastle):
        lines[Account.CASTLES] -= cost_of_raising(context, castle.province)
    lines[Account.BUILDING] -= cost_of_works(context)
    for _ in context.given(Rebel):
        lines[Account.REBELLION] -= revolt_cost(tuning, own_tribute(context.view, tuning))
    for outlay in context.given(Spending):
        lines[outlay.account] -= outlay.amount
    for sale in context.given(SellSlaves):
        lines[Account.SLAVES] += sale.slaves * tuning.booty.price - tuning.booty.earnings(
            sale.slaves
        )
    if context.given(RobTemple):
        lines[Account.TEMPLE] += temple_treasure(context)
    for gift in context.given(Gift):
        lines[Account.GIFTS] -= gift_of(tuning, treasury, gift.level)
    for offer in context.given(OfferRansom):
        demand = context.characters[offer.captive].demand
        if demand is not None and offer.level >= demand:
            lines[Account.RANSOMS] -= tuning.court.ransoms[offer.level]
    for tribute in context.given(Tribute):
        theirs = sum(
            context.owner(province) == tribute.kingdom for province in context.scenario.lands
        )
        lines[Account.TRIBUTE] -= tribute.amount(
            tuning, treasury, len(context.view.provinces), theirs
        )


def _add_wars(context: SheetContext, lines: Lines) -> None:
    numbers, wars = context.tuning.war, context.view.wars
    for raising in context.given(Raise):
        lines[Account.RAISING] -= raising.count * context.troop_type(raising.troop_type).price
    lines[Account.PREPARATIONS] -= numbers.invasion_cost * len(context.given(IntentToInvade))
    lines[Account.PREPARATIONS] -= numbers.tunnel_cost * len(context.given(DigTunnel))
    lines[Account.PREPARATIONS] -= numbers.raid_cost * sum(
        r.times for r in context.given(IntentToRaid)
    )
    invasions = sum(bool(form.force) for form in context.given(InvasionOrders))
    raids = sum(bool(form.force) for form in context.given(RaidOrders))
    lines[Account.PAYING_OFF] -= numbers.invasion_pay_off * (len(wars.invasions) - invasions)
    lines[Account.PAYING_OFF] -= numbers.raid_pay_off * (len(wars.raids) - raids)
