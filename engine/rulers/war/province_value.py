"""What a foreign province is worth to a kingdom, and whether it is in the mood to take it."""

from math import fsum
from typing import NamedTuple

from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.situation import Situation
from engine.rulers.war.openings import Opening, opening
from engine.world.amendments import amendable
from engine.world.paths import surroundings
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
        self.obligations, self._may_betray = Obligations(situation), may_betray
        self.situation, self.context = situation, situation.context
        self.rules = situation.rules
        self.goals = situation.view.goals_to_take(self.context.scenario)
        self.roads: dict[ProvinceId, int] = {}
        for goal in self.goals:
            for province, steps in surroundings(self.context.scenario, goal, ROAD).items():
                self.roads[province] = min(steps, self.roads.get(province, steps))
        held = (self.roads[p] for p in situation.view.provinces if p in self.roads)
        self.nearest = min(held, default=ROAD + 1)
        self._openings: dict[KingdomCode, Opening] = {}

    def appraise(self, province: ProvinceId) -> Prize:
        """It is worth nothing if the kingdom has promised to leave it alone, and means to."""
        prize, promises = prize_of(self, province), self.obligations
        if province in self.situation.left_to_team_mates:
            return prize._replace(worth=0)
        if not promises.forbids(province):
            return prize
        tempted = self._may_betray and promises.would_break_for(province, prize.worth)
        return prize if tempted else prize._replace(worth=0)

    def on_its_merits(self, province: ProvinceId) -> Prize:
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
            **further_motives(situation, province),
            f"{land.name} would round off the border": 0.15 * ours,
        }
        taste = situation.mood("prize", province).uniform(0.85, 1.15)
        worth, reason = fsum(motives.values()) * taste, max(motives, key=motives.__getitem__)
        if situation.is_home(province):
            return Prize(province, worth, reason)
        if owner not in self._openings:
            self._openings[owner] = opening(situation, owner, self.obligations)
        appeal, cause = self._openings[owner]
        if lost:
            worth *= SLIPPERY**lost.fact.times
        return Prize(province, worth * appeal * self._focus(province), cause or reason)

    def _focus(self, province: ProvinceId) -> float:
        """One war at a time, and none for what a mightier neighbour would only take from us."""
        situation, realms = self.situation, self.context.scenario.realms
        if not self.context.realm.playable:
            return 1
        if self.context.owner(province) in self.obligations.wars:
            return 1
        elsewhere = situation.fronts and self.context.owner(province) not in situation.fronts
        if elsewhere and situation.invaders:
            return FOLLY
        contested = any(province in realms[code].goals for code in situation.threats)
        return DISTRACTION if elsewhere or contested else 1


@amendable
def prize_of(valuer: ProvinceValuer, province: ProvinceId) -> Prize:
    return valuer.on_its_merits(province)


@amendable
def further_motives(situation: Situation, province: ProvinceId) -> dict[str, float]:
    """Other reasons to want a province, each with its weight."""
    return {}


@amendable
def help_expected(situation: Situation) -> float:
    """The strength that others are expected to add to one invasion."""
    return 0


def wants_more_land(situation: Situation) -> bool:
    """Whether a kingdom wants land beyond its own home provinces, which it always wants back."""
    context, aggression = situation.context, situation.temperament.aggression
    homeland = len(context.scenario.homelands[context.view.kingdom])
    if not context.realm.playable:
        room = len(situation.land) < homeland + MINOR_REACH
        return room and situation.mood("ambition").chance(MINOR_ZEAL * aggression)
    return can_digest_more(situation)


@amendable
def can_digest_more(situation: Situation) -> bool:
    context, aggression = situation.context, situation.temperament.aggression
    holdings = (context.view.provinces[province] for province in situation.land)
    sullen = sum(held.loyalty <= Rating.POOR for held in holdings)
    return situation.last_days or sullen <= 1 + aggression // 2 + len(situation.land) // 6
