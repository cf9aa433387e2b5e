"""Characters make the world's artefacts, and hand them on."""

from engine.optional import hero_reasons
from engine.optional.forging import adviser, artefacts, events, reasons
from engine.optional.package import RulePackage
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.FORGING,
    orders=(artefacts.Forge, artefacts.GiveArtefact),
    events=events,
    reasons=(hero_reasons, reasons),
    amendments=(adviser,),
)
