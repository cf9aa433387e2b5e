"""Gifts to the temple, the archpriest's favours and the ban."""

from engine.optional.faith import amendments, events, offerings, reasons
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.FAITH,
    orders=(offerings.Donate, offerings.RobTemple),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
