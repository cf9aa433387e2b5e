"""Reasons that lessons, summoning and forging share."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import Ability, Rating, Talents


class AbilitiesAreHidden(Reason, frozen=True):
    words = "{who} is an officer, whose abilities nobody knows. Choose someone else."
    who: NamedCharacter


class TooLittleOfAbility(Reason, frozen=True):
    words = "This needs {ability} of {needed} or better, and {who} has less. Choose someone else."
    who: NamedCharacter
    ability: Ability
    needed: Rating


class CannotPayOutlay(Reason, frozen=True):
    words = "This costs {cost:,} {cost:talent|talents}, which the treasury does not hold."
    cost: Talents


class NeedsTwoCharacters(Reason, frozen=True):
    words = "{who} is named twice. Name another of your court."
    who: NamedCharacter


class OnlyPassingThrough(Reason, frozen=True):
    words = "{who} is only passing through, and will not stay for this. Choose someone else."
    who: NamedCharacter
