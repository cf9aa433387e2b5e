"""What a foreign province is worth to a kingdom, and whether it is in the mood to take it."""

from math import fsum
from typing import NamedTuple

from engine.realm.settlements import total_size
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.situation import Situation
from engine.rulers.war.castle_value import worth_among_vassals
from engine.rulers.war.openings import Opening, opening, special_cause
from engine.world.paths import distances
from engine.world.scenario import Measure
from engine.world.terms import KingdomCode, ProvinceId, Rating

ROAD = 4  # provinces: how far off a goal still draws an army towards it
RESOLVE = 3  # times, that a shrewd ruler values its goals and the way to them, until it loses one
SLIPPERY = 0.18  # what a foreign prize is worth, for each time that we have held it and lost it
DISTRACTION = 0.4  # and if the armies are needed against another enemy
FOLLY = 0.33  # and if that enemy is already invading
MINOR_REACH = 2  # the most provinces that a minor kingdom adds to its own
MINOR_ZEAL = 0.12  # the chance that it wants any, for each point of aggression


class Prize(NamedTuple):
    """A province that might be invaded, with its worth and the reason for it."""

    province: ProvinceId
    worth: float  # about 1 for a middling province
    reason: str


class ProvinceValuer:
    """Works out what foreign provinces are worth to one kingdom."""

    def __init__(self, situation: Situation, *, may_betray: bool = False) -> None:
        self._obligations, self._may_betray = Obligations(situation), may_betray
        self.situation, self.context = situation, situation.context
        self.goals = situation.view.goals_to_take(self.context.scenario)
        self.roads: dict[ProvinceId, int] = {}
        for goal in self.goals:
            for province, steps in distances(self.context.scenario, goal, bool, ROAD).items():
                self.roads[province] = min(steps, self.roads.get(province, steps))
        held = (self.roads[p] for p in situation.view.provinces if p in self.roads)
        self.nearest = min(held, default=ROAD + 1)
        self._openings: dict[KingdomCode, Opening] = {}

    def appraise(self, province: ProvinceId) -> Prize:
        """It is worth nothing if the kingdom has promised to leave it alone, and means to."""
        among_vassals, promises = self.context.tuning.rules.vassals, self._obligations
        prize = self._as_a_step(province) if among_vassals else self._on_its_merits(province)
        if province in self.situation.left_to_team_mates:
            return prize._replace(worth=0)
        if not promises.forbids(province):
            return prize
        tempted = self._may_betray and promises.would_break_for(province, prize.worth)
        return prize if tempted else prize._replace(worth=0)

    def _as_a_step(self, province: ProvinceId) -> Prize:
        """Every neighbour is a rival for the crown, so none is left alone for want of a quarrel."""
        situation, owner = self.situation, self.context.owner(province)
        worth, reason = worth_among_vassals(situation, province)
        cause = special_cause(situation, owner, self._obligations)
        taste = situation.mood("prize", province).uniform(0.85, 1.15)
        return Prize(province, worth * cause.appeal * taste, cause.reason or reason)

    def _on_its_merits(self, province: ProvinceId) -> Prize:
        situation, owner = self.situation, self.context.owner(province)
        land, empire = self.context.scenario.lands[province], situation.cares_for(Measure.IMPERIAL)
        on_the_road = self.roads.get(province, ROAD + 1) < max(2, self.nearest)
        ours = sum(near in situation.view.provinces for near in land.neighbours)
        lost = situation.view.intel.losses.get(province)
        resolve = RESOLVE if situation.shrewd and not lost else 1
        motives = {
            f"{land.name} is ours by right": situation.is_home(province)
            * (3 + 6 * situation.cares_for(Measure.HOME)),
            f"{land.name} is an imperial goal": (province in self.goals)
            * (2.5 + 10 * empire)
            * resolve,
            f"{land.name} lies on the way to a goal": on_the_road * (1 + 3 * empire) * resolve,
            f"{land.name} is an enemy's": min(1.0, situation.hostility(owner) / 5),
            f"{land.name} is rich": land.wealth * (0.1 + 0.3 * situation.cares_for(Measure.WEALTH)),
            f"{land.name} is weakly held": 0.3 + situation.cares_for(Measure.LAND),
            f"{land.name} has a settlement worth having": total_size(
                situation.view.buildings, [province]
            )
            * (0.1 + situation.cares_for(Measure.CITIES)),
            f"{land.name} would round off the border": 0.15 * ours,
        }
        taste = situation.mood("prize", province).uniform(0.85, 1.15)
        worth, reason = fsum(motives.values()) * taste, max(motives, key=motives.__getitem__)
        if situation.is_home(province):
            return Prize(province, worth, reason)
        if owner not in self._openings:
            self._openings[owner] = opening(situation, owner, self._obligations)
        appeal, cause = self._openings[owner]
        if lost:
            worth *= SLIPPERY**lost.fact.times
        return Prize(province, worth * appeal * self._focus(province), cause or reason)

    def _focus(self, province: ProvinceId) -> float:
        """One war at a time, and none for what a mightier neighbour would only take from us."""
        situation, realms = self.situation, self.context.scenario.realms
        if not self.context.realm.playable:
            return 1
        if self.context.owner(province) in self._obligations.wars:
            return 1
        elsewhere = situation.fronts and self.context.owner(province) not in situation.fronts
        if elsewhere and situation.invaders:
            return FOLLY
        contested = any(province in realms[code].goals for code in situation.threats)
        return DISTRACTION if elsewhere or contested else 1


def wants_more_land(situation: Situation) -> bool:
    """Whether a kingdom wants land beyond its own home provinces, which it always wants back."""
    context, aggression = situation.context, situation.temperament.aggression
    homeland = len(context.scenario.homelands[context.view.kingdom])
    if not context.realm.playable:
        room = len(situation.land) < homeland + MINOR_REACH
        return room and situation.mood("ambition").chance(MINOR_ZEAL * aggression)
    if context.tuning.rules.vassals:
        return True
    holdings = (context.view.provinces[province] for province in situation.land)
    sullen = sum(held.loyalty <= Rating.POOR for held in holdings)
    return situation.last_days or sullen <= 1 + aggression // 2 + len(situation.land) // 6
