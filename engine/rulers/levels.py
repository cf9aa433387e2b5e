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
    scouting: float  # the chance that it thinks of spying on any one kingdom or province
    attention: float  # or of any other errand for its court
    application: float  # the chance that one with no errand is set to govern or adventure
    contenders: int  # how many of the ablest it weighs for an errand, against their other work


CRAFT = {
    Level.EASY: Craft(
        tactics=Rating.POOR,
        scouting=0.15,
        attention=0.45,
        application=0.55,
        contenders=1,
    ),
    Level.NORMAL: Craft(
        tactics=Rating.GOOD,
        scouting=0.6,
        attention=0.8,
        application=1,
        contenders=2,
    ),
    Level.HARD: Craft(
        tactics=Rating.SUPERIOR,
        scouting=1,
        attention=1,
        application=1,
        contenders=4,
    ),
}
