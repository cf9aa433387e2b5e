"""An order as text, with names for creatures and artefacts, whose numbers tell a player nothing."""

from engine.notation.binding import bind
from engine.notation.parsing import parse
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import SERVING_TYPE
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Order

WIDTH = 72  # columns that no mail program wraps
_INTRODUCTIONS = {
    Noun.CREATURE: "Creature",
    Noun.ARTEFACT: "Artefact",
    Noun.TROOP_TYPE: "Troops type",
}


def by_name(context: SheetContext, order: Order) -> str:
    """The plainest form that reads back the same.

    A world may give its things any names. One that holds a word of an order needs quotation marks,
    and one that two things share needs the number.
    """
    exact = str(order)
    for field, kind in order.fields().items():
        value = getattr(order, field)
        summoned = kind is SERVING_TYPE and value > len(context.realm.troop_types)
        if summoned or kind.noun in (Noun.CREATURE, Noun.ARTEFACT):
            numbered, name = f"{_INTRODUCTIONS[kind.noun]} {value}", kind.label(context, value)
            for written in (exact.replace(numbered, each) for each in (name, f'"{name}"')):
                if len(written) <= WIDTH and _reads_as(context, written, order):
                    return written
    return exact


def _reads_as(context: SheetContext, text: str, order: Order) -> bool:
    binding = bind(context, parse(text))
    return binding.orders == [order] and not any(line.notes for line in binding.lines)
