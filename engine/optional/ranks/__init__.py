"""Vassals bring rank, and notoriety takes the place of goals and pars."""

from engine.optional.package import RulePackage
from engine.optional.ranks import adviser, amendments, events
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.RANKS,
    events=events,
    amendments=(amendments, adviser),
)
