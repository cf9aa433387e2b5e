"""The provinces beneath the map are shut to all but tunnellers."""

from engine.optional.package import RulePackage
from engine.optional.under_dark import adviser, amendments, events, reasons, tunnels
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.UNDER_DARK,
    orders=(tunnels.DigTunnel,),
    events=events,
    reasons=(reasons,),
    amendments=(amendments, adviser),
)
