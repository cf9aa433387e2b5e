"""Characters learn abilities and spells from others at their court."""

from engine.optional import hero_reasons
from engine.optional.package import RulePackage
from engine.optional.teaching import adviser, events, lessons, reasons
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.TEACHING,
    orders=(lessons.LearnAbility, lessons.LearnSpell),
    events=events,
    reasons=(hero_reasons, reasons),
    amendments=(adviser,),
)
