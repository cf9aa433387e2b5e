"""A dragon and its slayer serve the highest bidders."""

from engine.optional.dragon import amendments, bids, events, reasons
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.DRAGON,
    orders=(bids.BidForDragon, bids.BidForSlayer),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
