"""What there is for a spy or a seer to find."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.realm.court.spellbook import spells_of
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.dice import Dice
from engine.world.facts import (
    AlliesSeen,
    CharacterSeen,
    ForceSeen,
    ForcesSeen,
    LandSurveyed,
    PlanSeen,
    RouteFound,
    StrengthSeen,
    TreasurySeen,
)
from engine.world.state.army import Army, Troop
from engine.world.state.character import Character
from engine.world.terms import KingdomCode, ProvinceId, TroopTypeId
from engine.world.treasury import rate_treasury
from engine.world.troops import troops_of


class Observations:
    """Gives the facts that spies and seers can learn, from one index of the world for a step.

    Where a method takes dice, they blur its counts; without them the counts are exact.
    """

    def __init__(self, play: Play, turn_orders: TurnOrders) -> None:
        self.play, self.world, self._turn_orders = play, play.world, turn_orders

    @cached_property
    def kingdoms(self) -> list[KingdomCode]:
        """In the order of their codes."""
        return sorted(self.world.kingdoms)

    @cached_property
    def plans(self) -> defaultdict[KingdomCode, list[PlanSeen]]:
        """The attacks declared on this turn's sheets."""
        plans = defaultdict(list)
        for invasion in self._turn_orders.peek(IntentToInvade):
            code = invasion.kingdom
            plans[code].append(PlanSeen(kingdom=code, province=invasion.order.province))
        for raid in self._turn_orders.peek(IntentToRaid):
            plan = PlanSeen(kingdom=raid.kingdom, province=raid.order.province, raid=True)
            if plan not in plans[raid.kingdom]:
                plans[raid.kingdom].append(plan)
        return plans

    @cached_property
    def _armies(self) -> defaultdict[ProvinceId, list[Army]]:
        armies = defaultdict(list)
        for army in self.world.all_armies():
            if army.troops:
                armies[army.province].append(army)
        return armies

    @cached_property
    def _characters(self) -> defaultdict[ProvinceId, list[Character]]:
        characters = defaultdict(list)
        for character in self.world.characters():
            characters[character.province].append(character)
        return characters

    def characters_in(self, province: ProvinceId, reader: KingdomCode) -> list[Character]:
        return [each for each in self._characters[province] if each.kingdom != reader]

    def held(self, kingdom: KingdomCode) -> list[ProvinceId]:
        return [province.id for province in self.play.provinces_of(kingdom)]

    def neighbours(self, kingdom: KingdomCode) -> set[KingdomCode]:
        lands, provinces = self.play.scenario.lands, self.world.provinces
        return {provinces[p].owner for held in self.held(kingdom) for p in lands[held].neighbours}

    def stations(self, kingdom: KingdomCode) -> list[ProvinceId]:
        """Where a kingdom's imperial armies and navies stand."""
        armies = self.world.armies[kingdom].values()
        return sorted({army.province for army in armies if army.troops and army.kind.is_imperial})

    def forces(self, province: ProvinceId, reader: KingdomCode, blur: Dice | None) -> ForcesSeen:
        seen = (
            ForceSeen(
                kingdom=army.kingdom,
                troops=self._count(army.troops, blur),
                army=army.id,
                exact=blur is None,
            )
            for army in self._armies[province]
            if army.kingdom != reader
        )
        return ForcesSeen(province=province, forces=tuple(seen))

    def strength(self, kingdom: KingdomCode, blur: Dice | None) -> StrengthSeen:
        troops = troops_of(self.world, self.world.kingdoms[kingdom])
        return StrengthSeen(kingdom=kingdom, troops=self._count(troops, blur))

    def treasury(self, kingdom: KingdomCode) -> TreasurySeen:
        land = sum(not self.play.scenario.lands[each].sea for each in self.held(kingdom))
        rating = rate_treasury(self.play.tuning, self.world.kingdoms[kingdom].treasury, land)
        return TreasurySeen(kingdom=kingdom, rating=rating)

    def allies(self, kingdom: KingdomCode) -> AlliesSeen:
        return AlliesSeen(kingdom=kingdom, allies=tuple(self.world.kingdoms[kingdom].allies))

    def survey(self, province: ProvinceId) -> LandSurveyed:
        loyalty = self.world.provinces[province].loyalty_rating
        return LandSurveyed(province=province, loyalty=loyalty)

    def routes(self, provinces: Iterable[ProvinceId]) -> tuple[RouteFound, ...]:
        through = self.play.scenario.routes_through
        found = {number for province in provinces for number in through[province]}
        return tuple(RouteFound(route=number) for number in sorted(found))

    def glimpse(self, character: Character) -> CharacterSeen:
        return CharacterSeen(
            person=character.person, province=character.province, calling=character.calling
        )

    def portrait(self, character: Character) -> CharacterSeen:
        """A foreign spy takes the measure of the two officers, as their own court cannot."""
        return CharacterSeen(
            person=character.person,
            province=character.province,
            calling=character.calling,
            abilities=character.abilities,
            spells=spells_of(character, self.play.tuning),
        )

    def _count(self, troops: Iterable[Troop], blur: Dice | None) -> dict[TroopTypeId, int]:
        counts, error = tally(troops), self.play.tuning.court.spy_error
        if blur is None:
            return counts
        guesses = {
            key: max(1, blur.rounded(count * blur.uniform(1 - error, 1 + error)))
            for key, count in counts.items()
        }
        return dict(sorted(guesses.items(), key=lambda pair: (-pair[1], pair[0])))
