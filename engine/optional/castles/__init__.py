"""Each castle has a class, which can be raised."""

from engine.optional.castles import amendments, events, raising, reasons
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.CASTLES,
    orders=(raising.RaiseCastle,),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
