"""Raising a castle by a class."""

from engine.events.reasons import Reason
from engine.optional.castles.events import CastleRaised
from engine.optional.castles.reasons import (
    CannotPayForCastle,
    CastleAtItsHighest,
    NoCastleAtSea,
    TooFewVassalsToBuild,
)
from engine.optional.ready_money import left_for_work, ready_money
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnProvinceId
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId, Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def next_class(context: SheetContext, province: ProvinceId) -> int:
    return context.view.castles.get(province, 0) + 1


def cost_of_raising(context: SheetContext, province: ProvinceId) -> Talents:
    return context.tuning.castles.cost_of(next_class(context, province))


def can_rise(context: SheetContext, province: ProvinceId) -> Reason | None:
    if context.scenario.lands[province].sea:
        return NoCastleAtSea(province)
    if next_class(context, province) > (highest := context.tuning.castles.highest):
        return CastleAtItsHighest(province, highest)
    return None


def has_vassals_to_build(context: SheetContext, province: ProvinceId) -> Reason | None:
    needed, vassals = next_class(context, province), len(context.view.vassals)
    if context.tuning.rules.vassals and needed > max(1, vassals):
        return TooFewVassalsToBuild(needed, vassals)
    return None


def can_be_paid_for(context: SheetContext, province: ProvinceId) -> Reason | None:
    cost, treasury = cost_of_raising(context, province), ready_money(context)
    return CannotPayForCastle(cost, treasury) if cost > treasury else None


def all_cannot_be_paid_for(context: SheetContext) -> str | None:
    total = sum(cost_of_raising(context, each.province) for each in context.given(RaiseCastle))
    if total > left_for_work(context):
        return "The treasury cannot pay for all these castles. The main castle is raised first."
    return None


def what_it_will_be(context: SheetContext, province: ProvinceId) -> str | None:
    cost = cost_of_raising(context, province)
    return context.scenario.words.say(
        f"It will be of class {next_class(context, province)}, for {cost:,} talents."
    )


class RaiseCastle(Declaration, frozen=True, kw_only=True):
    """Raise the castle in one of your provinces by a class, or build a keep where there is none.

    It is paid for as the turn begins, and stands in time for this turn's battles. A class above
    the first needs as many vassals as its number. A castle is no help against raiders.
    """

    title = "Raise castle"
    family = Family.LORDSHIP
    rule = OptionalRule.CASTLES
    code = "R C {province}"
    words = "Raise Castle in {province}"
    help_without = {
        "rules.vassals": {" A class above the first needs as many vassals as its number.": ""}
    }
    province: OwnProvinceId
    checks = (can_rise, has_vassals_to_build, can_be_paid_for)
    warnings = (all_cannot_be_paid_for,)
    notes = (what_it_will_be,)

    def outlay(self, context: SheetContext) -> Talents:
        return cost_of_raising(context, self.province)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.castles
        return (
            f"Each class adds {numbers.defence:.0%} to its defenders' blows, and each above the "
            f"first {numbers.tax:.0%} to the province's tax."
        )


def raise_castles(play: Play, turn_orders: TurnOrders) -> None:
    kingdoms, castles = play.world.kingdoms, play.world.castles
    orders = turn_orders.of(RaiseCastle)
    for given in sorted(orders, key=lambda g: g.order.province != kingdoms[g.kingdom].capital):
        province, treasury = given.order.province, kingdoms[given.kingdom].treasury
        raised = castles.get(province, 0) + 1
        if (cost := play.tuning.castles.cost_of(raised)) > treasury:
            given.fail(CannotPayForCastle(cost, treasury))
            continue
        castles[province] = raised
        play.book(given.kingdom, Account.CASTLES, -cost, province=province)
        play.tell(given.kingdom, CastleRaised(province=province, castle_class=raised, cost=cost))
        given.done()
