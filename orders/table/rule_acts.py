"""Where on the map the orders of optional rules are given, and the amounts that they suggest."""

from engine.orders.castles import RaiseCastle, cost_of_raising
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Family, Order
from engine.orders.vassals.revolt import Rebel
from engine.world.terms import ProvinceId, Talents

FAMILIES = Family.LORDSHIP, Family.TEMPLE, Family.MISCHIEF, Family.BLACK_MAGIC


def is_given_at(context: SheetContext, kind: type[Order], province: ProvinceId) -> bool:
    """For an order that names no place. It is at home, and a rebellion at the overlord's too."""
    view = context.view
    named = {each.noun for each in kind.fields().values()}
    if kind.family not in FAMILIES or named & {Noun.PROVINCE, Noun.KINGDOM}:
        return False
    return province == view.capital or (kind is Rebel and context.owner(province) == view.overlord)


def amount_field(kind: type[Order]) -> str:
    """The name of its field that takes any number, if it has one."""
    fields = kind.fields().items()
    return next((name for name, each in fields if each.noun is Noun.NUMBER and each.open_ended), "")


def usual_amount(context: SheetContext, kind: type[Order]) -> int:
    """What its box holds until the player types another."""
    view = context.view
    if kind is Rebel:
        seen = view.intel.strengths.get(view.overlord) if view.overlord else None
        return max(1, sum(seen.fact.troops.values()) if seen else len(view.forces.troops()))
    return max(1, view.treasury.talents // 10)


def price_of_order(context: SheetContext, order: Order) -> Talents:
    return cost_of_raising(context, order.province) if isinstance(order, RaiseCastle) else 0
