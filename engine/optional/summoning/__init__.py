"""Casters call the world's creatures to their armies."""

from engine.optional import hero_reasons
from engine.optional.package import RulePackage
from engine.optional.summoning import adviser, creatures, events, reasons
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.SUMMONING,
    orders=(creatures.Summon,),
    events=events,
    reasons=(hero_reasons, reasons),
    amendments=(adviser,),
)
