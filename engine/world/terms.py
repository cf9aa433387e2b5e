"""The game's vocabulary: identifiers, scales and the closed lists that every rule shares."""

from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NewType

from msgspec import Struct

KingdomCode = NewType("KingdomCode", str)  # "SHEM"; a non-unified area has a code too
ProvinceId = NewType("ProvinceId", int)  # a province or a seazone
CharacterId = NewType("CharacterId", str)  # "SHEM-9", "SHEM-CHA"
ArmyId = NewType("ArmyId", str)  # "IA-1", "PA-136"; unique within one kingdom
TroopId = NewType("TroopId", int)  # unique within one kingdom
TroopTypeId = NewType("TroopTypeId", str)  # "bossonian-archers"
Talents = int


class Rating(IntEnum):
    """The standard scale. Only the wandering hero stands above it."""

    NONE = 0
    POOR = 1
    ADEQUATE = 2
    GOOD = 3
    EXCELLENT = 4
    SUPERIOR = 5
    PEERLESS = 6

    @classmethod
    def nearest(cls, points: float) -> "Rating":
        """The rating on the standard scale that is closest to a number of points."""
        return cls(max(cls.NONE, min(cls.SUPERIOR, int(points + 0.5))))


class Term(StrEnum):
    """An enum whose values read as English once their hyphens are spaces."""

    @property
    def label(self) -> str:
        return self.value.replace("-", " ")


class Season(Term):
    PEACE = "peace-years"
    SPRING = "spring"
    SUMMER = "summer"
    FALL = "fall"
    WINTER = "winter"
    YEAR = "year"  # a turn of war that lasts a year or more


class Terrain(StrEnum):
    OPEN = "OP"
    TUNDRA = "TU"
    OASIS = "OA"
    STEPPE = "ST"
    DESERT = "DE"
    HILLS = "HI"
    MOUNTAINS = "MO"
    FOREST = "FO"
    MARSH = "MA"
    BOG = "BO"
    SWAMP = "SW"
    RIVER = "RI"
    UNDER_DARK = "UD"
    FORT_A = "FA"
    FORT_B = "FB"
    SHALLOW_OCEAN = "SO"
    DEEP_OCEAN = "DO"

    @property
    def label(self) -> str:
        if self is Terrain.UNDER_DARK:
            return "under-dark"
        return f"fort {self.name[-1]}" if self.is_fort else self.name.lower().replace("_", " ")

    @cached_property
    def is_fort(self) -> bool:
        return self in (Terrain.FORT_A, Terrain.FORT_B)

    @cached_property
    def is_ocean(self) -> bool:
        return self in (Terrain.SHALLOW_OCEAN, Terrain.DEEP_OCEAN)


class Climate(Term):
    COLD = "cold"
    TEMPERATE = "temperate"
    DRY = "dry"
    WET = "wet"


class TroopClass(Term):
    LIGHT_INFANTRY = "light-infantry"
    MEDIUM_INFANTRY = "medium-infantry"
    HEAVY_INFANTRY = "heavy-infantry"
    PIKEMEN = "pikemen"
    ARCHERS = "archers"
    LIGHT_CAVALRY = "light-cavalry"
    MEDIUM_CAVALRY = "medium-cavalry"
    HEAVY_CAVALRY = "heavy-cavalry"
    HORSE_ARCHERS = "horse-archers"
    CHARIOTS = "chariots"
    MAMMOTHS = "mammoths"
    UNDEAD = "undead"
    FLYERS = "flyers"
    MILITIA = "militia"
    LIGHT_SHIPS = "light-ships"
    HEAVY_SHIPS = "heavy-ships"

    @cached_property
    def is_naval(self) -> bool:
        return self in (TroopClass.LIGHT_SHIPS, TroopClass.HEAVY_SHIPS)

    @cached_property
    def is_archer(self) -> bool:
        return self in (TroopClass.ARCHERS, TroopClass.HORSE_ARCHERS)

    @cached_property
    def is_mounted(self) -> bool:
        """Cavalry, chariots and mammoths: those a cavalry commander may ride with."""
        return self in _MOUNTED


_MOUNTED = frozenset(
    {
        TroopClass.LIGHT_CAVALRY,
        TroopClass.MEDIUM_CAVALRY,
        TroopClass.HEAVY_CAVALRY,
        TroopClass.HORSE_ARCHERS,
        TroopClass.CHARIOTS,
        TroopClass.MAMMOTHS,
    }
)


class Calling(Term):
    """The six types of character."""

    NOBLE = "noble"
    GENERAL = "general"
    HERO = "hero"
    PRIEST = "priest"
    WIZARD = "wizard"
    AGENT = "agent"


class Gender(Term):
    MALE = "male"
    FEMALE = "female"


class Ability(Term):
    COMBAT = "combat"
    DIPLOMACY = "diplomacy"
    RULERSHIP = "rulership"
    COMMAND = "command"
    HEROISM = "heroism"
    INTRIGUE = "intrigue"
    MAGIC = "magic"


