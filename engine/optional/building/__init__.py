"""Towns grow into cities, forts and roads are built, and armies sack."""

from engine.optional.building import amendments, events, reasons, sacking, works
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.BUILDING,
    orders=(works.BuildCity, works.BuildFort, works.BuildRoad, sacking.Sack),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
