"""The three levels of computer ruler. They differ in skill alone: none is given anything."""

from dataclasses import dataclass

from engine.world.terms import Rating, Term


class Level(Term):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @classmethod
    def named(cls, name: str) -> "Level":
        try:
            return cls(str(name).strip().lower())
        except ValueError:
            raise ValueError(f"{name!r} is no level. Choose from: {', '.join(cls)}.") from None


@dataclass(frozen=True, kw_only=True)
class Craft:
    """How well a ruler does each part of its work."""

    tactics: Rating  # with which a great kingdom's battle lines are drawn


CRAFT = {
    Level.EASY: Craft(
        tactics=Rating.POOR,
    ),
    Level.NORMAL: Craft(
        tactics=Rating.GOOD,
    ),
    Level.HARD: Craft(
        tactics=Rating.SUPERIOR,
    ),
}
