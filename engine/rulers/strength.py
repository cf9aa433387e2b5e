"""What troops are worth in a fight. One troop of standard medium infantry counts 1."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import fsum

from engine.combat.profile import LINE, class_on, profile_of, worth
from engine.world.scenario import Land, Scenario, TroopType
from engine.world.state.army import Troop
from engine.world.terms import KingdomCode, Terrain, TroopClass, TroopTypeId
from engine.world.traits import times
from engine.world.tuning import Tuning
from engine.world.tuning.battle import BattleTuning
from engine.world.tuning.charts import GROUND_OF

# Numbers tell twice in a battle, in blows struck and in blows borne, and quality only once.
QUALITY_POWER = 0.6
SHOT_AT = 0.25  # the part of the harm in a battle that missiles do
MENDING = 0.3  # what a troop that always came back would be worth besides
TRAMPLED = 0.6  # the part of its enemies that a troop can trample
PRESSED = 0.5  # the part of its fights in which it faces bigger troops, or more of them
HEALS = 3  # troops that a healer has to tend after a battle
WORTHLESS = 1e-6  # strengths are divided by one another, so none is nothing

Troops = Mapping[TroopTypeId, float]


class TroopStrength:
    """Weighs troops, with one scenario's troop types and one tuning."""

    def __init__(self, scenario: Scenario, tuning: Tuning) -> None:
        self._types, self._battle = scenario.troop_types, tuning.battle
        standard = scenario.standard_type(TroopClass.MEDIUM_INFANTRY)
        self._standard = _worth(standard, self._battle, at_sea=False)
        self._scenario = scenario
        self._known: dict[tuple[TroopTypeId, bool], float] = {}

    def quality(self, kind: TroopTypeId, *, at_sea: bool = False) -> float:
        if (kind, at_sea) not in self._known:
            ratio = _worth(self._types[kind], self._battle, at_sea=at_sea) / self._standard
            self._known[kind, at_sea] = ratio**QUALITY_POWER
        return self._known[kind, at_sea]

    def weigh(self, troops: Troops, *, at_sea: bool = False) -> float:
        return fsum(self.quality(kind, at_sea=at_sea) * count for kind, count in troops.items())

    def weigh_each(self, troops: Iterable[Troop], *, at_sea: bool = False) -> float:
        return fsum(self.quality(troop.type, at_sea=at_sea) for troop in troops)

    def footing(self, troops: Troops, terrain: Terrain) -> float:
        """How well these troops fight on this ground; 1 is as well as most do."""
        charts, column = self._battle.classes, GROUND_OF[terrain]
        percent = fsum(
            charts[class_on(terrain, self._types[kind])].ground[column]
            * count
            * _liking(self._types[kind], terrain)
            for kind, count in troops.items()
        )
        return percent / 100 / sum(troops.values()) if percent else 1.0

    def people_on(self, power: KingdomCode, land: Land, terrain: Terrain) -> float:
        """What a people's traits multiply its blows by, on this ground of this province."""
        people = self._scenario.peoples.get(power)
        return people.in_battle(terrain, at_home=land.home == power) if people else 1

    def advantage(self, land: Land, terrain: Terrain, *armies: tuple[KingdomCode, Troops]) -> float:
        """What traits for the ground multiply the first army's strength by, against the second."""
        if not self._scenario.traits:
            return 1
        ours, theirs = (
            self.people_on(power, land, terrain) * self._mean_liking(troops, terrain)
            for power, troops in armies
        )
        return float((ours / theirs) ** QUALITY_POWER)

    def _mean_liking(self, troops: Troops, terrain: Terrain) -> float:
        liking = fsum(_liking(self._types[kind], terrain) * n for kind, n in troops.items())
        return liking / sum(troops.values()) if liking else 1

    def mounted_share(self, troops: Troops) -> float:
        riders = sum(n for kind, n in troops.items() if self._types[kind].troop_class.is_mounted)
        return riders / max(1, sum(troops.values()))


@lru_cache(maxsize=2048)
def _worth(kind: TroopType, battle: BattleTuning, *, at_sea: bool) -> float:
    """Cached, since it is slow and every ruler asks it of the same types on every turn."""
    terrain = Terrain.SHALLOW_OCEAN if at_sea else Terrain.OPEN
    value = worth(profile_of(kind, terrain, battle), LINE, battle)
    if effects := kind.effects:
        # What tells only at times is counted for the part of a usual battle in which it does.
        clash = (effects.charge + effects.against_charge) * battle.command.charge_worth
        foes = sum(effects.against.values()) / len(TroopClass)
        value *= times(clash + foes + effects.cover * SHOT_AT + effects.recovery * MENDING)
        value *= times(
            effects.trample * TRAMPLED + effects.line * PRESSED + effects.healing * HEALS
        )
        value *= (1 + battle.blows.swarm) ** effects.size
        value /= battle.blows.out_of_reach ** (effects.flight * (1 - SHOT_AT))
        value /= _liking(kind, terrain)  # ground is weighed apart, where it is known
    return max(value, WORTHLESS)


def _liking(kind: TroopType, terrain: Terrain) -> float:
    """What a type's traits for this ground multiply its blows by."""
    if not (effects := kind.effects):
        return 1
    return times(effects.power + effects.terrain.get(terrain, 0)) / times(effects.power)


def has_a_fort(land: Land) -> bool:
    return any(terrain.is_fort for terrain in land.terrains)
