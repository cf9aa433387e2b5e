"""The price of magic, and what each great spell needs and does."""

from math import ceil

from msgspec import Struct, field

from engine.world.great_spells import GreatSpell


class GreatSpellTuning(Struct, frozen=True):
    level: int  # of magic, from which it can be found
    blood: int  # measures of adder blood, to cast it


def spell_chart() -> dict[GreatSpell, GreatSpellTuning]:
    rows = {
        #                level blood
        "screen":        (10,   2),
        "golden-ass":    (10,   2),
        "banquet":       (10,   2),
        "fortification": (20,   3),
        "wrath":         (20,   3),
        "poison":        (30,   5),
        "sledge":        (30,   5),
        "backdoor":      (30,   5),
        "charisma":      (40,   8),
        "magic-raid":    (40,   8),
        "pillage":       (50,  13),
        "grinder":       (50,  13),
        "naught":        (60,  21),
    }  # fmt: skip
    return {GreatSpell(name): GreatSpellTuning(*row) for name, row in rows.items()}


class BlackMagicTuning(Struct, frozen=True, kw_only=True):
    """The numbers of black magic."""

    # What each great spell needs
    spells: dict[GreatSpell, GreatSpellTuning] = field(default_factory=spell_chart)
    least_payment: int = 20  # talents
    price: float = 0.3  # talents, times the square of the new level less the square of the old
    most_levels: int = 6  # that one payment brings
    wage: int = 2  # talents a turn for each mage
    most_spells: int = 5  # that a kingdom can hold
    levels_a_spell: int = 10  # it can hold one, and one more for each so many levels
    finding: float = 0.5  # the chance on each turn that mages with room for a spell find one
    skill: float = 0.6  # the chance that a casting works, before the mages are counted
    skill_a_mage: float = 0.03  # more for each mage
    surest: float = 0.95  # and the most that it can be
    deflection: float = 0.006  # the chance of turning a hostile spell, for each level of magic
    screen_blood: int = 4  # more for a Screen, for each that the kingdom has cast before
    golden_ass: int = 30  # talents that the Golden Ass brings, and one more for each level
    banquet: int = 4  # faith that the Banquet brings
    fortification: int = 4  # the class beyond which Fortification raises no castle
    wrath: int = 5  # faith that Wrath costs its victim
    sledge: int = 5  # faith that the Sledge takes from the overlord, and gives to the vassal
    charisma: int = 3  # troops that Charisma wins over
    magic_raid: float = 0.15  # of the victim's treasury, that a Magic Raid takes
    pillage: float = 0.5  # of the victim's treasury, that Pillage takes
    pillage_faith: int = 3  # faith that Pillage brings

    def cost(self, old: int, new: int) -> int:
        """The least payment that raises magic from one level to another."""
        return max(self.least_payment, ceil(round(self.price * (new**2 - old**2), 6)))

    def room(self, level: int) -> int:
        """How many spells can be held."""
        return min(self.most_spells, 1 + level // self.levels_a_spell)

    def chance(self, mages: int) -> float:
        return min(self.surest, self.skill + self.skill_a_mage * mages)

    def blood_for(self, spell: GreatSpell, screens: int) -> int:
        dearer = self.screen_blood * screens if spell is GreatSpell.SCREEN else 0
        return self.spells[spell].blood + dearer
