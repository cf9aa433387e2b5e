"""What is wrong with one field of an order, or with two orders together."""

from engine.events.reasons import Reason
from engine.events.written_order import WrittenOrder
from engine.world.state.character import NamedCharacter
from engine.world.terms import ArmyId, KingdomCode, ProvinceId
from engine.world.tuning.rules import OptionalRule


class NoSuchProvince(Reason, frozen=True):
    words = "There is no province {number}."
    number: int


class NotYourProvince(Reason, frozen=True):
    words = "{province} is not yours."
    province: ProvinceId


class NotAForeignProvince(Reason, frozen=True):
    words = "{province} is your own; name a foreign province."
    province: ProvinceId


class NoCourtThere(Reason, frozen=True):
    words = "There is no court in {area}; name a kingdom."
    area: KingdomCode


class NoSuchKingdom(Reason, frozen=True):
    words = "There is no kingdom with the code {code}."
    code: str


class NotAForeignKingdom(Reason, frozen=True):
    words = "{code} is your own kingdom; name another."
    code: str


class NotAtYourCourt(Reason, frozen=True):
    words = "{who} is not a living member of your court."
    who: NamedCharacter


class NotAForeigner(Reason, frozen=True):
    words = "{who} is of your own court; name a foreigner."
    who: NamedCharacter


class NoSuchArmy(Reason, frozen=True):
    words = "You have no army or navy called {army}."
    army: ArmyId


class NotImperial(Reason, frozen=True):
    words = "{army} belongs to its province; only an imperial army or navy can do this."
    army: ArmyId


class NoSuchPoolTroop(Reason, frozen=True):
    words = "There is no troop {troop} among the {pool} at the capital."
    troop: int
    pool: int


class NoSuchTroopType(Reason, frozen=True):
    words = "Your troop types are numbered 1 to {types}."
    types: int


class NumberOutOfRange(Reason, frozen=True):
    words = "Give a number from {least} to {most}."
    least: int
    most: int


class NotAChoice(Reason, frozen=True):
    words = "Choose one of {choices:, }."
    choices: tuple[str, ...]


class ClashesWithAnother(Reason, frozen=True):
    words = "This cannot stand beside “{rival}”; keep one of the two."
    rival: WrittenOrder


class InDebt(Reason, frozen=True):
    words = "The kingdom is in debt, and can pay for nothing until the treasury recovers."


class RuleIsOff(Reason, frozen=True):
    words = "This game is played without {rule}; give another order."
    rule: OptionalRule
