"""Why an order of an overlord or a vassal is refused or fails."""

from engine.events.reasons import Reason
from engine.world.terms import ArmyId, KingdomCode, ProvinceId, Talents


class InOurDominion(Reason, frozen=True):
    words = (
        "{province} belongs to {kingdom}, and an overlord and its vassals never attack one "
        "another. Choose another province."
    )
    province: ProvinceId
    kingdom: KingdomCode


class NoOverlord(Reason, frozen=True):
    words = "You are free, and have no overlord to rebel against."


class FreeAlready(Reason, frozen=True):
    words = "You were already free of that overlord, and nothing was spent."


class RevoltPutDown(Reason, frozen=True):
    words = "The rebellion was put down."


class AlreadyAVassal(Reason, frozen=True):
    words = "You serve {overlord}, and only a free kingdom can submit."
    overlord: KingdomCode


class ServesAnother(Reason, frozen=True):
    words = "{kingdom} is a vassal of {overlord}, and only a free kingdom can take vassals."
    kingdom: KingdomCode
    overlord: KingdomCode


class TooGreatToSubmit(Reason, frozen=True):
    words = (
        "You can submit only to a much greater kingdom. You count {ours:,} and {kingdom} "
        "{theirs:,}; yours may be at most {percent}% of theirs."
    )
    kingdom: KingdomCode
    ours: int
    theirs: int
    percent: int


class NotYourVassal(Reason, frozen=True):
    words = "{kingdom} is no vassal of yours; only a vassal can be called to war."
    kingdom: KingdomCode


class CalledToNoWar(Reason, frozen=True):
    words = "A vassal's troops neither raid nor sail; call them to another army than {army}."
    army: ArmyId


class NoRoomForVassals(Reason, frozen=True):
    words = "{army} had no room for a vassal's troops."
    army: ArmyId


class VassalHadNoTroops(Reason, frozen=True):
    words = "{kingdom} had no idle troops to send."
    kingdom: KingdomCode


class CannotPayVassal(Reason, frozen=True):
    words = "The treasury could not pay a vassal's troops."


class VassalSentTroops(Reason, frozen=True):
    words = "{count} {count:troop|troops} came, for {pay:,} talents."
    count: int
    pay: Talents
