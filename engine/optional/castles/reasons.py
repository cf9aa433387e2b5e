"""Why a castle cannot be raised."""

from engine.events.reasons import Reason
from engine.world.terms import ProvinceId, Talents


class NoCastleAtSea(Reason, frozen=True):
    words = "{province} is a seazone; a castle needs land."
    province: ProvinceId


class CastleAtItsHighest(Reason, frozen=True):
    words = "The castle in {province} is of class {highest}, and none rises higher."
    province: ProvinceId
    highest: int


class TooFewVassalsToBuild(Reason, frozen=True):
    words = "A castle of class {needed} needs {needed} vassals to build it, and you have {vassals}."
    needed: int
    vassals: int


class CannotPayForCastle(Reason, frozen=True):
    words = "The next class costs {cost:,} talents, and the treasury has only {treasury:,}."
    cost: Talents
    treasury: Talents
