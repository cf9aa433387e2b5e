"""The ranks that a monarch can hold."""

from functools import cached_property

from engine.world.terms import Gender, Term


class Rank(Term):
    """From the lowest. The last goes with the crown."""

    VASSAL = "vassal"
    CHIEF = "chief"
    KNIGHT = "knight"
    BARON = "baron"
    ROBBER_BARON = "robber-baron"
    EARL = "earl"
    MARGRAVE = "margrave"
    COUNT = "count"
    BLOOD_COUNT = "blood-count"
    WAR_COUNT = "war-count"
    GRAND_COUNT = "grand-count"
    IMPERIAL_COUNT = "imperial-count"
    PATRIARCH = "patriarch"
    DUKE = "duke"
    GRAND_DUKE = "grand-duke"
    ARCHDUKE = "archduke"
    CROWN_PRINCE = "crown-prince"
    KING = "king"
    GREATER_KING = "greater-king"
    HIGH_KING = "high-king"

    @cached_property
    def number(self) -> int:
        """A vassal is 0."""
        return list(Rank).index(self)

    @property
    def above(self) -> "Rank | None":
        """The next that can be earned by promotion."""
        return list(Rank)[self.number + 1] if 0 < self.number < Rank.GREATER_KING.number else None

    @property
    def label(self) -> str:
        return super().label.title()

    def title_for(self, gender: Gender) -> str:
        *epithets, noun = self.label.split()
        return " ".join((*epithets, _FEMININE.get(noun, noun) if gender is Gender.FEMALE else noun))


_FEMININE = {
    "Knight": "Lady Knight",
    "Baron": "Baroness",
    "Count": "Countess",
    "Patriarch": "Matriarch",
    "Duke": "Duchess",
    "Archduke": "Archduchess",
    "Prince": "Princess",
    "King": "Queen",
}
