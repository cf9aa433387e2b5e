"""One of a court learns an ability or a spell from another."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import astuple, replace

from engine.events.reasons import Reason
from engine.events.reasons.court import HeldCaptive
from engine.optional.hero_checks import is_no_officer, is_no_wanderer, partner_in
from engine.optional.hero_reasons import NeedsTwoCharacters, TooLittleOfAbility
from engine.optional.teaching.events import AbilityLearnt, SpellLearnt
from engine.optional.teaching.reasons import (
    CannotTeachSpell,
    HasLearntEnough,
    LessonDidNotTake,
    NotFreeForLesson,
    SpellAlreadyKnown,
    SpellCannotBeTaught,
    TeacherIsNoBetter,
    TeacherIsWithArmy,
    TeacherKnowsLess,
)
from engine.orders.missions.mission import Mission
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnCharacterId
from engine.orders.sheet.kinds import choice
from engine.orders.sheet.order import Checks, CheckStage, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.view.court import Courtier
from engine.world.state.character import Character
from engine.world.terms import (
    DRAINING_SPELLS,
    Abilities,
    Ability,
    CharacterId,
    Rating,
    Spell,
    Talents,
)
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule

_ALSO_CALLED = {
    Ability.COMBAT: ("Personal Combat", "Fighting"),
    Ability.COMMAND: ("Military Command", "Leadership"),
}
ABILITY = choice({a: (a.label.title(), *_ALSO_CALLED.get(a, ()), a.label.title()) for a in Ability})
AnyAbility = Annotated[Ability, ABILITY]
# One spell has the name of an ability.
_SPELLS: dict[Spell, Sequence[str]] = {spell: (spell.label,) for spell in Spell}
_SPELLS[Spell.DIPLOMACY] = ("Diplomacy Spell", "Spell Diplomacy", "Diplomacy Spell")
AnySpell = Annotated[Spell, choice(_SPELLS)]


def accomplishment(who: Courtier) -> int:
    """The sum of a character's own abilities."""
    return sum(astuple(who.presumed))


def lesson_taught_by(context: SheetContext, teacher: CharacterId) -> "LessonCommand | None":
    return next((each for each in context.given(LessonCommand) if each.teacher == teacher), None)


def can_still_learn(context: SheetContext, character: CharacterId) -> Reason | None:
    lessons = context.characters[character].lessons
    if lessons >= context.tuning.teaching.most_lessons:
        return HasLearntEnough(context.named(character), lessons)
    return None


def is_not_teaching(context: SheetContext, character: CharacterId) -> Reason | None:
    busy = lesson_taught_by(context, character)
    return NotFreeForLesson(context.named(character)) if busy else None


def may_teach(context: SheetContext, character: CharacterId, teacher: CharacterId) -> Reason | None:
    if teacher == character:
        return NeedsTwoCharacters(context.named(teacher))
    if reason := is_no_officer(context, teacher):
        return reason
    theirs, ours = (accomplishment(context.characters[each]) for each in (teacher, character))
    if theirs <= ours:
        return TeacherKnowsLess(context.named(teacher), theirs, context.named(character), ours)
    return None


def teacher_is_free(
    context: SheetContext, character: CharacterId, teacher: CharacterId
) -> Reason | None:
    who = context.characters[teacher]
    if who.captor:
        return HeldCaptive(context.named(teacher))
    if who.army:
        return TeacherIsWithArmy(context.named(teacher), who.army)
    if who.work or teacher in context.in_battle or context.command_to(teacher):
        return NotFreeForLesson(context.named(teacher))
    lesson = lesson_taught_by(context, teacher)
    taken = lesson is not None and lesson.character != character
    return NotFreeForLesson(context.named(teacher)) if taken else None


class LessonCommand(Mission, frozen=True, kw_only=True):
    """It takes the turn of both pupil and teacher."""

    family = Family.HEROISM
    rule = OptionalRule.TEACHING
    stage = CheckStage.LESSON
    abilities: ClassVar[tuple[Ability, ...]] = ()
    teacher: OwnCharacterId
    checks: ClassVar[Checks] = (
        *(is_no_officer, is_no_wanderer, can_still_learn),
        *(may_teach, is_not_teaching, teacher_is_free),
    )

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.teaching.fee

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        most = tuning.teaching.most_lessons
        return f"{super().figures(tuning)} Nobody learns more than {most} in a life.".strip()

    def presumed_score(self, context: SheetContext, lent: int = 0) -> float:
        """No ability bears on it but the one that `chance` reads."""
        return 0

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return self.chance(context.tuning, context.characters[self.character].presumed)

    def chance(self, tuning: Tuning, pupil: Abilities) -> float:
        raise NotImplementedError

    @property
    def partner(self) -> CharacterId:
        return self.teacher

    def teach(self, play: Play, pupil: Character, teacher: Character) -> None:
        raise NotImplementedError


