"""Each kingdom's mages find great spells, and cast one a turn."""

from engine.optional.black_magic import amendments, events, mages, reasons, spells
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.BLACK_MAGIC,
    orders=(mages.PayMages, *spells.CASTINGS, mages.DiscardSpell),
    events=events,
    reasons=(reasons,),
    amendments=(amendments,),
)
