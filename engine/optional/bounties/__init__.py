"""Prices can be put on monarchs' heads."""

from engine.optional.bounties import adviser, events, prices
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.BOUNTIES,
    orders=(prices.OfferBounty,),
    events=events,
    amendments=(adviser,),
)