def teacher_is_better(
    context: SheetContext, character: CharacterId, ability: Ability, teacher: CharacterId
) -> Reason | None:
    ours, theirs = (context.characters[each].presumed.of(ability) for each in (character, teacher))
    if ours < min(theirs, Rating.SUPERIOR):
        return None
    return TeacherIsNoBetter(context.named(teacher), context.named(character), ability)


class LearnAbility(LessonCommand, frozen=True, kw_only=True):
    """Raise one ability by a step, under a teacher of your own court who is better at it.

    The teacher must have more points of ability in all than the pupil, must be with no army, and
    must be given no command. Artefacts do not count, and officers neither teach nor learn. The
    higher the pupil stands, the less likely the lesson is to take.
    """

    title = "Learn an ability"
    code = "L {ability} F {teacher}"
    words = "Learn {ability} from {teacher}"
    ability: AnyAbility
    checks = (teacher_is_better,)

    def chance(self, tuning: Tuning, pupil: Abilities) -> float:
        return tuning.teaching.chances[min(pupil.of(self.ability), Rating.SUPERIOR)]

    def teach(self, play: Play, pupil: Character, teacher: Character) -> None:
        rating = Rating.nearest(pupil.abilities.of(self.ability) + 1)
        pupil.abilities = replace(pupil.abilities, **{self.ability.value: rating})
        learnt = AbilityLearnt(
            who=pupil.person, teacher=teacher.person, ability=self.ability, rating=rating
        )
        play.tell(pupil.kingdom, learnt)


def has_magic_of_their_own(context: SheetContext, character: CharacterId) -> Reason | None:
    if context.characters[character].presumed.magic:
        return None
    return TooLittleOfAbility(context.named(character), Ability.MAGIC, Rating.POOR)


def is_a_new_spell(context: SheetContext, character: CharacterId, spell: Spell) -> Reason | None:
    if spell in DRAINING_SPELLS:
        return SpellCannotBeTaught(spell)
    known = spell in context.characters[character].spells
    return SpellAlreadyKnown(context.named(character), spell) if known else None


def teachable_spells(who: Courtier) -> list[Spell]:
    """One that an artefact lends is not its bearer's to teach."""
    barred = (*DRAINING_SPELLS, *(artefact.spell for artefact in who.artefacts))
    return [spell for spell in who.spells if spell not in barred]


def teacher_knows_it(context: SheetContext, spell: Spell, teacher: CharacterId) -> Reason | None:
    if spell in teachable_spells(context.characters[teacher]):
        return None
    return CannotTeachSpell(context.named(teacher), spell)


class LearnSpell(LessonCommand, frozen=True, kw_only=True):
    """Learn a spell from a teacher of your own court who knows it.

    The pupil needs some magic, and learns more surely with more. The teacher must have more points
    of ability in all, must be with no army, and must be given no command. A spell that drains its
    caster, or that an artefact lends, cannot be taught.
    """

    title = "Learn a spell"
    code = "S {spell} U {teacher}"
    words = "Study {spell} under {teacher}"
    spell: AnySpell
    checks = (has_magic_of_their_own, is_a_new_spell, teacher_knows_it)

    def chance(self, tuning: Tuning, pupil: Abilities) -> float:
        return tuning.teaching.spell_chances[min(pupil.magic, Rating.SUPERIOR)]

    def teach(self, play: Play, pupil: Character, teacher: Character) -> None:
        pupil.spells.append(self.spell)
        learnt = SpellLearnt(who=pupil.person, teacher=teacher.person, spell=self.spell)
        play.tell(pupil.kingdom, learnt)


def give_lessons(play: Play, turn_orders: TurnOrders) -> None:
    lessons = play.world.lessons
    for given in turn_orders.of(LessonCommand):
        pupil, teacher = given.actor, partner_in(play, given, given.order.teacher)
        if teacher is None:
            continue
        if play.dice("lesson", pupil.id).chance(given.order.chance(play.tuning, pupil.abilities)):
            given.order.teach(play, pupil, teacher)
            lessons[pupil.id] = lessons.get(pupil.id, 0) + 1
            given.done()
        else:
            given.fail(LessonDidNotTake(pupil.named, teacher.named))
