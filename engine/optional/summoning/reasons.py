"""Why creatures cannot be summoned, or do not come."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import ArmyId, ProvinceId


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
