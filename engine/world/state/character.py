"""The members of a court."""

from msgspec import Struct

from engine.world.scenario import Artefact
from engine.world.terms import (
    Abilities,
    Ability,
    ArmyId,
    Calling,
    CharacterId,
    Gender,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    kingdom_of,
)


class Person(Struct, frozen=True, array_like=True):
    """A character as an event names them, so that a report outlives those it tells of."""

    id: CharacterId
    name: str
    gender: Gender


class NamedCharacter(Struct, frozen=True, array_like=True):
    """A character as a message names one. The name is empty if the reader has never heard it."""

    id: CharacterId
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


class Captivity(Struct, kw_only=True):
    """A captive lies in the captor's capital."""

    captor: KingdomCode
    since: int  # turn
    demand: Rating | None = Rating.GOOD  # None refuses every offer

    def is_new(self, turn: int) -> bool:
        """Whether this turn's sheet is the first that the captor has written since the capture."""
        return self.since == turn - 1


class Character(Struct, kw_only=True):
    id: CharacterId
    name: str  # in full
    surname: str = ""
    calling: Calling
    gender: Gender
    age: float  # years; a war season adds a quarter
    born: ProvinceId
    province: ProvinceId  # kept in step with the army's, for one who is with an army
    abilities: Abilities
    spells: list[Spell] = []
    castings: dict[Spell, int] = {}  # draining spells: how often each has been cast
    artefacts: list[Artefact] = []
    army: ArmyId | None = None
    prepared: Spell | None = None  # a strategic spell, waiting for the army's next campaign
    wounds: int = 0
    captivity: Captivity | None = None
    ageing: float = 1.0  # years aged for each year that passes
    wanderer: bool = False
    span: float = 90.0  # the age at which natural death comes: a secret, but for Prophecy
    wounded_on: int = 0  # the turn of the latest wound
    leaves_after: int = 0  # the wanderer's last turn at this court
    drawn_as: str = ""  # the name that the dice gave, if it was changed to avoid a namesake

    @property
    def kingdom(self) -> KingdomCode:
        return kingdom_of(self.id)

    @property
    def drawn_name(self) -> str:
        """Dice go by this, so that avoiding a namesake changes nobody's luck."""
        return self.drawn_as or self.name

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.gender)

    @property
    def named(self) -> NamedCharacter:
        return NamedCharacter(self.id, self.name)

    def rating(self, ability: Ability) -> int:
        """An ability in points, with what artefacts add."""
        return self.abilities.of(ability) + sum(
            artefact.bonus for artefact in self.artefacts if artefact.ability is ability
        )

    def leave_army(self) -> None:
        """This also ends any spell that was prepared for it."""
        self.army = self.prepared = None

    def knows(self, spell: Spell) -> bool:
        return spell in self.spells or any(artefact.spell is spell for artefact in self.artefacts)


class CourtRoll(Struct, kw_only=True):
    """What a court remembers beyond its living members."""

    last_number: int  # of the newest character
    fallen: list[Character] = []  # on the last turn played; only they can be brought back
    vacant_since: int | None = None  # the turn the monarch died, until the heir is crowned
    lineage: int = 0  # the secret key to the generations to come, drawn on the first turn played
