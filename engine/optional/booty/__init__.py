"""Raiders rob the treasury, or carry off slaves."""

from engine.optional.booty import amendments, events, raiding, reasons, slaves
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.BOOTY,
    orders=(raiding.TakeSlaves, slaves.SellSlaves),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
