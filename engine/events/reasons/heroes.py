"""Lessons, summoning and forging."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import Ability, ArmyId, ProvinceId, Rating, Spell, Talents


class AbilitiesAreHidden(Reason, frozen=True):
    words = "{who} is an officer, whose abilities nobody knows. Choose someone else."
    who: NamedCharacter


class TooLittleOfAbility(Reason, frozen=True):
    words = "This needs {ability} of {needed} or better, and {who} has less. Choose someone else."
    who: NamedCharacter
    ability: Ability
    needed: Rating


class CannotPayOutlay(Reason, frozen=True):
    words = "This costs {cost:,} {cost:talent|talents}, which the treasury does not hold."
    cost: Talents


class NeedsTwoCharacters(Reason, frozen=True):
    words = "{who} is named twice. Name another of your court."
    who: NamedCharacter


class OnlyPassingThrough(Reason, frozen=True):
    words = "{who} is only passing through, and will not stay for this. Choose someone else."
    who: NamedCharacter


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


class NoSuchCreature(Reason, frozen=True):
    words = "There is no creature {number}. Give a name from the manual's list of creatures."
    number: int


class KindNotTaught(Reason, frozen=True):
    words = "Your people are not taught to summon {kinds}. Choose another creature."
    kinds: str


class NotItsGround(Reason, frozen=True):
    words = "{creature} cannot be had in {province}. Choose an army that stands in {ground: or }."
    creature: str
    province: ProvinceId
    ground: tuple[str, ...]


class AlreadyHoldsCreatures(Reason, frozen=True):
    words = "{who} holds {creature} already, and can summon no more while they serve."
    who: NamedCharacter
    creature: str


class NoRoomForCreatures(Reason, frozen=True):
    words = "{army} is full, and has no room for creatures. Choose another army."
    army: ArmyId


class NotToAFleet(Reason, frozen=True):
    words = "No creature can be summoned to {army}. Choose an army on land."
    army: ArmyId


class NothingCame(Reason, frozen=True):
    words = "{who} called, and nothing came."
    who: NamedCharacter


class NoSuchArtefact(Reason, frozen=True):
    words = "There is no artefact {number}. Give its name."
    number: int


class CannotBeForged(Reason, frozen=True):
    words = "Nobody can make {artefact}; it is won only on an adventure."
    artefact: str


class NobodyBearsIt(Reason, frozen=True):
    words = "Nobody at your court bears {artefact}."
    artefact: str


class DoesNotBearIt(Reason, frozen=True):
    words = "{who} does not bear {artefact}."
    who: NamedCharacter
    artefact: str


class BearsOneAlready(Reason, frozen=True):
    words = "{who} bears {artefact} already, and a second would add nothing."
    who: NamedCharacter
    artefact: str


class BearsTooMany(Reason, frozen=True):
    words = "{who} bears {most} {most:artefact|artefacts}, which is the most. Give one away first."
    who: NamedCharacter
    most: int
