"""The provinces, areas and adventures of a new world, as its files hold them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.scenarios.file_formats import AreaEntry, ProvinceEntry
from engine.scenarios.making import forces, prose
from engine.scenarios.making.geography import Tract, in_percent
from engine.scenarios.making.peoples import counterparts
from engine.scenarios.making.realms import Population
from engine.world.dice import Dice
from engine.world.scenario import Quest, TroopType
from engine.world.terms import KingdomCode, Rating, Terrain

# Of a homeland's provinces, in its order.
PLAYERS_WEALTH = (Rating.EXCELLENT, Rating.GOOD, Rating.GOOD, Rating.ADEQUATE, Rating.ADEQUATE)
PLAYERS_LEVY = (Rating.GOOD, Rating.GOOD, Rating.GOOD, Rating.GOOD, Rating.ADEQUATE)
MINORS_WEALTH = (Rating.GOOD, Rating.ADEQUATE)
FORT_SHARE = 15


class LandWriter:
    def __init__(
        self, population: Population, troops: Mapping[KingdomCode, Sequence[TroopType]], dice: Dice
    ) -> None:
        """`troops` are each people's types, under the names that they have in this world."""
        self.troops = troops
        self.population, self.tracts = population, population.geography.tracts
        self.likes = counterparts(population.lender, self.tracts.values(), dice)
        self.areas: list[AreaEntry] = []
        self.provinces: list[ProvinceEntry] = []
        self._add_homelands()
        self._add_wilds()
        self._add_seas()
        self.provinces.sort(key=lambda entry: entry.id)

    def adventures(self) -> tuple[Quest, ...]:
        """Each is met in country like that in which its own world has it."""
        moved = (
            replace(
                quest,
                provinces=tuple(e for e in self.tracts if self.likes[e].id in quest.provinces),
            )
            for quest in self.population.lender.adventures
        )
        return tuple(quest for quest in moved if quest.provinces)

    def _add_homelands(self) -> None:
        for realm in self.population.realms:
            for place, province in enumerate(realm.homeland):
                wealth = (PLAYERS_WEALTH if realm.playable else MINORS_WEALTH)[place]
                levy = PLAYERS_LEVY[place] if realm.playable else Rating.ADEQUATE
                fort = None if place else Terrain.FORT_A if realm.playable else Terrain.FORT_B
                self._add(self.tracts[province], realm.code, wealth, levy, fort)

    def _add_wilds(self) -> None:
        population = self.population
        for provinces in population.settlement.areas:
            first = self.tracts[provinces[0]]
            name, adjective = population.namer.area(
                first.main_terrain, population.tongue_at(first.id)
            )
            near = population.by_nearness(first.id, population.minors or population.players)
            people = near[0].people.code
            area = AreaEntry(
                code=population.namer.code(adjective),
                name=name,
                adjective=adjective,
                summary=prose.summary(population.geography, provinces),
                troop_list=people,
            )
            if population.settlement.plan.for_the_crown:
                area = replace(area, armies=forces.weak_garrisons(self.troops[people], provinces))
            elif (plan := population.settlement.plan).unlike_races:
                price = forces.usual_price(population.lender, plan)
                armies = forces.garrisons_by_cost(self.troops[people], provinces, price)
                area = replace(area, armies=armies)
            self.areas.append(area)
            for tract in map(self.tracts.__getitem__, provinces):
                self._add(tract, area.code, _natural_wealth(tract), Rating.ADEQUATE)

    def _add_seas(self) -> None:
        code = self.population.namer.code("Seas")
        summary = "Fishermen and rovers, who answer to no crown."
        self.areas.append(
            AreaEntry(code=code, name="the Open Seas", adjective="Sea-rover", summary=summary)
        )
        for tract in self.tracts.values():
            if tract.sea:
                self._add(tract, code, _natural_wealth(tract), Rating.POOR)

    def _add(
        self, tract: Tract, home: str, wealth: Rating, levy: Rating, fort: Terrain | None = None
    ) -> None:
        terrains = tract.terrains
        if fort:
            terrains = in_percent(terrains, 100 - FORT_SHARE) | {fort: FORT_SHARE}
        like = self.likes[tract.id]
        entry = ProvinceEntry(
            id=tract.id,
            name=self.population.names[tract.id],
            home=home,
            terrains=terrains,
            climate=tract.climate,
            wealth=wealth,
            levy=levy,
            levy_class=None if tract.sea or like.sea else like.levy_class,
            sea=tract.sea,
            beneath=tract.beneath,
        )
        self.provinces.append(entry)


def _natural_wealth(tract: Tract) -> Rating:
    return min(Rating.nearest(tract.fertility), Rating.GOOD)
