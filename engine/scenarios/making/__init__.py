"""The maker of worlds: a fair scenario for any number of players, from a seed."""

from engine.scenarios.making.world import FEWEST_PLAYERS, LONGEST_SEED, MOST_PLAYERS, make_world

__all__ = ["FEWEST_PLAYERS", "LONGEST_SEED", "MOST_PLAYERS", "make_world"]
