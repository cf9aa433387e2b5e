"""Prices on monarchs' heads. No event says who offered one."""

from engine.events import Chapter, Event, Urgency
from engine.world.terms import KingdomCode, Talents


class BountyProclaimed(Event, frozen=True, kw_only=True):
    """For the chronicle, and the kingdom itself."""

    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    kingdom: KingdomCode
    talents: Talents  # in all


class BountyCollected(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    kingdom: KingdomCode  # whose monarch was killed
    talents: Talents


class BountyPaidOut(Event, frozen=True, kw_only=True):
    """For the chronicle, which does not name the killer."""

    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    kingdom: KingdomCode
    talents: Talents
