"""An attacker may wait for the dark."""

from engine.events.reasons import Reason
from engine.optional.night.reasons import NoAttackThere
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.forms import RaidOrders
from engine.orders.war.forms.invasion import invaded
from engine.realm.play import Play
from engine.world.terms import ProvinceId, Terrain
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def attacked(context: SheetContext) -> list[ProvinceId]:
    """Where the kingdom attacks on this turn."""
    raided = (form.province for form in context.given(RaidOrders) if form.force)
    return sorted({*invaded(context), *raided})


def is_attacked(context: SheetContext, province: ProvinceId) -> Reason | None:
    return None if province in attacked(context) else NoAttackThere(province)


def is_dark_already(context: SheetContext, province: ProvinceId) -> str | None:
    if set(context.scenario.lands[province].terrains) == {Terrain.UNDER_DARK}:
        return f"It is always dark in {context.place(province)}."
    return None


class AttackByNight(Declaration, frozen=True, kw_only=True):
    """Fight all of this turn's battles for a province in the dark.

    Give it beside your invasion or raid there. If the invasion comes to a set piece, give it again
    with that battle. Troops that fear the light gain by it, and all others lose, on both sides.
    """

    title = "Attack by night"
    family = Family.WAR
    rule = OptionalRule.NIGHT
    code = words = "Attack {province} by Night"
    stage = CheckStage.AFTERTHOUGHT
    province: AnyProvinceId
    checks = (is_attacked,)
    notes = (is_dark_already,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        blows = tuning.battle.blows
        return (
            f"Those others keep {blows.dark_blows:.0%} of their power in close combat, and "
            f"{blows.dark_bows:.0%} with missiles."
        )


def wait_for_night(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(AttackByNight):
        play.flags.by_night.add((given.kingdom, given.order.province))
        given.done()
