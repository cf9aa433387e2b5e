"""The kingdoms' files of a new world, and the regions that hold their peoples' troops."""

from itertools import chain, count

from msgspec.structs import replace

from engine.scenarios.conversion import slug
from engine.scenarios.file_formats import KingdomFile, Region, Way
from engine.scenarios.limits import LONGEST_NAME
from engine.scenarios.making import forces, prose
from engine.scenarios.making.courts import first_court
from engine.scenarios.making.plan import FOR_LAND
from engine.scenarios.making.prices import fairly_priced, usual_value_for_money
from engine.scenarios.making.realms import NewRealm, Population
from engine.world.dice import Dice
from engine.world.scenario import Aim, Measure, Realm, TroopType
from engine.world.terms import Gender, KingdomCode, Rating

PAR_TURNS = 20
VICTORY = {
    Measure.LAND: Aim(weight=45, par=2 * FOR_LAND.homeland),
    Measure.IMPERIAL: Aim(weight=15, par=50),
    Measure.BATTLES: Aim(weight=15, par=8),
    Measure.HOME: Aim(weight=15, par=100),
    Measure.WEALTH: Aim(weight=10, par=120),
}
VICTORY_WITH_CITIES = VICTORY | {
    Measure.LAND: Aim(weight=30, par=2 * FOR_LAND.homeland),
    Measure.CITIES: Aim(weight=15, par=15),
}
RIVALS = 2


class KingdomWriter:
    def __init__(self, population: Population, dice: Dice) -> None:
        self.population, self.dice = population, dice
        self.plan = population.settlement.plan
        self.price = forces.usual_price(population.lender, self.plan)
        self.taken: set[str] = set()  # characters' names
        self.troop_names = set(map(slug, population.lender.creatures))  # as slugs
        self.troops = self._troop_types()
        peoples = population.lender.realms
        self.boats = {
            code: self._troop_name(f"{peoples[code].adjective} Longboats", peoples[code])
            for code in self.troops
            if not self.plan.unlike_races
        }

    def regions(self) -> dict[str, Region]:
        """One for each people, under the code that it has in its own world."""
        peoples = self.population.lender.realms
        return {
            code: Region(
                troops=forces.troop_list(types, self.boats.get(code)),
                names=peoples[code].names,
                leanings=peoples[code].leanings,
                traits=peoples[code].traits,
            )
            for code, types in self.troops.items()
        }

    def file(self, realm: NewRealm) -> KingdomFile:
        population, people, homeland = self.population, realm.people, realm.homeland
        rivals = [e for e in population.by_nearness(homeland[0], population.players) if e != realm]
        mix = forces.troop_mix(self.troops[people.code], people)
        playable, tuning = realm.playable, population.lender.tuning
        armies = forces.first_armies(
            mix, homeland, self.price, self.plan, tuning, playable=playable
        )
        imperial = [army.id for army in armies if army.province]
        file = KingdomFile(
            code=realm.code,
            name=realm.name,
            adjective=realm.adjective,
            arms=None if realm.is_offshoot else people.arms,
            playable=realm.playable,
            region=people.code,
            capital=homeland[0],
            treasury=Rating.GOOD if realm.playable else Rating.ADEQUATE,
            king_title=people.king_title,
            queen_title=people.queen_title,
            temperament=replace(people.temperament, rivals=()),
            summary=prose.summary(population.geography, homeland),
            armies=armies,
            **first_court(
                people, homeland, imperial, self.taken, self.plan, self.dice, playable=playable
            ),
        )
        return self._for_a_player(file, realm, rivals[:RIVALS]) if realm.playable else file

    def _for_a_player(
        self, file: KingdomFile, realm: NewRealm, rivals: list[NewRealm]
    ) -> KingdomFile:
        population, monarch = self.population, file.court[0]
        title = file.queen_title if monarch.gender is Gender.FEMALE else file.king_title
        has_traits = any(each.people.traits for each in population.players)
        of_old_home = (Way.SEAFARING, Way.TRADE)
        ways = tuple(way for way in map(Way, realm.people.ways) if way not in of_old_home)
        seat = (
            f"{title} {monarch.name}",
            population.names[file.capital],
            prose.quarter(population.geography, file.capital),
            [each.name for each in rivals],
        )
        if self.plan.for_the_crown:
            hints = prose.crown_hints(population, realm, rivals[0], traits=has_traits)
            return replace(file, ways=ways, history=prose.crown_history(*seat), hints=tuple(hints))
        place = population.players.index(realm)
        goals = population.settlement.goals[place]
        return replace(
            file,
            goals=goals,
            victory=VICTORY_WITH_CITIES if population.lender.tuning.rules.building else VICTORY,
            ways=ways,
            history=prose.history(*seat, population.minors[place].name),
            hints=tuple(prose.hints(goals, population.names, rivals[0].name, traits=has_traits)),
        )

    def _troop_types(self) -> dict[KingdomCode, list[TroopType]]:
        types: dict[KingdomCode, list[TroopType]] = {}
        lender = self.population.lender
        usual = usual_value_for_money(lender)
        for people in (realm.people for realm in self.population.realms):
            if people.code not in types:
                priced = (
                    [lender.troop_types[each] for each in people.troop_types]
                    if self.plan.unlike_races
                    else fairly_priced(lender, people, usual)
                )
                types[people.code] = [
                    replace(kind, name=self._troop_name(kind.name, people)) for kind in priced
                ]
        return types

    def _troop_name(self, wanted: str, people: Realm) -> str:
        """A type's name is unique in a world, so one that peoples share gets each one's name."""
        fitting = [wanted, f"{wanted} {people.code}"]
        if not wanted.startswith(people.adjective):
            fitting.insert(1, f"{people.adjective} {wanted}")
        numbered = (f"{wanted[: LONGEST_NAME - 5].strip()} {number}" for number in count(2))
        name = next(
            each
            for each in chain(fitting, numbered)
            if slug(each) not in self.troop_names and len(each) <= LONGEST_NAME
        )
        self.troop_names.add(slug(name))
        return name
