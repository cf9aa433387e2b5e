"""An attack can be made by night."""

from engine.optional.night import amendments, attacks, reasons
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.NIGHT,
    orders=(attacks.AttackByNight,),
    reasons=(reasons,),
    amendments=(amendments,),
)