class Abilities(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    combat: Rating = Rating.NONE
    diplomacy: Rating = Rating.NONE
    rulership: Rating = Rating.NONE
    command: Rating = Rating.NONE
    heroism: Rating = Rating.NONE
    intrigue: Rating = Rating.NONE
    magic: Rating = Rating.NONE

    def of(self, ability: Ability) -> Rating:
        rating: Rating = getattr(self, ability)
        return rating

    @classmethod
    def all(cls, rating: Rating) -> "Abilities":
        return cls(**{ability.value: rating for ability in Ability})


# Odds, forecasts, proposals and computer rulers take an officer's hidden abilities to be these.
PRESUMED = Abilities.all(Rating.ADEQUATE)


class Spell(Term):
    ARCANE_BLASTS = "arcane-blasts"
    MAGIC_ARMOR = "magic-armor"
    MAGIC_WEAPON = "magic-weapon"
    MESMERISM = "mesmerism"
    OPEN_HAND = "open-hand"
    STRENGTH = "strength"
    BLESS = "bless"
    CURSE = "curse"
    RAINS = "rains"
    SUNBANE = "sunbane"
    LONG_LIFE = "long-life"
    REINCARNATION = "reincarnation"
    FAR_SIGHT = "far-sight"
    PROPHECY = "prophecy"
    DIPLOMACY = "diplomacy"
    DISPEL = "dispel"
    BLACK_DEATH = "black-death"
    FORCE_MARCH = "force-march"
    EARTH_DEMON = "earth-demon"
    FANATICISM = "fanaticism"
    FEAR = "fear"
    FIREWALL = "firewall"
    MAGIC_BLAST = "magic-blast"
    MISSILE_SHIELD = "missile-shield"
    PHANTOM_WARRIORS = "phantom-warriors"
    MAGIC_SLEEP = "magic-sleep"
    SUMMON_DEAD = "summon-dead"

    @property
    def label(self) -> str:
        return super().label.title()


COMBAT_SPELLS = (
    Spell.ARCANE_BLASTS,
    Spell.MAGIC_ARMOR,
    Spell.MAGIC_WEAPON,
    Spell.MESMERISM,
    Spell.OPEN_HAND,
    Spell.STRENGTH,
)
STRATEGIC_SPELLS = (
    Spell.BLACK_DEATH,
    Spell.FORCE_MARCH,
    Spell.FAR_SIGHT,
    Spell.RAINS,
    Spell.SUNBANE,
)
BATTLE_SPELLS = (
    Spell.EARTH_DEMON,
    Spell.FANATICISM,
    Spell.FEAR,
    Spell.FIREWALL,
    Spell.MAGIC_BLAST,
    Spell.MISSILE_SHIELD,
    Spell.PHANTOM_WARRIORS,
    Spell.MAGIC_SLEEP,
    Spell.SUMMON_DEAD,
)
# Each of these can be cast only a few times in a life.
DRAINING_SPELLS = (Spell.BLACK_DEATH, Spell.LONG_LIFE, Spell.REINCARNATION)


class BattleType(Term):
    OPEN_FIELD = "open-field"
    SET_PIECE = "set-piece"
    DISPERSAL = "dispersal"


class BattleChoice(Term):
    """The kind of battle that an invader or a province's defenders try to bring about."""

    OPEN_FIELD = "open-field"
    SET_PIECE = "set-piece"
    DISCRETION = "discretion"

    @property
    def label(self) -> str:
        return "commander's discretion" if self is BattleChoice.DISCRETION else super().label


class LossAcceptance(Term):
    LIGHT = "light"
    STANDARD = "standard"
    HEAVY = "heavy"
    TOTAL = "total"

    @property
    def share(self) -> float:
        """The part of an army that may be routed or destroyed before it withdraws."""
        return (list(LossAcceptance).index(self) + 1) / 4


class Section(Term):
    """The parts of a battle line, from its own left."""

    LEFT_FLANK = "left-flank"
    LEFT_LINE = "left-line"
    CENTRE = "centre"
    RIGHT_LINE = "right-line"
    RIGHT_FLANK = "right-flank"


class Post(Term):
    """The five commands of a set piece."""

    ARMY = "army"
    LEFT_FLANK = "left-flank"
    RIGHT_FLANK = "right-flank"
    CAVALRY = "cavalry"
    ARCHERY = "archery"


class ArmyKind(StrEnum):
    IMPERIAL_ARMY = "IA"
    IMPERIAL_NAVY = "IN"
    PROVINCIAL_ARMY = "PA"
    SEAZONE_NAVY = "SN"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    @cached_property
    def is_imperial(self) -> bool:
        return self in (ArmyKind.IMPERIAL_ARMY, ArmyKind.IMPERIAL_NAVY)

    @cached_property
    def is_naval(self) -> bool:
        return self in (ArmyKind.IMPERIAL_NAVY, ArmyKind.SEAZONE_NAVY)

    def numbered(self, number: int) -> ArmyId:
        return ArmyId(f"{self}-{number}")

    @classmethod
    def of(cls, army: ArmyId) -> "ArmyKind":
        return _ARMY_KINDS[army[:2]]


_ARMY_KINDS = {kind.value: kind for kind in ArmyKind}


class ArmyStatus(Term):
    ACTIVE = "active"
    DEFENSIVE = "defensive"


def army_order(army: ArmyId) -> tuple[str, int]:
    """A sort key that puts IA-2 before IA-10."""
    return army[:2], int(army[3:])


def chancellor_of(kingdom: KingdomCode) -> CharacterId:
    return CharacterId(f"{kingdom}-CHA")


def adjutant_of(kingdom: KingdomCode) -> CharacterId:
    return CharacterId(f"{kingdom}-ADJ")


def kingdom_of(character: CharacterId) -> KingdomCode:
    return KingdomCode(character.partition("-")[0])


def is_officer(character: CharacterId) -> bool:
    return character.endswith(("-CHA", "-ADJ"))


def court_order(character: CharacterId) -> tuple[str, int]:
    """A sort key for a court as it is listed: Chancellor, Adjutant-General, then by number."""
    kingdom, _, place = character.partition("-")
    return kingdom, int(place) if place.isdigit() else -2 if place == "CHA" else -1
