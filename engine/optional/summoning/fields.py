"""A field that names a creature, by its number in the world's list."""

from typing import Annotated

from engine.events.reasons import Reason
from engine.optional.summoning.reasons import NoSuchCreature
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.world.scenario import Creature, Scenario


def creature_of(scenario: Scenario, number: int) -> Creature:
    return list(scenario.creatures.values())[number - 1]


def _no_such_creature(context: SheetContext, number: int) -> Reason | None:
    return None if 1 <= number <= len(context.scenario.creatures) else NoSuchCreature(number)


CREATURE: Kind[int] = Kind(
    Noun.CREATURE,
    r"\d{1,9}",
    read=int,
    options=lambda context: range(1, len(context.scenario.creatures) + 1),
    label=lambda context, n: (
        f"creature {n}" if _no_such_creature(context, n) else creature_of(context.scenario, n).name
    ),
    fault=_no_such_creature,
)
CreatureNumber = Annotated[int, CREATURE]
