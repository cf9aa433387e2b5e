"""Why a lesson is not given, or does not take."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import Ability, ArmyId, Spell


class HasLearntEnough(Reason, frozen=True):
    words = "{who} has learnt {lessons} {lessons:lesson|lessons}, and can learn no more."
    who: NamedCharacter
    lessons: int


class NotFreeForLesson(Reason, frozen=True):
    words = "{who} has other work this turn. A teacher needs an empty line, and takes one pupil."
    who: NamedCharacter


class TeacherIsWithArmy(Reason, frozen=True):
    words = "{who} is with {army}, and cannot teach. Choose a teacher who is with no army."
    who: NamedCharacter
    army: ArmyId


class TeacherKnowsLess(Reason, frozen=True):
    words = (
        "{teacher} has {theirs} {theirs:point|points} of ability in all, and {pupil} has {ours}. "
        "Choose a teacher who has more."
    )
    teacher: NamedCharacter
    theirs: int
    pupil: NamedCharacter
    ours: int


class TeacherIsNoBetter(Reason, frozen=True):
    words = "{teacher} has no more {ability} to teach {pupil}. Choose a better teacher."
    teacher: NamedCharacter
    pupil: NamedCharacter
    ability: Ability


class CannotTeachSpell(Reason, frozen=True):
    words = "{teacher} has not learnt {spell}, and so cannot teach it."
    teacher: NamedCharacter
    spell: Spell


class SpellAlreadyKnown(Reason, frozen=True):
    words = "{who} can already cast {spell}. Choose another spell."
    who: NamedCharacter
    spell: Spell


class SpellCannotBeTaught(Reason, frozen=True):
    words = "{spell} drains its caster, and cannot be taught. Choose another spell."
    spell: Spell


class LessonDidNotTake(Reason, frozen=True):
    words = "{pupil} learnt nothing from {teacher} this time."
    pupil: NamedCharacter
    teacher: NamedCharacter
