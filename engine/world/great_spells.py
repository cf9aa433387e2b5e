"""The great spells of black magic."""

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
