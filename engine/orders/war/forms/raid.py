"""The raid form."""

from collections.abc import Iterable
from typing import Annotated, Self

from engine.events.reasons import Reason
from engine.events.reasons.attacks import NoSuchRaid, RaidPreparedElsewhere, TooLargeToRaid
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import (
    ARMY,
    AnyProvinceId,
    Flag,
)
from engine.orders.sheet.kinds import named, number, optional
from engine.orders.sheet.order import Family
from engine.orders.war.forms.attack import (
    Attack,
    Commander,
    attacks_against_our_word,
    can_set_out,
    commander_rides_along,
    owes_pay_off,
)
from engine.orders.war.intents import not_an_ally
from engine.world.terms import (
    ArmyId,
    BattleType,
    ProvinceId,
)

RaidNumber = Annotated[int, number(1, 99)]


def was_prepared(context: SheetContext, number: int, province: ProvinceId) -> Reason | None:
    prepared = context.view.wars.raids.get(number)
    if prepared is None:
        return NoSuchRaid(number)
    if prepared != province:
        return RaidPreparedElsewhere(number, prepared)
    return None


def the_army_can_raid(context: SheetContext, order: "RaidOrders") -> Reason | None:
    if order.army is None or order.cancel:
        return None
    if reason := not_an_ally(context, order.province) or can_set_out(context, order, order.army):
        return reason
    troops, limit = fit_for_service(context, order.army).total(), context.tuning.war.raid.limit
    if troops > limit and context.armies[order.army].kind.is_imperial:
        return TooLargeToRaid(order.army, troops, limit)
    return None


def is_left_unmade(context: SheetContext, order: "RaidOrders") -> str | None:
    return None if order.cancel else _paying_off(context, order)


def is_called_off(context: SheetContext, order: "RaidOrders") -> str | None:
    return _paying_off(context, order) if order.cancel else None


def _paying_off(context: SheetContext, order: "RaidOrders") -> str | None:
    if order.force or not owes_pay_off(context, order.province, order.number):
        return None
    cost = context.tuning.war.raid_pay_off
    return context.scenario.words.say(
        f"No army makes this raid, so its captains must be paid off with {cost} talents."
    )


def only_some_go(context: SheetContext, order: "RaidOrders") -> str | None:
    limit = context.tuning.war.raid.limit
    for army in order.force:
        if fit_for_service(context, army).total() > limit and not context.view.today.peace:
            calendar = context.tuning.calendar
            only = f"In a war {calendar.turn_name} only" if calendar.peace else "Only"
            return f"{only} the {limit} most experienced troops of {army} will go."
    return None


def no_known_route(context: SheetContext, order: "RaidOrders") -> str | None:
    known = (context.scenario.routes[route] for route in context.view.intel.routes)
    if order.force and order.trade_routes and not any(order.province in r.path for r in known):
        return "You know of no trade route there; if there is none, the whole province is raided."
    return None


class RaidOrders(Attack, frozen=True, kw_only=True):
    """Send an army on the raid that was prepared last turn, or call it off."""

    title = "Raid"
    family = Family.WAR
    code = words = "Raid {number} on {province}"
    clauses = {
        "cancel": "Cancel",
        "army": "Army {army}",
        "commander": "Commander {commander}",
        "trade_routes": "Trade Routes",
        "battle": "Battle {battle}",
    }
    number: RaidNumber
    province: AnyProvinceId
    cancel: Flag = False
    army: Annotated[ArmyId | None, optional(ARMY)] = None
    commander: Commander = None
    trade_routes: Flag = False
    battle: Annotated[BattleType, named(BattleType)] = BattleType.DISPERSAL
    checks = (was_prepared, the_army_can_raid, commander_rides_along)
    warnings = (attacks_against_our_word, is_left_unmade, no_known_route)
    notes = (is_called_off, only_some_go)

    @property
    def force(self) -> tuple[ArmyId, ...]:
        return (self.army,) if self.army and not self.cancel else ()

    @classmethod
    def blanks(cls, context: SheetContext) -> Iterable[Self]:
        return (cls(number=n, province=province) for n, province in context.view.wars.raids.items())
