"""Why a cavern cannot be entered, or dug to."""

from engine.events.reasons import Reason
from engine.world.terms import ProvinceId


class CavernIsShut(Reason, frozen=True):
    words = (
        "{province} is in the under-dark, and has no way in for your troops. Dig a tunnel to it."
    )
    province: ProvinceId


class NoTunnelNeeded(Reason, frozen=True):
    words = "Your troops need no tunnel to enter {province}."
    province: ProvinceId


class NowhereToDigFrom(Reason, frozen=True):
    words = "You hold nothing above or beside {province}. Take a province that borders it first."
    province: ProvinceId
