"""Faith, as every rule may change it, and what it does to taxes. Without the rule there is none."""

from engine.world.state.temple import HIGHEST_FAITH
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning


def shift_faith(world: World, kingdom: KingdomCode, by: int) -> int:
    """Raise or lower a kingdom's faith as far as it goes, and return the change."""
    devotion = world.devotions.get(kingdom)
    if devotion is None:
        return 0
    before, devotion.faith = devotion.faith, max(0, min(HIGHEST_FAITH, devotion.faith + by))
    return devotion.faith - before


def piety(world: World, tuning: Tuning, kingdom: KingdomCode) -> float:
    """What an honorary title and the ban multiply a kingdom's taxes by."""
    devotion = world.devotions.get(kingdom)
    if devotion is None:
        return 1
    shunned = tuning.faith.ban_tax * (world.temple.banned == kingdom)
    return (1 + tuning.faith.title_tax * devotion.title) * (1 - shunned)
