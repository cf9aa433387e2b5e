"""A computer ruler's estimates of its treasury, quick enough to redo before each decision.

They take the kingdom as it stands. No player is shown them: the sheet's forecast is a rehearsal.
"""

from collections import Counter, defaultdict
from math import fsum

from engine.orders.attempt import Attempt, price_of
from engine.orders.diplomacy.treaties import Tribute
from engine.orders.forces.marching_orders import destination
from engine.orders.forces.raising import Raise
from engine.orders.payments.gifts import Gift, gift_of
from engine.orders.payments.ransom import OfferRansom
from engine.orders.payments.spending import Spending
from engine.orders.sheet.context import SheetContext
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.realm.economy.upkeep import encampment, pay, upkeep_rate
from engine.realm.economy.yields import SeasonsInTurn, seasons_in_turn
from engine.world.amendments import amendable
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId, Season, Talents

Lines = defaultdict[Account, float]


def left_after_the_turn(context: SheetContext) -> Talents:
    """The treasury expected after this turn, with the orders that the context has accepted."""
    today = context.view.today
    lines = running_accounts(context, today.season, context.tuning.calendar.usual_peace(today.turn))
    for entry in context.view.treasury.on_the_road:
        lines[entry.account] += entry.amount
    for account, talents in payments(context).items():
        lines[account] += talents
    _add_wars(context, lines)
    return context.view.treasury.talents + sum(map(round, lines.values()))


def running_accounts(context: SheetContext, season: Season, peace_years: int) -> Lines:
    """The revenue and upkeep that a turn of this season would bring, as the kingdom stands."""
    if context.view.standing.exiled:
        return Lines(float)
    return accounts_for(context, seasons_in_turn(context.tuning, season, peace_years))


@amendable
def accounts_for(context: SheetContext, seasons: SeasonsInTurn) -> Lines:
    view, lines = context.view, Lines(float)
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
        if not force.troops:
            continue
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
    return lines


@amendable
def payments(context: SheetContext) -> Lines:
    """What the sheet pays out or brings in, apart from its wars."""
    tuning, treasury, lines = context.tuning, context.view.treasury.talents, Lines(float)
    for mission in context.given(Attempt):
        lines[Account.MISSIONS] -= price_of(tuning, mission, exiled=context.view.standing.exiled)
        lines[Account.MISSIONS] -= mission.outlay(context)
    for outlay in context.given(Spending):
        lines[outlay.account] -= outlay.amount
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
    return lines


def _add_wars(context: SheetContext, lines: Lines) -> None:
    numbers, wars = context.tuning.war, context.view.wars
    for raising in context.given(Raise):
        lines[Account.RAISING] -= raising.count * context.troop_type(raising.troop_type).price
    lines[Account.PREPARATIONS] -= numbers.invasion_cost * len(context.given(IntentToInvade))
    lines[Account.PREPARATIONS] -= numbers.raid_cost * sum(
        r.times for r in context.given(IntentToRaid)
    )
    invasions = sum(bool(form.force) for form in context.given(InvasionOrders))
    raids = sum(bool(form.force) for form in context.given(RaidOrders))
    lines[Account.PAYING_OFF] -= numbers.invasion_pay_off * (len(wars.invasions) - invasions)
    lines[Account.PAYING_OFF] -= numbers.raid_pay_off * (len(wars.raids) - raids)
