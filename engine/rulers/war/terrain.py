"""The choice of terrain."""

from engine.rulers.situation import Situation
from engine.rulers.strength import Troops
from engine.world.terms import ProvinceId, Terrain

WALLS = 1.5  # what a fort is thought to be worth to those inside
USUAL_FRONT = 8  # troops abreast
FRONTAGE = 0.12  # how much a wide front favours the stronger side
EASE = 0.08  # how much it matters that the ground is common, and so easy to reach


def best_ground(
    situation: Situation, province: ProvinceId, ours: Troops, theirs: Troops, *, stronger: bool
) -> Terrain:
    """The ground that favours our troops over theirs. Foreign shares are unknown till surveyed."""
    land, troop_strength = situation.scenario.lands[province], situation.troop_strength
    shares = land.terrains
    defending = province in situation.view.provinces
    surveyed = defending or province in situation.view.intel.surveys

    def merit(terrain: Terrain) -> float:
        edge = troop_strength.footing(ours, terrain) / troop_strength.footing(theirs, terrain)
        edge *= troop_strength.people_on(situation.view.kingdom, land, terrain)
        if not defending:
            edge /= troop_strength.people_on(situation.context.owner(province), land, terrain)
        if terrain.is_fort:
            edge *= WALLS if defending else 1 / WALLS
        if not terrain.is_ocean:
            front = len(situation.context.tuning.battle.columns(terrain))
            edge *= (front / USUAL_FRONT) ** (FRONTAGE if stronger else -FRONTAGE)
        return float(edge * shares[terrain] ** EASE if surveyed else edge)

    return max(sorted(shares), key=merit)
