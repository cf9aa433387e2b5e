"""How well each level of ruler bargains, and whom it takes for a runaway leader."""

from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.world.terms import KingdomCode

MISJUDGMENT = {Level.EASY: 0.5, Level.NORMAL: 0.25, Level.HARD: 0.0}
INITIATIVE = {Level.EASY: 0.45, Level.NORMAL: 0.75, Level.HARD: 1.0}
LEAD = 15  # points of rating by which the leader must be ahead of the third
FIELD = 3


def runaway(situation: Situation) -> KingdomCode | None:
    published = situation.view.standing.published
    if published is None or len(published.places) < FIELD:
        return None
    first, _, third = published.places[:FIELD]
    far_ahead = first.rating - third.rating >= LEAD
    return first.kingdom if far_ahead and first.kingdom != situation.view.kingdom else None
