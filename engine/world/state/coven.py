"""A kingdom's mages, and the great spells that they have found."""

from msgspec import Struct

from engine.world.great_spells import GreatSpell

HIGHEST_MAGIC = 99


class Coven(Struct, kw_only=True):
    level: int = 0  # of magic, 0 to 99
    mages: int = 3
    blood: int = 3  # measures of adder blood
    spells: tuple[GreatSpell, ...] = ()
    screens: int = 0  # cast so far; each makes the next dearer
