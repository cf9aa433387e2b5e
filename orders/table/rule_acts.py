"""Where on the map the orders of optional rules are given, and the amounts that they suggest."""

from engine.optional.black_magic.mages import PayMages
from engine.optional.black_magic.spells import CastSledge
from engine.optional.booty.slaves import SellSlaves
from engine.optional.building.sacking import Sack
from engine.optional.building.settlements import loot_of
from engine.optional.building.works import Build, built_in, in_brief, terms_of
from engine.optional.castles.raising import RaiseCastle, cost_of_raising
from engine.optional.faith.offerings import Donate
from engine.optional.night.attacks import AttackByNight
from engine.optional.under_dark.tunnels import DigTunnel
from engine.optional.vassals.revolt import Rebel
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Declaration, Order
from engine.world.terms import ProvinceId, Talents
from kingdoms.narration import talents
from orders.page.daylight import fear_of_the_day


def is_given_at(context: SheetContext, kind: type[Order], province: ProvinceId) -> bool:
    """For an order that names no place. It is at home, and a rebellion at the overlord's too."""
    view = context.view
    named = {each.noun for each in kind.fields().values()}
    if not (kind.rule and issubclass(kind, Declaration)) or named & {Noun.PROVINCE, Noun.KINGDOM}:
        return False
    return province == view.capital or (
        kind in (Rebel, CastSledge) and context.owner(province) == view.overlord
    )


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
    if kind is Donate and view.devotion:
        return context.tuning.faith.gift_for(1, view.devotion.greatest_gift)
    if kind is PayMages and view.coven:
        numbers, level = context.tuning.black_magic, view.coven.level
        return numbers.cost(level, level + numbers.most_levels)
    if kind is SellSlaves and view.spoils:
        return max(1, view.spoils.slaves)
    return max(1, view.treasury.talents // 10)


def price_of_order(context: SheetContext, order: Order) -> Talents:
    if isinstance(order, Build):
        return terms_of(context, order).talents
    if isinstance(order, DigTunnel):
        return context.tuning.war.tunnel_cost
    return cost_of_raising(context, order.province) if isinstance(order, RaiseCastle) else 0


def what_comes_of(context: SheetContext, order: Order) -> str:
    """A few words for its button, if it has neither odds nor anyone to name."""
    if isinstance(order, Sack):
        return f"{talents(loot_of(context.tuning, built_in(context, order.province)))} of loot"
    if isinstance(order, AttackByNight):
        return fear_of_the_day(context, order.province)
    return in_brief(context, order) if isinstance(order, Build) else ""
