"""The orders that begin work on a settlement, a fort or a road."""

from typing import ClassVar

from engine.events.reasons import Reason
from engine.optional.building.reasons import (
    AlreadyBuilt,
    CannotPayBuilders,
    CityAtItsLargest,
    NothingBuiltAtSea,
    TooFewSettlers,
    WorkUnderWay,
)
from engine.optional.building.settlements import WorkTerms, terms_of_work
from engine.optional.ready_money import left_for_work, ready_money
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnProvinceId
from engine.orders.sheet.order import Checks, Declaration, Family, WarningChecks
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import LARGEST, NO_BUILDINGS, THOUSAND, Buildings, Structure
from engine.world.terms import ProvinceId, Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def built_in(context: SheetContext, province: ProvinceId) -> Buildings:
    return context.view.buildings.get(province, NO_BUILDINGS)


def terms_of(context: SheetContext, order: "Build") -> WorkTerms:
    view, scenario, tuning = context.view, context.scenario, context.tuning
    return terms_of_work(
        scenario, tuning, view.buildings, view.kingdom, order.province, order.structure
    )


def cost_of_works(context: SheetContext) -> Talents:
    """Of all that the sheet orders."""
    return sum(terms_of(context, each).talents for each in context.given(Build))


def left_after_works(context: SheetContext) -> Talents:
    """The treasury once gifts, ransoms and builders are paid, which is before any revenue."""
    return left_for_work(context) - cost_of_works(context)


def has_room(context: SheetContext, order: "Build") -> Reason | None:
    province, built = order.province, built_in(context, order.province)
    if context.scenario.lands[province].sea:
        return NothingBuiltAtSea(province)
    for project in context.view.projects:
        if (project.province, project.structure) == (province, order.structure):
            return WorkUnderWay(province, project.turns_left)
    if order.structure is Structure.CITY:
        return CityAtItsLargest(province) if built.size >= LARGEST else None
    stands = built.fort if order.structure is Structure.FORT else built.road
    return AlreadyBuilt(province, order.structure) if stands else None


def has_the_means(context: SheetContext, order: "Build") -> Reason | None:
    """Beyond what the sheet's other work takes."""
    terms, view = terms_of(context, order), context.view
    others = [terms_of(context, each) for each in context.given(Build) if each != order]
    free = (view.builders.people if view.builders else 0) - sum(each.people for each in others)
    if terms.people > free:
        return TooFewSettlers(terms.people * THOUSAND, free * THOUSAND)
    left = ready_money(context) - sum(each.talents for each in others)
    return CannotPayBuilders(terms.talents, max(0, left)) if terms.talents > left else None


def is_paid_after_gifts(context: SheetContext) -> str | None:
    if left_after_works(context) >= 0:
        return None
    return "Gifts and ransoms are paid first, and will leave too little for all this building."


def comes_too_late(context: SheetContext, order: "Build") -> str | None:
    today, last = context.view.today, context.tuning.calendar.ice_age[1]
    if today.peace or today.turn + terms_of(context, order).turns - 1 <= last:
        return None
    return "The game will be over before this work is finished."


def in_brief(context: SheetContext, order: "Build") -> str:
    """ "A town in 2 turns, with 8,000 settlers"."""
    terms, what = terms_of(context, order), order.structure.label
    if order.structure is Structure.CITY:
        what = SettlementSize.of_size(built_in(context, order.province).size + 1).label
    settlers = f", with {terms.people * THOUSAND:,} settlers" if terms.people else ""
    quick = context.view.today.peace or terms.turns == 1
    return f"A {what} {'this turn' if quick else f'in {terms.turns} turns'}{settlers}"


def what_it_takes(context: SheetContext, order: "Build") -> str | None:
    price = context.scenario.words.say(f"{terms_of(context, order).talents:,} talents")
    return f"{in_brief(context, order)}, for {price}."


class Build(Declaration, frozen=True, kw_only=True):
    family = Family.BUILDING
    rule = OptionalRule.BUILDING
    structure: ClassVar[Structure]
    province: OwnProvinceId
    checks: ClassVar[Checks] = (has_room, has_the_means)
    warnings: ClassVar[WarningChecks] = (is_paid_after_gifts, comes_too_late)
    notes: ClassVar[WarningChecks] = (what_it_takes,)

    def outlay(self, context: SheetContext) -> Talents:
        return terms_of(context, self).talents


class BuildCity(Build, frozen=True, kw_only=True):
    """Found a town in one of your provinces, or make its settlement one step larger.

    It takes talents and settlers as the turn begins, and then some turns of work. Each step raises
    the province's tax, levies, recruits and defence. Unfinished work is lost with the province.
    """

    title = "Build city"
    code = words = "Build City in {province}"
    structure = Structure.CITY

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.building
        return (
            f"A town usually costs {numbers.cost[0]:,} talents and "
            f"{numbers.people[0] * THOUSAND:,} settlers, and adds {numbers.tax[0]:.0%} to the tax."
        )


class BuildFort(Build, frozen=True, kw_only=True):
    """Build a fort in one of your provinces, to strengthen its defenders against invasion.

    It is paid for as the turn begins, and takes some turns of work. It is no help against raiders,
    and serves whoever takes the province without sacking it.
    """

    title = "Build fort"
    code = words = "Build Fort in {province}"
    structure = Structure.FORT

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.building
        return (
            f"It usually costs {numbers.fort_cost:,} talents, and adds "
            f"{numbers.fort_defence:.0%} to their blows."
        )


class BuildRoad(Build, frozen=True, kw_only=True):
    """Build a road through one of your provinces, which joins the roads of its neighbours.

    Armies march further along roads, and defensive armies answer from further off. A road also
    earns a little trade for each other that it joins.
    """

    title = "Build road"
    code = words = "Build Road in {province}"
    structure = Structure.ROAD

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.building
        return (
            f"In easy country it costs {numbers.road_cost:,} talents. From road to road, "
            f"{numbers.road_pace} steps count as one province of a march."
        )
