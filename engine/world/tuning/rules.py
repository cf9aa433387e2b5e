"""The rules that a world may have or lack."""

from msgspec import Struct

from engine.world.terms import Term


class OptionalRule(Term):
    """Each has a field of its name in `RuleSwitches`."""

    ADVENTURES = "adventures"
    INTRIGUE = "intrigue"
    REBELLIONS = "rebellions"


class RuleSwitches(Struct, frozen=True, kw_only=True):
    """Which optional rules are on."""

    adventures: bool = True  # characters go adventuring, and heroes may do so unbidden
    intrigue: bool = True  # spying, counterspying, fomenting unrest, kidnapping and assassination
    rebellions: bool = True  # disloyal provinces rise against their conquerors

    def allow(self, rule: OptionalRule | None) -> bool:
        """Whether what belongs to this rule is in the game. What belongs to none always is."""
        return rule is None or bool(getattr(self, rule.name.lower()))
