"""Why there is no attack by night."""

from engine.events.reasons import Reason
from engine.world.terms import ProvinceId


class NoAttackThere(Reason, frozen=True):
    words = (
        "You make no attack on {province} this turn. Give this beside an invasion or a raid, or "
        "the battle of your invasion."
    )
    province: ProvinceId
