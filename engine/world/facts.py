"""What a kingdom can learn of others. The View keeps each fact with its date and source."""

from msgspec import Struct

from engine.world.state.character import Person
from engine.world.terms import (
    Abilities,
    ArmyId,
    Calling,
    CharacterId,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    Talents,
    TroopTypeId,
)


class ForceSeen(Struct, frozen=True, kw_only=True):
    kingdom: KingdomCode
    troops: dict[TroopTypeId, int]
    army: ArmyId | None = None  # if it could be told
    exact: bool = False


class ForcesSeen(Struct, frozen=True, kw_only=True):
    """The foreign forces in one province; none, if it was seen to be empty."""

    province: ProvinceId
    forces: tuple[ForceSeen, ...]


class CharacterSeen(Struct, frozen=True, kw_only=True):
    """What is not given stays as it was last known."""

    person: Person
    province: ProvinceId | None = None
    calling: Calling | None = None
    abilities: Abilities | None = None
    spells: tuple[Spell, ...] | None = None
    dead: bool = False


class MonarchKnown(Struct, frozen=True, kw_only=True):
    """Common fame, which needs no event to reveal it."""

    person: Person
    seat: ProvinceId  # the capital; the monarch may be elsewhere


class PlanSeen(Struct, frozen=True, kw_only=True):
    """An attack that a kingdom has prepared, and may make on the next turn."""

    kingdom: KingdomCode
    province: ProvinceId
    raid: bool = False


class TreasurySeen(Struct, frozen=True, kw_only=True):
    kingdom: KingdomCode
    rating: Rating


class StrengthSeen(Struct, frozen=True, kw_only=True):
    """An estimate of all of a kingdom's troops."""

    kingdom: KingdomCode
    troops: dict[TroopTypeId, int]


class AlliesSeen(Struct, frozen=True, kw_only=True):
    kingdom: KingdomCode
    allies: tuple[KingdomCode, ...]


class LandSurveyed(Struct, frozen=True, kw_only=True):
    """Whoever has surveyed a province knows its terrain shares, which are in the scenario."""

    province: ProvinceId
    loyalty: Rating | None = None


class RouteFound(Struct, frozen=True, kw_only=True):
    route: int  # its place in the scenario's list


class Wrong(Struct, frozen=True, kw_only=True):
    """Another kingdom is known to have harmed this one."""

    kingdom: KingdomCode
    gravity: int  # 1 for a spy, 2 for a raid, 3 for an invasion or a murder
    province: ProvinceId | None = None  # that was invaded or raided
    plot: bool = False  # it was an agent's work


class GiftSeen(Struct, frozen=True, kw_only=True):
    """Another kingdom has sent this one a gift."""

    kingdom: KingdomCode
    talents: Talents


class LandLost(Struct, frozen=True, kw_only=True):
    """The kingdom has held this province, and lost it."""

    province: ProvinceId
    times: int = 1


class WarForetold(Struct, frozen=True, kw_only=True):
    """Of the war seasons that follow these peace years."""

    last_turn: int  # at the latest
    peace_years: int = 0  # the length of the peace that ends them, if it was told


class DeathForetold(Struct, frozen=True, kw_only=True):
    character: CharacterId
    turn: int


Fact = (
    ForcesSeen
    | CharacterSeen
    | PlanSeen
    | TreasurySeen
    | StrengthSeen
    | AlliesSeen
    | LandSurveyed
    | RouteFound
    | Wrong
    | GiftSeen
    | LandLost
    | WarForetold
    | DeathForetold
)
