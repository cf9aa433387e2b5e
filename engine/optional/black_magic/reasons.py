"""Why a great spell cannot be cast, or came to nothing."""

from engine.events.reasons import Reason
from engine.world.great_spells import GreatSpell
from engine.world.terms import KingdomCode, ProvinceId, Talents


class PaymentTooSmall(Reason, frozen=True):
    words = "No mage comes for less than {least:,} {least:talent|talents}. Pay at least that."
    least: Talents


class SpellNotFound(Reason, frozen=True):
    words = "Your mages do not hold {spell}. Choose a spell that they have found."
    spell: GreatSpell


class TooLittleBlood(Reason, frozen=True):
    words = (
        "{spell} needs {needed} adder blood, and you have {held}. Wait for your mages to brew more."
    )
    spell: GreatSpell
    needed: int
    held: int


class SpellIsBeingCast(Reason, frozen=True):
    words = "{spell} is cast on this sheet, so it cannot be discarded. Keep one of the two."
    spell: GreatSpell


class MagesBungled(Reason, frozen=True):
    words = "The mages bungled it. They still have the spell and the adder blood."


class SpellWasDeflected(Reason, frozen=True):
    words = "The mages of {kingdom} turned it aside. The spell and the adder blood are spent."
    kingdom: KingdomCode


class SpellFoundNoMark(Reason, frozen=True):
    words = "The spell found nothing to work on, and is spent with its adder blood."


class StoppedByScreen(Reason, frozen=True):
    words = "A magic screen stood round {province}, and no army could pass it."
    province: ProvinceId


class CastleBeyondMagic(Reason, frozen=True):
    words = "This spell raises no castle above class {highest}. Pay to raise yours instead."
    highest: int


class NoWallsToGrind(Reason, frozen=True):
    words = "{province} has no castle above class 1; choose one that has."
    province: ProvinceId


class NoUnwillingVassal(Reason, frozen=True):
    words = "Poison works only on a vassal that you hold by force. Name another than {kingdom}."
    kingdom: KingdomCode


class NoYokeToBreak(Reason, frozen=True):
    words = "The Sledge frees a vassal, and you are free. Keep it for a worse day."
