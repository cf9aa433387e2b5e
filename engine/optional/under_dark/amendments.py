"""What the under-dark changes in the usual rules, and in a ruler's reckoning."""

from engine.events.reasons import Reason
from engine.optional.under_dark.reasons import CavernIsShut
from engine.optional.under_dark.tunnels import DigTunnel, is_shut
from engine.orders.sheet.context import SheetContext
from engine.orders.war.intents import has_a_way_in
from engine.rulers.estimates import Lines, payments
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule


@has_a_way_in.amended_by(OptionalRule.UNDER_DARK)
def is_dug_to(usual: Reason | None, context: SheetContext, province: ProvinceId) -> Reason | None:
    dug = (each.province for each in context.given(DigTunnel))
    return CavernIsShut(province) if is_shut(context, province) and province not in dug else usual


@payments.amended_by(OptionalRule.UNDER_DARK)
def reckon_the_tunnels(lines: Lines, context: SheetContext) -> Lines:
    lines[Account.PREPARATIONS] -= context.tuning.war.tunnel_cost * len(context.given(DigTunnel))
    return lines
