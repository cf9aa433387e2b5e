"""The game ends as soon as one kingdom can claim the crown."""

from engine.optional.crown import adviser, events
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.CROWN,
    events=events,
    amendments=(adviser,),
)
