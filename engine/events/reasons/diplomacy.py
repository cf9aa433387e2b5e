"""Alliances, letters, gifts, treaties and warpacts."""

from engine.events.reasons import Reason
from engine.world.terms import KingdomCode, Rating, Talents


class AlreadyAllied(Reason, frozen=True):
    words = "You are already allied with {kingdom}."
    kingdom: KingdomCode


class BattleBeforeAlliance(Reason, frozen=True):
    words = "A set piece with {kingdom} is waiting; offer an alliance after it."
    kingdom: KingdomCode


class TooManyAllianceOffers(Reason, frozen=True):
    words = "You may offer {in_war} alliance in a war season, and {in_peace} in peace years."
    without_peace = "You may offer {in_war} {in_war:alliance|alliances} a turn."
    in_war: int
    in_peace: int


class NotAllied(Reason, frozen=True):
    words = "You are not allied with {kingdom}."
    kingdom: KingdomCode


class SameKingdomTwice(Reason, frozen=True):
    words = "Name two different kingdoms."


class NoQuarrelStirred(Reason, frozen=True):
    words = "The envoy could stir up no quarrel between those two courts."


class NoOfferInReturn(Reason, frozen=True):
    words = "{kingdom} made no offer in return, but has been told of yours."
    kingdom: KingdomCode


class AllianceAlreadyEnded(Reason, frozen=True):
    words = "The alliance had already ended."


class PrivacyTaken(Reason, frozen=True):
    words = "You have taken the privacy option, which bars address requests both ways."


class TooManyAddressRequests(Reason, frozen=True):
    words = "You may make {most} address requests a turn."
    most: int


class NoPlayerRules(Reason, frozen=True):
    words = "No player ever rules {kingdom}, so nobody would read your letters."
    kingdom: KingdomCode


class AlreadyCorresponding(Reason, frozen=True):
    words = "You can already write to {kingdom}."
    kingdom: KingdomCode


class ReceivesNoLetters(Reason, frozen=True):
    words = "The court of {kingdom} receives no letters."
    kingdom: KingdomCode


class NothingToGive(Reason, frozen=True):
    words = "The treasury holds too little for such a gift."


class GiftCameTo(Reason, frozen=True):
    words = "It came to {talents:,} {talents:talent|talents}."
    talents: Talents


class StillHasAnEar(Reason, frozen=True):
    words = "The court still has an ear for {kingdom}."
    kingdom: KingdomCode


class AlreadySworn(Reason, frozen=True):
    words = "The court of {kingdom} has already sworn not to invade you."
    kingdom: KingdomCode


class TooPoorForTribute(Reason, frozen=True):
    words = "The treasury is {treasury}; tribute needs it to be ADEQUATE or better."
    treasury: Rating


class TributeNeedsEnvoy(Reason, frozen=True):
    words = "Tribute needs an envoy: send someone to negotiate peace with {kingdom}."
    kingdom: KingdomCode


class OnlyOneEnvoyHeard(Reason, frozen=True):
    words = "That court would hear only one of your envoys."


class TributeNotFound(Reason, frozen=True):
    words = "After other tributes the treasury could not find {price:,} talents."
    price: Talents


class NoTreatyNoTribute(Reason, frozen=True):
    words = "No treaty was signed, so nothing was paid."


class WouldNotSign(Reason, frozen=True):
    words = "{kingdom} would not sign."
    kingdom: KingdomCode


class NewTreatyForbids(Reason, frozen=True):
    words = "Your treaty with {kingdom} forbids the invasion."
    kingdom: KingdomCode


class NoWarpactInPeace(Reason, frozen=True):
    words = "Nobody invades in peace years, so there can be no warpact to disrupt."


class NoWarpactFound(Reason, frozen=True):
    words = "There was no warpact: fewer than two kingdoms were invading you."


class WarpactHeld(Reason, frozen=True):
    words = "The invaders stood by one another."


class LostFaithInWarpact(Reason, frozen=True):
    words = "The council lost faith in the warpact, and called it off."
