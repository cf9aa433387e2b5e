"""Seats, rule, captives and ransoms."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import ProvinceId, Rating, Talents


class DiedFirst(Reason, frozen=True):
    words = "{who.name} died before it could be done."
    who: NamedCharacter


class HeldCaptive(Reason, frozen=True):
    words = "{who.name} is a captive."
    who: NamedCharacter


class NotACaptive(Reason, frozen=True):
    words = "{who} is not a captive."
    who: NamedCharacter


class WillNotStay(Reason, frozen=True):
    words = "{who} will not be tied to any seat; name another."
    who: NamedCharacter


class ChancellorHasASeat(Reason, frozen=True):
    words = "The Chancellor rules the capital and can hold no other seat; name another."


class RulesElsewhere(Reason, frozen=True):
    words = "{who} rules {seat} for life; name another."
    who: NamedCharacter
    seat: ProvinceId


class NamedToAnotherSeat(Reason, frozen=True):
    words = "{who} is already named to rule {seat}."
    who: NamedCharacter
    seat: ProvinceId


class SeatIsTaken(Reason, frozen=True):
    words = "{ruler} rules {province} for life."
    ruler: NamedCharacter
    province: ProvinceId


class NativeComesFirst(Reason, frozen=True):
    words = "{province} will have none but a native while one is free; name {native}."
    province: ProvinceId
    native: NamedCharacter


class MonarchIsCrowned(Reason, frozen=True):
    words = "{monarch} is crowned, and reigns for life."
    monarch: NamedCharacter


class GovernedTheRealm(Reason, frozen=True):
    words = "{who.name} governed the whole kingdom."
    who: NamedCharacter


class GovernedProvince(Reason, frozen=True):
    words = "{who.name} governed {province}."
    who: NamedCharacter
    province: ProvinceId


class HelpedToGovern(Reason, frozen=True):
    words = "{who.name} helped to govern {province}."
    who: NamedCharacter
    province: ProvinceId


class NothingToGovern(Reason, frozen=True):
    words = "{who.name} was in {province}, which is not yours to govern."
    who: NamedCharacter
    province: ProvinceId


class RansomTooDear(Reason, frozen=True):
    words = "That ransom is {price:,} talents, and the treasury holds {treasury:,}."
    price: Talents
    treasury: Talents


class RansomsTooDear(Reason, frozen=True):
    words = (
        "That ransom is {price:,} talents, and the treasury holds {left:,} after your other offers."
    )
    price: Talents
    left: Talents


class NotYourPrisoner(Reason, frozen=True):
    words = "{who} is not your prisoner."
    who: NamedCharacter


class FreedForNothing(Reason, frozen=True):
    words = "{who.name} was set free for nothing."
    who: NamedCharacter


class CaptorTakesNoRansom(Reason, frozen=True):
    words = "The captor takes no ransom, and nothing was paid."


class CaptorAsksMore(Reason, frozen=True):
    words = "The captor asks {demand}, and nothing was paid."
    demand: Rating


class RansomNotFound(Reason, frozen=True):
    words = "After this turn's gift the treasury could not find {price:,} talents."
    price: Talents


class NoLongerYourPrisoner(Reason, frozen=True):
    words = "The prisoner is no longer in your hands."
