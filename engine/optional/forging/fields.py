"""Fields that name an artefact, by its number in the world's list."""

from dataclasses import replace
from typing import Annotated

from engine.events.reasons import Reason
from engine.optional.forging.reasons import CannotBeForged, NobodyBearsIt, NoSuchArtefact
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.world.scenario import Artefact, Scenario


def artefact_of(scenario: Scenario, number: int) -> Artefact:
    return scenario.artefacts[number - 1]


def _no_such_artefact(context: SheetContext, number: int) -> Reason | None:
    return None if 1 <= number <= len(context.scenario.artefacts) else NoSuchArtefact(number)


def _has_no_recipe(context: SheetContext, number: int) -> Reason | None:
    if 1 <= number <= len(context.scenario.recipes):
        return None
    unknown = _no_such_artefact(context, number)
    return unknown or CannotBeForged(artefact_of(context.scenario, number).name)


def _is_not_ours(context: SheetContext, number: int) -> Reason | None:
    if unknown := _no_such_artefact(context, number):
        return unknown
    artefact = artefact_of(context.scenario, number)
    borne = any(artefact in who.artefacts for who in context.characters.values())
    return None if borne else NobodyBearsIt(artefact.name)


ARTEFACT: Kind[int] = Kind(
    Noun.ARTEFACT,
    r"\d{1,9}",
    read=int,
    options=lambda context: range(1, len(context.scenario.artefacts) + 1),
    label=lambda context, n: (
        f"artefact {n}" if _no_such_artefact(context, n) else artefact_of(context.scenario, n).name
    ),
    fault=_no_such_artefact,
)

RecipeNumber = Annotated[int, replace(ARTEFACT, fault=_has_no_recipe)]
OwnArtefactNumber = Annotated[int, replace(ARTEFACT, fault=_is_not_ours)]
