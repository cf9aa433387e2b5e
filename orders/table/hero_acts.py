"""Where on the map lessons, summonings and artefacts are ordered."""

from typing import Any

from engine.optional.forging.artefacts import Forge, GiveArtefact
from engine.optional.summoning.creatures import Summon
from engine.optional.teaching.lessons import LessonCommand
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.world.terms import ProvinceId

HEROES_ORDERS = (LessonCommand, Summon, Forge, GiveArtefact)


def subjects_at(
    context: SheetContext, kind: type[Order], province: ProvinceId
) -> list[dict[str, Any]]:
    """A summoning is ordered where its army stands, and the rest where their character is."""
    if kind is Summon:
        here = (army for army in context.armies.values() if army.province == province)
        return [{"army": army.id} for army in here]
    present = (who for who in context.characters.values() if who.province == province)
    return [{"character": who.id} for who in present]
