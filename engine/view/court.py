"""What a kingdom sees of its own court and its dungeons."""

from msgspec import Struct

from engine.realm.court.spellbook import castings_left, spells_of
from engine.view.sources import ViewSource
from engine.world.scenario import Artefact
from engine.world.state.character import Character, Person
from engine.world.state.heroes import WorkInHand
from engine.world.terms import (
    PRESUMED,
    Abilities,
    ArmyId,
    Calling,
    CharacterId,
    Gender,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    is_officer,
)


class Courtier(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: CharacterId
    name: str
    calling: Calling
    gender: Gender
    age: int
    born: ProvinceId
    province: ProvinceId  # for a captive, the prison
    abilities: Abilities | None  # the two officers do not report on themselves
    spells: tuple[Spell, ...] = ()  # those it can still cast, an artefact's included
    artefacts: tuple[Artefact, ...] = ()
    army: ArmyId | None = None
    rules: ProvinceId | None = None
    prepared: Spell | None = None
    wounds: int = 0
    captor: KingdomCode | None = None
    demand: Rating | None = None  # the captor's; none if every offer is refused
    wanderer: bool = False
    castings_left: dict[Spell, int] = {}  # of each draining spell it knows
    unpriced: bool = False  # a new captive, whose captor may change the demand before any offer
    # Of optional rules
    lessons: int = 0  # learnt so far
    work: WorkInHand | None = None

    @property
    def presumed(self) -> Abilities:
        return self.abilities or PRESUMED

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.gender)


class Prisoner(Struct, frozen=True, kw_only=True):
    person: Person
    calling: Calling
    since: int  # turn
    demand: Rating | None


class Court(Struct, frozen=True, kw_only=True):
    monarch: CharacterId
    characters: dict[CharacterId, Courtier]
    prisoners: dict[CharacterId, Prisoner] = {}
    fallen: tuple[Person, ...] = ()  # on the last turn
    uncrowned: bool = False  # the monarch is only the heir, and another may yet be declared


def see_court(source: ViewSource) -> Court:
    ruled = {province.ruler: province.id for province in source.held}
    return Court(
        monarch=source.kingdom.monarch,
        characters={
            key: _courtier(character, ruled.get(key), source)
            for key, character in source.world.courts[source.code].items()
        },
        prisoners={
            held.id: Prisoner(
                person=held.person,
                calling=held.calling,
                since=held.captivity.since,
                demand=held.captivity.demand,
            )
            for held in source.index.prisoners[source.code]
            if held.captivity
        },
        fallen=tuple(character.person for character in source.kingdom.roll.fallen),
        uncrowned=source.kingdom.roll.vacant_since is not None,
    )


def _courtier(character: Character, rules: ProvinceId | None, source: ViewSource) -> Courtier:
    captivity, tuning = character.captivity, source.tuning
    return Courtier(
        id=character.id,
        name=character.name,
        calling=character.calling,
        gender=character.gender,
        age=int(character.age),
        born=character.born,
        province=character.province,
        abilities=None if is_officer(character.id) else character.abilities,
        spells=spells_of(character, tuning),
        artefacts=tuple(character.artefacts),
        army=character.army,
        rules=rules,
        prepared=character.prepared,
        wounds=character.wounds,
        captor=captivity.captor if captivity else None,
        demand=captivity.demand if captivity else None,
        wanderer=character.wanderer,
        castings_left=castings_left(character, tuning),
        unpriced=captivity is not None
        and captivity.is_new(source.world.turn)
        and captivity.captor in source.world.kingdoms,
        lessons=source.world.lessons.get(character.id, 0),
        work=source.world.forges.get(character.id),
    )
