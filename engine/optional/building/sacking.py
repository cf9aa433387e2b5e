"""A conqueror trades a province's settlement and fort for loot."""

from msgspec.structs import replace

from engine.events.reasons import Reason
from engine.optional.building.events import ProvinceSacked, SackSuffered
from engine.optional.building.reasons import (
    BuildingWhereSacked,
    NoChanceToSack,
    NothingToSack,
    NotTakenToSack,
    OwnPeopleNotSacked,
)
from engine.optional.building.settlements import loot_of, total_size
from engine.optional.building.works import Build, built_in
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.forms.invasion import invaded
from engine.realm.play import Play
from engine.world.state.buildings import THOUSAND, Buildings, Structure
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def within_grasp(context: SheetContext) -> list[ProvinceId]:
    """The provinces that were taken on the last turn, or may fall on this."""
    view = context.view
    taken = (p for p, held in view.provinces.items() if 0 < held.held_since == view.today.turn - 1)
    return sorted({*taken, *invaded(context)})


def can_be_sacked(context: SheetContext, province: ProvinceId) -> Reason | None:
    built = built_in(context, province)
    if not (built.size or built.fort):
        return NothingToSack(province)
    if context.scenario.lands[province].home == context.view.kingdom:
        return OwnPeopleNotSacked(province)
    if province not in within_grasp(context):
        return NoChanceToSack(province)
    works = (each for each in context.given(Build) if each.province == province)
    if any(each.structure is not Structure.ROAD for each in works):
        return BuildingWhereSacked(province)
    return None


def what_it_yields(context: SheetContext, province: ProvinceId) -> str | None:
    loot = loot_of(context.tuning, built_in(context, province))
    return context.scenario.words.say(f"It will yield {loot:,} talents, and leave a ruin.")


class Sack(Declaration, frozen=True, kw_only=True):
    """Loot the settlement and fort of a province that you take, and leave them in ruins.

    Give it beside your invasion or set piece there, or on the turn after the province falls. It is
    carried out if you hold the province when the turn's fighting ends. A ruin pays no more than
    bare land, but is cheaper to build on.
    """

    title = "Sack"
    family = Family.BUILDING
    rule = OptionalRule.BUILDING
    code = words = "Sack {province}"
    stage = CheckStage.AFTERTHOUGHT
    province: AnyProvinceId
    checks = (can_be_sacked,)
    notes = (what_it_yields,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return f"The loot is {tuning.building.loot:.0%} of what they usually cost to build."


def sack(play: Play, turn_orders: TurnOrders) -> None:
    world, numbers = play.world, play.tuning.building
    for given in turn_orders.of(Sack):
        code, province = given.kingdom, world.provinces[given.order.province]
        if province.owner != code:
            given.fail(NotTakenToSack(province.id))
            continue
        built = world.buildings[province.id]
        world.buildings[province.id] = Buildings(
            road=built.road,
            ruin=max(built.ruin, built.size),
            ruined_fort=built.fort or built.ruined_fort,
        )
        province.loyalty = max(0, province.loyalty - numbers.sacked_loyalty)
        loot = loot_of(play.tuning, built)
        play.book(code, Account.LOOT, loot, province=province.id)
        play.tell(code, ProvinceSacked(province=province.id, loot=loot))
        home = play.scenario.lands[province.id].home
        for victim in sorted({home, play.flags.first_owners.get(province.id, home)} - {code}):
            fled = _take_in(play, home, built.size) if victim == home else 0
            suffered = SackSuffered(province=province.id, sacker=code, refugees=fled * THOUSAND)
            play.tell(victim, suffered)
        given.done()


def _take_in(play: Play, home: KingdomCode, size: int) -> int:
    """Refugees make for their own nation's other towns. Say how many thousands find room."""
    builders, numbers = play.world.builders.get(home), play.tuning.building
    held = (province.id for province in play.provinces_of(home))
    if builders is None or not total_size(play.world.buildings, held):
        return 0
    room = max(0, numbers.most_people - builders.people)
    fled = min(room, round(numbers.refugees * sum(numbers.people[:size])))
    play.world.builders[home] = replace(builders, people=builders.people + fled)
    return fled
