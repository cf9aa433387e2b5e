"""What peace and war with other kingdoms are worth to a ruler, in talents.

Its own strength is taken as the world reckons it, so that a ground tells nothing of its armies.
"""

from functools import cached_property

from engine.rulers.situation import FRESH, Situation
from engine.world.terms import KingdomCode, ProvinceId, Rating

PROVINCE = 2  # what a middling province is worth, in times what it adds to a usual treasury
MOST_LOPSIDED = 2.5  # odds beyond this count no more
DREAD = 1.5  # odds at which a great neighbour is worth paying to stay away
MINOR = 0.3  # how warlike a minor kingdom is, beside a great one
# In provinces, for each turn of peace or of a free hand between equals:
DANGER = 0.05
OPPORTUNITY = 0.035
# What multiplies the danger:
COVETED = 2.0  # they want land of ours
AT_WAR = 2.5  # they have just attacked us
UNDER_TREATY = 0.1  # a treaty holds them back already
SECOND_FRONT = 1.6  # somebody else has just attacked us
# In provinces:
WAR_COST = 0.25  # to attack an equal
WAR_HELP = 0.4  # to have an equal attack our enemy
# How much we want a kingdom harmed, from 0 to 1:
INVADER, RUNAWAY, OBSTACLE, FOE = 1.0, 0.9, 0.6, 0.5
ZEAL = 0.85  # the part of a war's cost that is forgotten, against one whom we most want harmed


class Stakes:
    def __init__(self, situation: Situation) -> None:
        self.situation, self._context = situation, situation.context
        self._us = situation.view.kingdom
        self.province = PROVINCE * self._context.tuning.realm.norm_a_province

    @cached_property
    def _renown(self) -> float:
        return max(1, self.situation.might(self._us))

    @cached_property
    def borders(self) -> dict[KingdomCode, list[ProvinceId]]:
        """Each kingdom's provinces and seazones that touch ours. Allies are among them."""
        lands, ours = self.situation.scenario.lands, self.situation.view.provinces
        borders: dict[KingdomCode, list[ProvinceId]] = {}
        for near in sorted({near for own in ours for near in lands[own].neighbours} - ours.keys()):
            if (owner := self._context.owner(near)) in self.situation.scenario.realms:
                borders.setdefault(owner, []).append(near)
        return borders

    def touches(self, kingdom: KingdomCode, province: ProvinceId) -> bool:
        near = self.situation.scenario.lands[province].neighbours
        return kingdom in map(self._context.owner, near)

    def adjoin(self, first: KingdomCode, second: KingdomCode) -> bool:
        """Whether two other kingdoms have a border."""
        view = self.situation.view
        taken = (province for province, holder in view.conquered.items() if holder == first)
        held = (*self.situation.scenario.homelands[first], *taken)
        return any(self._context.owner(p) == first and self.touches(second, p) for p in held)

    def odds(self, kingdom: KingdomCode) -> float:
        """Its might against ours."""
        return _within_reason(self.situation.might(kingdom) / self._renown)

    def attacked_us(self, kingdom: KingdomCode) -> bool:
        wrong = self.situation.view.intel.wrongs.get(kingdom)
        return bool(wrong and wrong.fact.province and self.situation.turn - wrong.turn <= FRESH + 1)

    def dreads(self, kingdom: KingdomCode) -> bool:
        """Whether it is a far mightier neighbour, and free to invade us."""
        situation, relations = self.situation, self.situation.view.relations
        if kingdom not in self.borders or kingdom in (*self._context.friends, *relations.bound):
            return False
        return situation.scenario.realms[kingdom].playable and self.odds(kingdom) >= DREAD

    def homeland_held_by(self, kingdom: KingdomCode) -> ProvinceId | None:
        return self._first_held(kingdom, self.situation.lost_homes)

    def goal_held_by(self, kingdom: KingdomCode) -> ProvinceId | None:
        return self._first_held(kingdom, list(self._context.realm.goals))

    def _first_held(self, kingdom: KingdomCode, wanted: list[ProvinceId]) -> ProvinceId | None:
        return next((each for each in wanted if self._context.owner(each) == kingdom), None)

    def danger(self, kingdom: KingdomCode) -> float:
        """What we expect to lose to it on each turn."""
        if kingdom not in self.borders or kingdom in self._context.friends:
            return 0
        danger = DANGER * self.province * self._warlike(kingdom) * self.odds(kingdom)
        danger *= COVETED if self.situation.covets_our_land(kingdom) else 1
        danger *= AT_WAR if self.attacked_us(kingdom) else 1
        return danger * (UNDER_TREATY if kingdom in self.situation.view.relations.bound else 1)

    def secret_fear(self, kingdom: KingdomCode) -> float:
        """The further danger that only we know of: weak armies, or a war on another front."""
        weakness = _within_reason(self._renown / max(1, self.situation.own_might))
        beset = any(self.attacked_us(other) for other in self.borders if other != kingdom)
        return self.danger(kingdom) * (max(1, weakness) * (SECOND_FRONT if beset else 1) - 1)

    def opportunity(self, kingdom: KingdomCode) -> float:
        """What we expect to gain on each turn by being free to attack it."""
        if kingdom not in self.borders:
            return 0
        return OPPORTUNITY * self.province * self._warlike(self._us) / self.odds(kingdom)

    def enmity(self, kingdom: KingdomCode) -> float:
        situation = self.situation
        if kingdom in self._context.friends or not situation.size_of(kingdom):
            return 0
        return max(
            INVADER * bool(self.attacked_us(kingdom) or self.homeland_held_by(kingdom)),
            RUNAWAY * (kingdom == situation.runaway),
            OBSTACLE * bool(self.goal_held_by(kingdom)),
            FOE * (kingdom in situation.foes),
        )

    def war_cost(self, enemy: KingdomCode) -> float:
        return WAR_COST * self.province * self.odds(enemy) * (1 - ZEAL * self.enmity(enemy))

    def war_help(self, helper: KingdomCode, enemy: KingdomCode) -> float:
        """What another's attack on a third kingdom is worth to us."""
        if not self.enmity(enemy) or not self.adjoin(helper, enemy):
            return 0
        might = self.situation.might
        weight = min(1, _within_reason(might(helper) / max(1, might(enemy))))
        return WAR_HELP * self.province * self.enmity(enemy) * weight

    def _warlike(self, kingdom: KingdomCode) -> float:
        realm = self.situation.scenario.realms[kingdom]
        nature = (1 + realm.temperament.aggression) / (1 + Rating.GOOD)
        return nature * (1 if realm.playable else MINOR)


def _within_reason(odds: float) -> float:
    return max(1 / MOST_LOPSIDED, min(MOST_LOPSIDED, odds))
