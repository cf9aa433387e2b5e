"""Building and sacking."""

from engine.events.reasons import Reason
from engine.world.state.buildings import Structure
from engine.world.terms import ProvinceId, Talents


class NothingBuiltAtSea(Reason, frozen=True):
    words = "{province} is a seazone; build on land."
    province: ProvinceId


class CityAtItsLargest(Reason, frozen=True):
    words = "{province} has a huge city, and none grows larger. Build elsewhere."
    province: ProvinceId


class AlreadyBuilt(Reason, frozen=True):
    words = "{province} has a {structure} already. Build elsewhere."
    province: ProvinceId
    structure: Structure


class WorkUnderWay(Reason, frozen=True):
    words = "This work is under way in {province}; wait {turns} more {turns:turn|turns} for it."
    province: ProvinceId
    turns: int


class TooFewSettlers(Reason, frozen=True):
    words = "It needs {needed:,} settlers, and {free:,} are free. Wait for more to come."
    needed: int
    free: int


class CannotPayBuilders(Reason, frozen=True):
    words = (
        "It costs {cost:,} {cost:talent|talents}, paid as the turn begins, and the treasury has "
        "{left:,} left for it. Build less, or wait."
    )
    cost: Talents
    left: Talents


class WorkBegun(Reason, frozen=True):
    words = "It cost {cost:,} {cost:talent|talents}, for {turns} {turns:turn|turns} of work."
    cost: Talents
    turns: int


class NothingToSack(Reason, frozen=True):
    words = "{province} has no town or fort to sack."
    province: ProvinceId


class OwnPeopleNotSacked(Reason, frozen=True):
    words = "{province} is one of your home provinces, and your troops will not sack it."
    province: ProvinceId


class NoChanceToSack(Reason, frozen=True):
    words = (
        "A province is sacked as it falls, or on the turn after. Give this beside an invasion of "
        "{province}, or your battle for it."
    )
    province: ProvinceId


class BuildingWhereSacked(Reason, frozen=True):
    words = "You are also building in {province}. Remove one of the two orders."
    province: ProvinceId


class NotTakenToSack(Reason, frozen=True):
    words = "We did not hold {province} when the fighting ended. Order it again if it may yet fall."
    province: ProvinceId
