"""Each kingdom's faith, and what the priests have proclaimed."""

from msgspec import Struct

from engine.world.terms import KingdomCode, Talents, Term

HIGHEST_FAITH = 99


class HonoraryTitle(Term):
    """From the lowest, which is no honour at all."""

    WORSHIPPER = "worshipper"
    ACOLYTE = "acolyte"
    DEACON = "deacon"
    CANON = "canon"
    PRELATE = "prelate"
    PRIMATE = "primate"
    HIEROPHANT = "hierophant"

    @property
    def label(self) -> str:
        return super().label.title()


class Devotion(Struct, kw_only=True):
    faith: int = 1  # 0 to 99
    greatest_gift: Talents = 0  # which the priests expect again
    favours: int = 0  # the archpriest's, not yet spent
    title: int = 0  # steps up the ladder of honorary titles
    robbed_on: int = 0  # the turn on which it robbed the temple, until it is pardoned

    @property
    def honorary_title(self) -> HonoraryTitle:
        return list(HonoraryTitle)[self.title]


class TempleNotices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """As of the last turn. All the world knows them."""

    holiest: KingdomCode | None = None
    second: KingdomCode | None = None
    least: KingdomCode | None = None
    banned: KingdomCode | None = None
    banner: KingdomCode | None = None  # whose troops come cheaply on the open turn
    most_notorious: KingdomCode | None = None  # the last to have had a favour for being so
