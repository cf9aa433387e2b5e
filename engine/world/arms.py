"""A kingdom's arms: a field, perhaps divided, and one charge upon it. No rule reads them."""

from msgspec import Struct

from engine.world.terms import Term


class Tincture(Term):
    GOLD = "gold"
    SILVER = "silver"
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    PURPLE = "purple"
    BROWN = "brown"
    BLACK = "black"

    @property
    def is_metal(self) -> bool:
        """A metal shows on a colour, and a colour on a metal."""
        return self in (Tincture.GOLD, Tincture.SILVER)


class FieldDivision(Term):
    PER_PALE = "per-pale"
    PER_FESS = "per-fess"
    PER_BEND = "per-bend"
    PER_CHEVRON = "per-chevron"
    PER_SALTIRE = "per-saltire"
    QUARTERLY = "quarterly"
    PALE = "pale"
    CHIEF = "chief"
    BATTLEMENTS = "battlements"
    PEAKS = "peaks"
    BASE = "base"
    WAVES = "waves"
    BORDURE = "bordure"

    @property
    def is_at_top(self) -> bool:
        return self in (FieldDivision.CHIEF, FieldDivision.BATTLEMENTS, FieldDivision.PEAKS)

    @property
    def is_at_foot(self) -> bool:
        return self in (FieldDivision.BASE, FieldDivision.WAVES)

    @property
    def is_under_charge(self) -> bool:
        return not (self.is_at_top or self.is_at_foot or self is FieldDivision.BORDURE)


class Charge(Term):
    LION = "lion"
    WOLF = "wolf"
    HORSE = "horse"
    BULL = "bull"
    STAG = "stag"
    ELEPHANT = "elephant"
    CAMEL = "camel"
    EAGLE = "eagle"
    RAVEN = "raven"
    DRAGON = "dragon"
    SERPENT = "serpent"
    SPIDER = "spider"
    SCORPION = "scorpion"
    FISH = "fish"
    SUN = "sun"
    MOON = "moon"
    STAR = "star"
    FLAME = "flame"
    SNOWFLAKE = "snowflake"
    MOUNTAIN = "mountain"
    TREE = "tree"
    PALM = "palm"
    LOTUS = "lotus"
    WHEAT = "wheat"
    GRAPES = "grapes"
    SHELL = "shell"
    TOWER = "tower"
    PAGODA = "pagoda"
    SHIP = "ship"
    ANCHOR = "anchor"
    WHEEL = "wheel"
    CROWN = "crown"
    KEY = "key"
    SCALES = "scales"
    SWORD = "sword"
    SABRES = "sabres"
    AXE = "axe"
    HAMMER = "hammer"
    SPEARS = "spears"
    BOW = "bow"
    TRIDENT = "trident"
    SKULL = "skull"
    EYE = "eye"
    HAND = "hand"


class Arms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    field: Tincture
    charge: Charge
    tincture: Tincture  # of the charge
    division: FieldDivision | None = None
    second: Tincture | None = None  # of the division
