"""Offers, answers, promises and what rulers say."""

from engine.events import Chapter, Event, Urgency
from engine.world.bargains import Answer, Bargain, Promise
from engine.world.facts import Fact, Wrong
from engine.world.speech import Remark
from engine.world.terms import KingdomCode, ProvinceId


class Parley(Event, frozen=True, kw_only=True):
    chapter, urgency, source = Chapter.PARLEYS, Urgency.NOTABLE, "envoys"


class OfferReceived(Parley, frozen=True, kw_only=True):
    """It waits for our answer on the next sheet."""

    urgency = Urgency.PRESSING
    bargain: Bargain
    by_ruler: bool = False  # the computer made it, and not a person
    allied: bool = False  # it comes from an ally


class OfferAnswered(Parley, frozen=True, kw_only=True):
    """The court's answer to our offer. A person's is a bare yes or no."""

    urgency = Urgency.PRESSING
    bargain: Bargain
    answer: Answer


class BargainStruck(Parley, frozen=True, kw_only=True):
    """We have accepted an offer."""

    bargain: Bargain


class OfferLapsed(Parley, frozen=True, kw_only=True):
    """An offer has had no answer. Both sides are told, and neither is told why."""

    urgency = Urgency.ROUTINE
    bargain: Bargain
    ours: bool


class PromiseSettled(Parley, frozen=True, kw_only=True):
    """A promise has ended otherwise than by a breach. Its `state` says how."""

    promise: Promise
    ours: bool


class PromiseBroken(Parley, frozen=True, kw_only=True):
    urgency = Urgency.PRESSING
    promise: Promise
    ours: bool
    province: ProvinceId | None = None  # whose invasion or raid broke it

    def reveals(self) -> list[Fact]:
        return [] if self.ours else [Wrong(kingdom=self.promise.by, gravity=2)]


class RulerSpoke(Parley, frozen=True, kw_only=True):
    kingdom: KingdomCode
    remark: Remark


class SharingChanged(Parley, frozen=True, kw_only=True):
    """An ally has begun, or ceased, to tell us what it sees."""

    urgency = Urgency.ROUTINE
    kingdom: KingdomCode
    shares: bool
