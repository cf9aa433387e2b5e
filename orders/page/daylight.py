"""How many of those who attack a province would do better by night."""

from engine.optional.night.attacks import is_dark_already
from engine.orders.sheet.context import SheetContext
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.world.state.army import Troop
from engine.world.terms import ProvinceId


def fear_of_the_day(context: SheetContext, province: ProvinceId) -> str:
    """Nothing, unless half of them fear the light and would have to fight in it."""
    kinds = [context.scenario.troop_types[troop.type] for troop in _attackers(context, province)]
    shy = sum(bool(kind.effects and kind.effects.fear_of_light) for kind in kinds)
    if not shy or 2 * shy < len(kinds) or is_dark_already(context, province):
        return ""
    share = "Your" if shy == len(kinds) else f"{shy} of your {len(kinds)}"
    return f"{share} troops fear the light"


def _attackers(context: SheetContext, province: ProvinceId) -> list[Troop]:
    forms = (*context.given(InvasionOrders), *context.given(RaidOrders))
    armies = dict.fromkeys(
        army for form in forms if form.province == province for army in form.force
    )
    battle = context.view.wars.battles.get(province)
    drawn_up = battle.troops if battle and battle.attacking else ()
    return [*drawn_up, *(troop for army in armies for troop in context.armies[army].troops)]
