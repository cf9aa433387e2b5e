"""A kingdom's mages, and the great spells that they have found."""

from msgspec import Struct

from engine.world.terms import Term


class GreatSpell(Term):
    """It belongs to the kingdom and to no character, and is lost once it has been cast."""

    SCREEN = "screen"
    GOLDEN_ASS = "golden-ass"
    BANQUET = "banquet"
    FORTIFICATION = "fortification"
    WRATH = "wrath"
    POISON = "poison"
    SLEDGE = "sledge"
    BACKDOOR = "backdoor"
    CHARISMA = "charisma"
    MAGIC_RAID = "magic-raid"
    PILLAGE = "pillage"
    GRINDER = "grinder"
    NAUGHT = "naught"

    @property
    def label(self) -> str:
        return super().label.title()


class Coven(Struct, kw_only=True):
    level: int = 0  # of magic, 0 to 99
    mages: int = 3
    blood: int = 3  # measures of adder blood
    spells: tuple[GreatSpell, ...] = ()
    screens: int = 0  # cast so far; each makes the next dearer
