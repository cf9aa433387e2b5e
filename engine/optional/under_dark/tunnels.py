"""Caverns are shut to most peoples until a tunnel is dug."""

from engine.events.reasons import Reason
from engine.optional.under_dark.events import CavernBreached, TunnelDug
from engine.optional.under_dark.reasons import NoTunnelNeeded, NowhereToDigFrom
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignProvinceId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def is_sealed(context: SheetContext, province: ProvinceId) -> bool:
    """Whether it is a cavern to which nobody has dug."""
    deep = context.tuning.rules.under_dark and context.scenario.lands[province].beneath
    return bool(deep) and province not in context.view.tunnels


def is_shut(context: SheetContext, province: ProvinceId) -> bool:
    """Whether this kingdom cannot attack it without digging."""
    if not is_sealed(context, province):
        return False
    people = context.scenario.peoples.get(context.view.kingdom)
    return not (people and people.tunnels)


def can_be_dug_to(context: SheetContext, province: ProvinceId) -> Reason | None:
    if not is_shut(context, province) or context.is_friendly(province):
        return NoTunnelNeeded(province)
    if not any(map(context.is_friendly, context.scenario.lands[province].neighbours)):
        return NowhereToDigFrom(province)
    return None


class DigTunnel(Declaration, frozen=True, kw_only=True):
    """Open a province of the under-dark, which borders one of yours, to every army for good.

    The tunnel is ready as the turn ends, so an intent to invade or raid can be given beside it.
    Whoever holds the cavern hears the digging.
    """

    title = "Dig tunnel"
    family = Family.WAR
    rule = OptionalRule.UNDER_DARK
    code = words = "Dig Tunnel to {province}"
    stage = CheckStage.GROUNDWORK
    province: ForeignProvinceId
    checks = (not_in_debt, can_be_dug_to)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return f"It costs {tuning.war.tunnel_cost:,} talents."


def dig_tunnels(play: Play, turn_orders: TurnOrders) -> None:
    """Each is dug even if it brings debt, since an attack may have been prepared on its account."""
    world = play.world
    for given in turn_orders.of(DigTunnel):
        code, province = given.kingdom, given.order.province
        play.book(code, Account.PREPARATIONS, -play.tuning.war.tunnel_cost, province=province)
        world.tunnels = sorted({*world.tunnels, province})
        play.tell(code, TunnelDug(province=province))
        if (holder := world.provinces[province].owner) != code:
            play.tell(holder, CavernBreached(province=province, digger=code))
        given.done()
