"""Bids for the dragon and its slayer."""

from engine.events.reasons import Reason
from engine.world.terms import ProvinceId, Talents


class NoDragonYet(Reason, frozen=True):
    words = "No dragon is abroad until turn {turn}. Bid then."
    turn: int


class NothingToBurn(Reason, frozen=True):
    words = "{province} is open water; send the dragon to a province on land."
    province: ProvinceId


class Outbid(Reason, frozen=True):
    words = "Another's bid of {winning:,} won, and your fee was {fee:,} {fee:talent|talents}."
    winning: Talents
    fee: Talents


class SlayerStoodIdle(Reason, frozen=True):
    words = "The dragonslayer kept watch over your land, but no dragon came."
