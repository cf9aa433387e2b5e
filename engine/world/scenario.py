"""A scenario: everything about a world that no turn changes. Every kingdom may know all of it.

The exceptions are a province's terrain shares and the trade routes, which pages show only to a
kingdom that has learnt them.
"""

from collections import Counter
from functools import cached_property

from msgspec import Struct

from engine.world.arms import Arms
from engine.world.settlement_size import SettlementSize
from engine.world.tellings import PhraseLists, Telling
from engine.world.terms import (
    Abilities,
    Ability,
    ArmyId,
    ArmyKind,
    ArmyStatus,
    Calling,
    Climate,
    Gender,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    Term,
    Terrain,
    TroopClass,
    TroopTypeId,
)
from engine.world.traits import Trait, TraitEffects, combined
from engine.world.tuning import Tuning
from engine.world.words import USUAL_WORDS, WorldWords


class ScenarioData(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of every scenario struct: frozen, and an unknown field is an error."""


class TroopType(ScenarioData, frozen=True, kw_only=True, cache_hash=True):
    id: TroopTypeId
    name: str  # a plural or collective: "Bossonian Archers"
    troop_class: TroopClass
    missile: Rating
    melee: Rating
    morale: Rating
    armour: Rating
    movement: int  # provinces a turn, 2 to 12
    price: int  # talents to raise one
    upkeep: int  # talents a war season
    mercenary: bool = False
    imperial: bool = False  # raised only while the kingdom holds its imperial goals
    beast: bool = False  # it fights as its class does, but is told as monsters or animals
    least: int = 0  # percent of the kingdom's troops
    greatest: int = 100
    description: str = ""
    traits: tuple[str, ...] = ()  # their names
    effects: TraitEffects | None = None  # what those come to, since a battle is not told of them


class Land(ScenarioData, frozen=True, kw_only=True, dict=True):
    """The geography of a province or seazone."""

    id: ProvinceId
    name: str
    home: KingdomCode  # its first owner; for a kingdom, also its national integrity
    terrains: dict[Terrain, int]  # percent, summing to 100
    climate: Climate
    wealth: Rating
    levy: Rating  # how readily it yields troops to its home kingdom
    levy_class: TroopClass | None = None  # it levies the kingdom's type nearest to this class
    sea: bool = False
    neighbours: tuple[ProvinceId, ...] = ()  # above and below, as well as beside it
    beneath: tuple[ProvinceId, ...] = ()  # of a province of the under-dark: those above it
    # What stands there on turn 1, in a game with building
    settlement: SettlementSize | None = None
    fort: bool = False
    road: bool = False
    ruin: SettlementSize | None = None

    @cached_property
    def main_terrain(self) -> Terrain:
        return max(sorted(self.terrains), key=self.terrains.__getitem__)


class Route(ScenarioData, frozen=True, kw_only=True):
    """A trade route. Its wealth flows from the first province of its path to the last."""

    name: str
    goods: str
    worth: Rating
    path: tuple[ProvinceId, ...]


class Names(ScenarioData, frozen=True, kw_only=True):
    male: tuple[str, ...]
    female: tuple[str, ...]
    surnames: tuple[str, ...] = ()


class CreatureKind(Term):
    ANIMAL = "animal"
    ELEMENTAL = "elemental"
    GOOD = "good"
    MONSTER = "monster"
    UNDEAD = "undead"

    @property
    def plural(self) -> str:
        irregular = {CreatureKind.GOOD: "good creatures", CreatureKind.UNDEAD: "the undead"}
        return irregular.get(self, f"{self}s")


class Leanings(ScenarioData, frozen=True, kw_only=True):
    """What a kingdom's later generations are like."""

    callings: dict[Calling, int]  # relative weights
    gifts: tuple[Ability, ...] = ()  # abilities that run a step higher here
    spells: tuple[Spell, ...] = ()  # the spells taught here; any, if none is listed
    women: int = 25  # percent
    creatures: tuple[CreatureKind, ...] = ()  # the kinds that it can summon; any, if none is listed


class FirstCharacter(ScenarioData, frozen=True, kw_only=True):
    name: str
    surname: str = ""
    calling: Calling
    gender: Gender
    age: int
    abilities: Abilities
    spells: tuple[Spell, ...] = ()
    born: ProvinceId | None = None  # the capital, if not given
    monarch: bool = False
    rules: ProvinceId | None = None
    army: ArmyId | None = None
    description: str = ""


class FirstOfficer(ScenarioData, frozen=True, kw_only=True):
    """An officer on turn 1. The abilities are drawn from each game's seed."""

    name: str
    surname: str = ""
    gender: Gender
    age: int


class FirstArmy(ScenarioData, frozen=True, kw_only=True):
    id: ArmyId
    province: ProvinceId
    troops: dict[TroopTypeId, int]
    status: ArmyStatus = ArmyStatus.ACTIVE


class Measure(Term):
    """What a victory rating is made of, and the unit of each one's par."""

    LAND = "land"  # land provinces held
    WEALTH = "wealth"  # ten-turn mean treasury less windfalls, percent of the norm on turn 1
    HOME = "home"  # percent of home provinces held
    IMPERIAL = "imperial"  # percent of turns spent as an empire
    BATTLES = "battles"  # battles won in a game of 50 turns
    COURT = "court"  # the court's ability points, percent of those on turn 1
    CITIES = "cities"  # the sizes of its settlements added up; only in a game with building


class Aim(ScenarioData, frozen=True, kw_only=True):
    weight: int  # percent of the rating
    par: int


class Temperament(ScenarioData, frozen=True, kw_only=True):
    """How the computer rules a kingdom."""

    aggression: Rating = Rating.ADEQUATE
    raiding: Rating = Rating.ADEQUATE
    intrigue: Rating = Rating.ADEQUATE
    diplomacy: Rating = Rating.ADEQUATE
    thrift: Rating = Rating.ADEQUATE
    rivals: tuple[KingdomCode, ...] = ()


class Difficulty(Term):
    EASY = "easy"
    MODERATE = "moderate"
    HARD = "hard"
    VERY_HARD = "very-hard"


class Realm(ScenarioData, frozen=True, kw_only=True):
    """A kingdom as a game begins."""

    code: KingdomCode
    name: str  # as it stands in a sentence: "Shem", "the Border Kingdom"
    adjective: str  # "Shemitish"
    playable: bool
    capital: ProvinceId
    treasury: Rating
    troop_types: tuple[TroopTypeId, ...]  # an order's "type 1" is the first
    chancellor: FirstOfficer
    adjutant: FirstOfficer
    court: tuple[FirstCharacter, ...]
    armies: tuple[FirstArmy, ...]
    names: Names
    leanings: Leanings
    king_title: str = "King"
    queen_title: str = "Queen"
    allies: tuple[KingdomCode, ...] = ()
    aloofness: Rating = Rating.ADEQUATE  # how well it resists foreign envoys
    goals: tuple[ProvinceId, ...] = ()
    victory: dict[Measure, Aim] = {}
    temperament: Temperament = Temperament()
    difficulty: Difficulty = Difficulty.MODERATE
    ways: tuple[str, ...] = ()  # ways of playing, for the gallery: "conquest", "trade"
    summary: str = ""  # one line
    history: str = ""
    hints: tuple[str, ...] = ()
    arms: Arms | None = None
    traits: tuple[str, ...] = ()  # of its people, by name; its region's are among them

    @property
    def first_people(self) -> tuple[FirstCharacter | FirstOfficer, ...]:
        return (self.chancellor, self.adjutant, *self.court)


class Area(ScenarioData, frozen=True, kw_only=True):
    """Land or sea with local defenders and no court."""

    code: KingdomCode
    name: str
    adjective: str
    armies: tuple[FirstArmy, ...] = ()
    summary: str = ""
    traits: tuple[str, ...] = ()


class Artefact(ScenarioData, frozen=True, kw_only=True):
    """It raises one ability of its bearer, lends a spell, or both."""

    name: str  # as it stands in a sentence: "the Heart of Ahriman"
    description: str
    ability: Ability | None = None
    bonus: int = 1
    spell: Spell | None = None

    @property
    def effect(self) -> str:
        """In words: "adds 1 to combat"."""
        raises = self.ability and f"adds {self.bonus} to {self.ability.label}"
        return " and ".join(filter(None, (raises, self.spell and f"lends {self.spell.label}")))


class Recipe(Artefact, frozen=True, kw_only=True):
    """An artefact that can be forged, any number of times, and what that takes."""

    magic: Rating  # of its maker, who must also have as much of the ability that it raises
    turns: int
    price: int  # talents, paid as the work begins

    @property
    def artefact(self) -> Artefact:
        return Artefact(**{name: getattr(self, name) for name in Artefact.__struct_fields__})


class Creature(ScenarioData, frozen=True, kw_only=True):
    """What can be summoned. Its troop type has the price of each troop that comes."""

    name: str
    troop_type: TroopTypeId
    kind: CreatureKind
    magic: Rating  # the least that its summoner must have
    troops: int  # that come to one call
    ground: tuple[Terrain, ...] = ()  # where it can be had; anywhere on land, if none is listed


class Reward(ScenarioData, frozen=True, kw_only=True):
    wealth: Rating = Rating.NONE
    ability: Ability | None = None
    spell: Spell | None = None
    artefact: Artefact | None = None


class Quest(ScenarioData, frozen=True, kw_only=True):
    """A place, creature or quest. In its prose {hero}, {he}, {him} and {his} are the adventurer."""

    name: str
    provinces: tuple[ProvinceId, ...]
    foe: str  # "a grey man-ape"
    danger: Rating
    tests: Ability  # what it asks for besides heroism and personal combat
    reward: Reward
    opening: str
    triumph: str
    escape: str
    death: str


class Wanderer(ScenarioData, frozen=True, kw_only=True):
    """The hero who belongs to no court and serves many."""

    name: str
    gender: Gender
    age: int
    born: ProvinceId
    abilities: Abilities
    description: str = ""


class Scenario(ScenarioData, frozen=True, kw_only=True, dict=True):
    name: str
    description: str
    recommended: KingdomCode  # the kingdom offered to a newcomer
    first_year: int
    lands: dict[ProvinceId, Land]
    realms: dict[KingdomCode, Realm]
    areas: dict[KingdomCode, Area]
    troop_types: dict[TroopTypeId, TroopType]  # each class's standard type has the class's name
    routes: tuple[Route, ...] = ()
    adventures: tuple[Quest, ...] = ()
    wanderer: Wanderer | None = None
    tuning: Tuning = Tuning()  # with which a game starts; the rules are handed the game's own
    words: WorldWords = USUAL_WORDS
    tellings: dict[str, tuple[Telling, ...]] = {}  # by the kind of event, or the passage
    phrases: dict[str, dict[str, PhraseLists]] = {}  # for "battle" and "speech", by topic
    traits: dict[str, Trait] = {}  # by name
    creatures: dict[str, Creature] = {}  # by name; orders number them from 1
    recipes: dict[str, Recipe] = {}  # by name

    @cached_property
    def peoples(self) -> dict[KingdomCode, TraitEffects]:
        """What its people's traits come to, for each kingdom and area that has any."""
        powers: tuple[Realm | Area, ...] = (*self.realms.values(), *self.areas.values())
        summed = {each.code: combined(self.traits_of(each)) for each in powers}
        return {code: effects for code, effects in summed.items() if effects}

    @cached_property
    def artefacts(self) -> tuple[Artefact, ...]:
        """Those that can be forged, then those that adventures yield. Orders number them from 1."""
        found = (quest.reward.artefact for quest in self.adventures if quest.reward.artefact)
        return (*(recipe.artefact for recipe in self.recipes.values()), *found)

    @cached_property
    def summoned_types(self) -> frozenset[TroopTypeId]:
        return frozenset(creature.troop_type for creature in self.creatures.values())

    @cached_property
    def numbered_types(self) -> dict[KingdomCode, tuple[TroopTypeId, ...]]:
        """As each kingdom's orders number them, from 1: those that it can raise, then creatures."""
        creatures = [creature.troop_type for creature in self.creatures.values()]
        return {code: (*realm.troop_types, *creatures) for code, realm in self.realms.items()}

    def traits_of(self, bearer: TroopType | Realm | Area) -> list[Trait]:
        return [self.traits[name] for name in bearer.traits]

    @cached_property
    def homelands(self) -> dict[KingdomCode, tuple[ProvinceId, ...]]:
        """The land provinces with which each kingdom and area begins."""
        homes: dict[KingdomCode, list[ProvinceId]] = {c: [] for c in (*self.realms, *self.areas)}
        for land in self.lands.values():
            if not land.sea:
                homes[land.home].append(land.id)
        return {code: tuple(sorted(provinces)) for code, provinces in homes.items()}

    @cached_property
    def first_field_armies(self) -> dict[KingdomCode, Counter[TroopTypeId]]:
        """The troops of each power's imperial armies as the game begins."""
        found: dict[KingdomCode, Counter[TroopTypeId]] = {}
        for code in (*self.realms, *self.areas):
            troops = found[code] = Counter()
            for army in self.power(code).armies:
                if ArmyKind.of(army.id) is ArmyKind.IMPERIAL_ARMY:
                    troops.update(army.troops)
        return found

    @cached_property
    def surveyed(self) -> dict[tuple[ProvinceId, int | None], dict[ProvinceId, int]]:
        """What `paths.surroundings` has worked out so far."""
        return {}

    @cached_property
    def coasts(self) -> frozenset[ProvinceId]:
        seas = (land for land in self.lands.values() if land.sea)
        return frozenset(p for sea in seas for p in sea.neighbours if not self.lands[p].sea)

    @cached_property
    def routes_through(self) -> dict[ProvinceId, tuple[int, ...]]:
        """The numbers of the trade routes that pass through each province."""
        numbers: dict[ProvinceId, list[int]] = {province: [] for province in self.lands}
        for number, route in enumerate(self.routes):
            for province in set(route.path):
                numbers[province].append(number)
        return {province: tuple(each) for province, each in numbers.items()}

    @cached_property
    def first_bearers(self) -> dict[str, KingdomCode]:
        """The full name of each character of turn 1, with the court."""
        return {
            f"{each.name} {each.surname}".strip(): code
            for code, realm in self.realms.items()
            for each in realm.first_people
        }

    @cached_property
    def houses(self) -> dict[str, list[KingdomCode]]:
        """Each surname, with the kingdoms whose later generations may bear it."""
        houses: dict[str, list[KingdomCode]] = {}
        for code, realm in sorted(self.realms.items()):
            inherited = (each.surname for each in realm.first_people if each.surname)
            for surname in dict.fromkeys((*(realm.names.surnames or ("",)), *inherited)):
                houses.setdefault(surname, []).append(code)
        return houses

    def power(self, code: KingdomCode) -> Realm | Area:
        """The kingdom or the non-unified area with this code."""
        return self.realms.get(code) or self.areas[code]

    def standard_type(self, troop_class: TroopClass) -> TroopType:
        return self.troop_types[TroopTypeId(troop_class.value)]

    def is_coast(self, province: ProvinceId) -> bool:
        return province in self.coasts

    def place(self, province: ProvinceId) -> str:
        """A province as messages name it: "Khemi (142)"."""
        return f"{self.lands[province].name} ({province})"
