"""Offers, their answers, and sharing with allies."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import KingdomCode, ProvinceId


class NoContactGame(Reason, frozen=True):
    words = "This game allows no contact between courts, so it has no offers."


class CourtUnknown(Reason, frozen=True):
    words = "Your court has had no dealings with {kingdom}; send a spy or an envoy there first."
    without_intrigue = "Your court has had no dealings with {kingdom}; seek an alliance first."
    kingdom: KingdomCode


class TooManyOffers(Reason, frozen=True):
    words = "You may make {most} {most:offer|offers} a turn; take one out."
    most: int


class NothingPledged(Reason, frozen=True):
    words = "Say what you offer, what you ask, or both."


class TooManyPledges(Reason, frozen=True):
    words = "Each side of an offer may hold {most} {most:pledge|pledges}; leave one out."
    most: int


class PledgedTwice(Reason, frozen=True):
    words = "One side pledges the same thing twice; keep one of the two."


class TrucesDiffer(Reason, frozen=True):
    words = "A truce holds both sides alike; give it one length."


class TermOutOfRange(Reason, frozen=True):
    words = "A truce, or keeping out of a province, lasts from 1 to {most} turns."
    most: int


class WarDateOutOfRange(Reason, frozen=True):
    words = "An attack must first be prepared; name a turn from {first} to {last} for the war."
    first: int
    last: int


class WarNeedsAThird(Reason, frozen=True):
    words = "A pledge of war names a third kingdom, not one of the two who bargain."


class HoldsNoLand(Reason, frozen=True):
    words = "No land is left to {kingdom} to make war on."
    kingdom: KingdomCode


class KeepsOutOfItsOwn(Reason, frozen=True):
    words = (
        "{province} belongs to {kingdom}, and nobody can keep out of their own land; "
        "put this on the other side."
    )
    province: ProvinceId
    kingdom: KingdomCode


class NotTheirsToGetBack(Reason, frozen=True):
    words = (
        "{who} is no prisoner of yours from {kingdom}. To ask for one of your own people, "
        "put the release on the side that you ask."
    )
    who: NamedCharacter
    kingdom: KingdomCode


class NotTheirsToRelease(Reason, frozen=True):
    words = (
        "{who} is not one of your people in the hands of {kingdom}. To free a prisoner of yours, "
        "put the release on the side that you give."
    )
    who: NamedCharacter
    kingdom: KingdomCode


class NoOfferWaits(Reason, frozen=True):
    words = "No offer from {kingdom} waits for an answer. An offer stands for one turn."
    kingdom: KingdomCode


class ReplacedByCounterOffer(Reason, frozen=True):
    words = "Your answer to the offer from {kingdom} has taken its place."
    kingdom: KingdomCode


class AlreadySharing(Reason, frozen=True):
    words = "You already share what you see with {kingdom}."
    kingdom: KingdomCode


class NotSharing(Reason, frozen=True):
    words = "You share nothing with {kingdom}."
    kingdom: KingdomCode
