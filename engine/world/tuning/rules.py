"""The rules that a world may have or lack."""

from msgspec import Struct

from engine.world.terms import Term, Terrain


class OptionalRule(Term):
    """Each has a field of its name in `RuleSwitches`."""

    ADVENTURES = "adventures"
    INTRIGUE = "intrigue"
    REBELLIONS = "rebellions"
    VASSALS = "vassals"
    RANKS = "ranks"
    CASTLES = "castles"
    CROWN = "crown"
    FAITH = "faith"
    BOOTY = "booty"
    BOUNTIES = "bounties"
    DRAGON = "dragon"
    BLACK_MAGIC = "black-magic"
    BUILDING = "building"
    TEACHING = "teaching"
    SUMMONING = "summoning"
    FORGING = "forging"
    UNDER_DARK = "under-dark"
    NIGHT = "night"


_SWITCHES = {rule: rule.name.lower() for rule in OptionalRule}
# The rules that mean nothing without another
RULES_NEEDED = {OptionalRule.RANKS: OptionalRule.VASSALS, OptionalRule.CROWN: OptionalRule.RANKS}


class RuleSwitches(Struct, frozen=True, kw_only=True):
    """Which optional rules are on."""

    adventures: bool = True  # characters go adventuring, and heroes may do so unbidden
    intrigue: bool = True  # spying, counterspying, fomenting unrest, kidnapping and assassination
    rebellions: bool = True  # disloyal provinces rise against their conquerors
    vassals: bool = False  # a kingdom whose capital is stormed becomes a vassal, and keeps its land
    ranks: bool = False  # vassals bring rank, and notoriety takes the place of goals and pars
    castles: bool = False  # each castle has a class, which can be raised
    crown: bool = False  # the game ends as soon as one kingdom can claim the crown
    faith: bool = False  # gifts to the temple, the archpriest's favours and the ban
    booty: bool = False  # raiders rob the treasury, or carry off slaves
    bounties: bool = False  # prices can be put on monarchs' heads
    dragon: bool = False  # a dragon and its slayer serve the highest bidders
    black_magic: bool = False  # each kingdom's mages find great spells, and cast one a turn
    building: bool = False  # towns grow into cities, forts and roads are built, and armies sack
    teaching: bool = False  # characters learn abilities and spells from others at their court
    summoning: bool = False  # casters call the world's creatures to their armies
    forging: bool = False  # characters make the world's artefacts, and hand them on
    under_dark: bool = False  # the provinces beneath the map are shut to all but tunnellers
    night: bool = False  # an attack can be made by night

    @property
    def terrains(self) -> list[Terrain]:
        """Those that lists and menus offer."""
        return [each for each in Terrain if self.under_dark or each is not Terrain.UNDER_DARK]

    def allow(self, rule: OptionalRule | None) -> bool:
        """Whether what belongs to this rule is in the game. What belongs to none always is."""
        return rule is None or bool(getattr(self, _SWITCHES[rule]))
