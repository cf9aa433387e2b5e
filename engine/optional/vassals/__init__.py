"""A kingdom whose capital is stormed becomes a vassal, and may win its freedom again."""

from engine.optional.package import RulePackage
from engine.optional.vassals import (
    adviser,
    amendments,
    call_to_war,
    events,
    prizes,
    reasons,
    revolt,
    subjugation,
)
from engine.world.tuning.rules import OptionalRule

PACKAGE = RulePackage(
    OptionalRule.VASSALS,
    orders=(revolt.Rebel, subjugation.Submit, call_to_war.CallVassal),
    events=events,
    reasons=(reasons,),
    amendments=(amendments, prizes, adviser),
)
