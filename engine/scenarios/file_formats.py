"""The shape of each file in a scenario folder, where it differs from what the rules are handed."""

from msgspec import Struct, field

from engine.world.arms import Arms
from engine.world.scenario import (
    Aim,
    CreatureKind,
    Difficulty,
    FirstCharacter,
    FirstOfficer,
    Leanings,
    Measure,
    Names,
    Quest,
    Recipe,
    Route,
    ScenarioData,
    Temperament,
    Wanderer,
)
from engine.world.settlement_size import SettlementSize
from engine.world.terms import ArmyStatus, Climate, ProvinceId, Rating, Term, Terrain, TroopClass
from engine.world.traits import Trait

FORMAT = 2  # a folder of format 1 is the same, but has none of the files that format 2 added
MAP_FORMAT = 1


class ScenarioFile(ScenarioData, frozen=True, kw_only=True):
    format: int
    name: str
    description: str
    recommended: str
    first_year: int
    wanderer: Wanderer | None = None


class ProvinceEntry(ScenarioData, frozen=True, kw_only=True):
    id: ProvinceId
    name: str
    home: str
    terrains: dict[Terrain, int]
    climate: Climate
    wealth: Rating
    levy: Rating
    levy_class: TroopClass | None = None
    sea: bool = False
    beneath: tuple[ProvinceId, ...] = ()
    settlement: SettlementSize | None = None
    fort: bool = False
    road: bool = False
    ruin: SettlementSize | None = None


class ProvincesFile(ScenarioData, frozen=True, kw_only=True):
    provinces: tuple[ProvinceEntry, ...]


class MapFile(Struct, frozen=True, kw_only=True):
    """Whatever else the file holds is the atlas's drawing."""

    format: int
    neighbours: dict[ProvinceId, tuple[ProvinceId, ...]]


class RoutesFile(ScenarioData, frozen=True, kw_only=True):
    routes: tuple[Route, ...] = ()


class AdventuresFile(ScenarioData, frozen=True, kw_only=True):
    adventures: tuple[Quest, ...] = ()


class TroopEntry(ScenarioData, frozen=True, kw_only=True):
    """A figure that is left out is that of the class's standard type."""

    name: str
    troop_class: TroopClass = field(name="class")
    missile: Rating | None = None
    melee: Rating | None = None
    morale: Rating | None = None
    armour: Rating | None = None
    movement: int | None = None
    price: int | None = None
    upkeep: int | None = None
    mercenary: bool = False
    imperial: bool = False
    beast: bool = False
    least: int = 0
    greatest: int = 100
    description: str = ""
    traits: tuple[str, ...] = ()


class CreatureEntry(TroopEntry, frozen=True, kw_only=True):
    kind: CreatureKind
    magic: Rating
    troops: int = 1
    ground: tuple[Terrain, ...] = ()


class LoreFile(ScenarioData, frozen=True, kw_only=True):
    creatures: tuple[CreatureEntry, ...] = ()
    artefacts: tuple[Recipe, ...] = ()


class ArmyEntry(ScenarioData, frozen=True, kw_only=True):
    id: str
    province: ProvinceId | None = None
    status: ArmyStatus = ArmyStatus.ACTIVE
    troops: dict[str, int] = {}


class Region(ScenarioData, frozen=True, kw_only=True):
    """What the minor kingdoms and areas of one part of the world have in common."""

    troops: tuple[TroopEntry, ...] = ()
    names: Names | None = None
    leanings: Leanings | None = None
    traits: tuple[str, ...] = ()


class TraitsFile(ScenarioData, frozen=True, kw_only=True):
    traits: tuple[Trait, ...] = ()


class RegionsFile(ScenarioData, frozen=True, kw_only=True):
    regions: dict[str, Region] = {}


class AreaEntry(ScenarioData, frozen=True, kw_only=True):
    code: str
    name: str
    adjective: str
    summary: str = ""
    troop_list: str | None = None
    armies: tuple[ArmyEntry, ...] | None = None


class AreasFile(ScenarioData, frozen=True, kw_only=True):
    areas: tuple[AreaEntry, ...] = ()


class Way(Term):
    """A way of playing, as the gallery lists it."""

    CONQUEST = "conquest"
    DEFENCE = "defence"
    RAIDING = "raiding"
    SEAFARING = "seafaring"
    TRADE = "trade"
    INTRIGUE = "intrigue"
    DIPLOMACY = "diplomacy"
    SORCERY = "sorcery"
    HEROES = "heroes"


class KingdomFile(ScenarioData, frozen=True, kw_only=True):
    code: str
    name: str
    adjective: str
    playable: bool
    capital: ProvinceId
    treasury: Rating
    chancellor: FirstOfficer
    adjutant: FirstOfficer
    court: tuple[FirstCharacter, ...]
    region: str | None = None
    troops: tuple[TroopEntry, ...] = ()
    armies: tuple[ArmyEntry, ...] = ()
    names: Names | None = None
    leanings: Leanings | None = None
    king_title: str = "King"
    queen_title: str = "Queen"
    allies: tuple[str, ...] = ()
    aloofness: Rating = Rating.ADEQUATE
    goals: tuple[ProvinceId, ...] = ()
    victory: dict[Measure, Aim] = {}
    temperament: Temperament = Temperament()
    difficulty: Difficulty = Difficulty.MODERATE
    ways: tuple[Way, ...] = ()
    summary: str = ""
    history: str = ""
    hints: tuple[str, ...] = ()
    arms: Arms | None = None
    traits: tuple[str, ...] = ()
