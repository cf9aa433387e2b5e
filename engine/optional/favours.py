"""The archpriest's favours, which other rules earn and spend. Without faith there are none."""

from engine.realm.play import Play
from engine.world.terms import KingdomCode


def spend_favour(play: Play, kingdom: KingdomCode) -> bool:
    """Use one up, and say whether there was one."""
    devotion = play.world.devotions.get(kingdom)
    if devotion is None or not devotion.favours:
        return False
    devotion.favours -= 1
    return True
