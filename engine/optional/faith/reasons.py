"""What the priests will not have."""

from engine.events.reasons import Reason
from engine.world.terms import Talents


class GiftUnseemly(Reason, frozen=True):
    words = "The priests take gifts of {least:,} to {most:,} talents. Give a sum between the two."
    least: Talents
    most: Talents


class RobsTheTempleToo(Reason, frozen=True):
    words = "You cannot give to the temple on the turn on which you rob it. Keep one of the two."


class TempleIsBare(Reason, frozen=True):
    words = "Your temple holds nothing to take until your faith reaches {faith}. Give to it first."
    faith: int
