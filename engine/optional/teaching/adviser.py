"""Errands for pupils and their teachers."""

from collections.abc import Iterator

from engine.optional.teaching.lessons import (
    LearnAbility,
    LearnSpell,
    accomplishment,
    teachable_spells,
)
from engine.rulers.court.aptitude import turns_of_use, use_of_ability, use_of_spell
from engine.rulers.court.assignments import further_errands
from engine.rulers.court.captives import POINT, point_worth
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier
from engine.world.terms import Ability, Rating, is_officer
from engine.world.tuning.rules import OptionalRule

SCHOOLING = 1.6  # what a lesson's gain counts for, since nobody can take it away


def errands(draft: SheetDraft) -> Iterator[Errand]:
    """One lesson a turn at the most, so that the court's other work goes on."""
    free = [who for who in draft.free_courtiers() if not is_officer(who.id)]
    teachers = [who for who in free if not (who.army or who.work)]
    most = draft.context.tuning.teaching.most_lessons
    for pupil in (who for who in free if who.lessons < most and not who.wanderer):
        for teacher in teachers:
            if accomplishment(teacher) > accomplishment(pupil):
                yield from _lessons(draft, pupil, teacher)


def _lessons(draft: SheetDraft, pupil: Courtier, teacher: Courtier) -> Iterator[Errand]:
    turns, renown = turns_of_use(draft) * SCHOOLING, point_worth(draft, pupil) - POINT
    for ability in Ability:
        if pupil.presumed.of(ability) < min(teacher.presumed.of(ability), Rating.SUPERIOR):
            yield Errand(
                LearnAbility,
                turns * use_of_ability(draft, pupil, ability) + renown,
                f"{teacher.name} has more {ability.label}, and time to teach it",
                aim="lesson",
                who=pupil.id,
                partner=teacher.id,
                teacher=teacher.id,
                ability=ability,
            )
    for spell in teachable_spells(teacher) if pupil.presumed.magic else ():
        yield Errand(
            LearnSpell,
            turns * use_of_spell(pupil, spell),
            f"A second who can cast {spell.label}",
            aim="lesson",
            who=pupil.id,
            partner=teacher.id,
            teacher=teacher.id,
            spell=spell,
        )


@further_errands.amended_by(OptionalRule.TEACHING)
def add_errands(others: list[Errand], draft: SheetDraft, enemies: Enemies) -> list[Errand]:
    return [*others, *errands(draft)]
