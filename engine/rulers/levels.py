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
    diligence: float  # the chance that it sees to any one detail of a war: ground, staff, relief
    initiative: float  # the chance that it looks for a new campaign on a turn
    misjudgment: float  # the part by which it may mistake a province's defenders, either way
    caution: float  # the odds that it wants for an invasion, if it has no aggression
    vigilance: float  # the chance that it puts an idle army on the defensive
    foresight: (
        bool  # it relieves a siege, prepares one invasion during another, and plays for the end
    )
    statecraft: bool  # in a great kingdom, it picks its enemies and spends to suit its rating
    scouting: float  # the chance that it thinks of spying on any one kingdom or province
    attention: float  # or of any other errand for its court
    application: float  # the chance that one with no errand is set to govern or adventure
    contenders: int  # how many of the ablest it weighs for an errand, against their other work


CRAFT = {
    Level.EASY: Craft(
        tactics=Rating.NONE,
        diligence=0,
        initiative=0.15,
        misjudgment=0.5,
        caution=2.4,
        vigilance=0.1,
        foresight=False,
        statecraft=False,
        scouting=0.15,
        attention=0.45,
        application=0.55,
        contenders=1,
    ),
    Level.NORMAL: Craft(
        tactics=Rating.POOR,
        diligence=0.25,
        initiative=0.55,
        misjudgment=0.33,
        caution=1.7,
        vigilance=0.5,
        foresight=False,
        statecraft=False,
        scouting=0.6,
        attention=0.7,
        application=0.9,
        contenders=2,
    ),
    Level.HARD: Craft(
        tactics=Rating.SUPERIOR,
        diligence=1,
        initiative=1,
        misjudgment=0,
        caution=1.35,
        vigilance=1,
        foresight=True,
        statecraft=True,
        scouting=1,
        attention=1,
        application=1,
        contenders=4,
    ),
}
