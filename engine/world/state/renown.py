"""A kingdom's rank and notoriety, which all the world knows."""

from msgspec import Struct

from engine.world.ranks import Rank


class Renown(Struct, frozen=True, kw_only=True):
    rank: Rank = Rank.CHIEF
    notoriety: int = 0
    kills: int = 0  # foreign monarchs, ever
