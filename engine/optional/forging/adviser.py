"""Errands to make artefacts, and to put them in the best hands."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.optional.forging.artefacts import Forge, GiveArtefact, can_make_it, can_receive_it
from engine.rulers.court.aptitude import turns_of_use, use_of_ability, use_of_spell
from engine.rulers.court.assignments import further_errands
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft, adviser_of
from engine.view.court import Courtier
from engine.world.scenario import Artefact
from engine.world.terms import is_officer
from engine.world.tuning.rules import OptionalRule

HEIRLOOM = 2  # what an artefact's use counts for, since it is sure and outlives its bearer
WORKING_TURN = 15  # talents: what a smith would bring in on each later turn of the work


@adviser_of(OptionalRule.FORGING)
def keep_at_work(draft: SheetDraft) -> None:
    """Before any other adviser can take a smith away."""
    names = list(draft.context.scenario.recipes)
    for who in draft.context.characters.values():
        if who.work and not who.captor:
            order = Forge(character=who.id, artefact=names.index(who.work.artefact) + 1)
            draft.offer(order, "Any other command would spoil the work")


def errands(draft: SheetDraft) -> Iterator[Errand]:
    """One forge is kept lit at a time."""
    court = [who for who in draft.context.characters.values() if not (who.captor or who.wanderer)]
    cold = not any(who.work for who in court)
    for who in draft.free_courtiers():
        yield from _gifts(draft, who, court)
        if cold and who.presumed.magic and not (is_officer(who.id) or who.wanderer):
            yield from _works(draft, who, court)


def _use(draft: SheetDraft, who: Courtier, artefact: Artefact) -> float:
    """In talents a turn, to one who has yet to take it up."""
    raised = (
        artefact.bonus * use_of_ability(draft, who, artefact.ability) if artefact.ability else 0
    )
    return raised + (use_of_spell(who, artefact.spell) if artefact.spell else 0)


def _best_bearer(
    draft: SheetDraft, giver: Courtier, number: int, court: list[Courtier]
) -> tuple[float, Courtier] | None:
    artefact = draft.context.scenario.artefacts[number - 1]
    able = (who for who in court if not can_receive_it(draft.context, giver.id, number, who.id))
    uses = ((_use(draft, who, artefact), who) for who in able if not is_officer(who.id))
    return max(uses, key=lambda each: each[0], default=None)


def _works(draft: SheetDraft, smith: Courtier, court: list[Courtier]) -> Iterator[Errand]:
    for number, recipe in enumerate(draft.context.scenario.recipes.values(), 1):
        if can_make_it(draft.context, smith.id, number):
            continue
        use, bearer, turns = _use(draft, smith, recipe), smith, recipe.turns
        if (other := _best_bearer(draft, smith, number, court)) and other[0] > use:
            (use, bearer), turns = other, turns + 1
        worth = use * HEIRLOOM * turns_of_use(draft, turns) - WORKING_TURN * (turns - 1)
        reason = f"It {recipe.effect}, which would serve {bearer.name}"
        yield Errand(Forge, worth, reason, aim="forge", who=smith.id, artefact=number)


def _gifts(draft: SheetDraft, giver: Courtier, court: list[Courtier]) -> Iterator[Errand]:
    for artefact in giver.artefacts:
        number = draft.context.scenario.artefacts.index(artefact) + 1
        if best := _best_bearer(draft, giver, number, court):
            gain = best[0] - _use(draft, _without(giver, artefact), artefact)
            yield Errand(
                GiveArtefact,
                gain * HEIRLOOM * turns_of_use(draft),
                f"It would serve {best[1].name} better",
                aim=("artefact for", best[1].id),
                who=giver.id,
                artefact=number,
                recipient=best[1].id,
            )


def _without(who: Courtier, artefact: Artefact) -> Courtier:
    return replace(
        who,
        artefacts=tuple(each for each in who.artefacts if each != artefact),
        spells=tuple(spell for spell in who.spells if spell is not artefact.spell),
    )


@further_errands.amended_by(OptionalRule.FORGING)
def add_errands(others: list[Errand], draft: SheetDraft, enemies: Enemies) -> list[Errand]:
    return [*others, *errands(draft)]
