"""The kingdoms of a new world, and the names that they give to its provinces."""

from dataclasses import dataclass
from math import dist

from engine.scenarios.making.geography import Geography
from engine.scenarios.making.names import Namer, Tongue, tongue_of
from engine.scenarios.making.peoples import choose_peoples, country_of
from engine.scenarios.making.settling import Settlement
from engine.world.dice import Dice
from engine.world.scenario import Realm, Scenario
from engine.world.terms import KingdomCode, ProvinceId


@dataclass(frozen=True)
class NewRealm:
    people: Realm  # in the world that lends it
    code: KingdomCode
    name: str
    adjective: str
    homeland: list[ProvinceId]  # the capital, and then the rest from the most fertile down
    tongue: Tongue
    playable: bool

    @property
    def is_offshoot(self) -> bool:
        """A people's first kingdom keeps its name and arms, unless that was a realm of islands."""
        return self.code != self.people.code


class Population:
    def __init__(
        self, lender: Scenario, geography: Geography, settlement: Settlement, dice: Dice
    ) -> None:
        self.lender, self.geography, self.settlement = lender, geography, settlement
        self.namer = Namer(lender, dice)
        self.realms = self._found_realms(dice)
        self.players = [realm for realm in self.realms if realm.playable]
        self.minors = [realm for realm in self.realms if not realm.playable]
        self.names = self._name_provinces()

    def by_nearness(self, province: ProvinceId, realms: list[NewRealm]) -> list[NewRealm]:
        tracts = self.geography.tracts
        return sorted(realms, key=lambda e: dist(tracts[e.homeland[0]].at, tracts[province].at))

    def tongue_at(self, province: ProvinceId) -> Tongue:
        holders = [realm for realm in self.realms if province in realm.homeland]
        return (holders or self.by_nearness(province, self.realms))[0].tongue

    def _found_realms(self, dice: Dice) -> list[NewRealm]:
        lender, tracts = self.lender, self.geography.tracts
        players, minors = self.settlement.players, self.settlement.minors
        countries = [
            [country_of(tracts[province] for province in each) for each in homelands]
            for homelands in (players, minors)
        ]
        peoples = choose_peoples(lender, countries[0], countries[1], dice)
        realms: list[NewRealm] = []
        for people, homeland in zip(peoples, [*players, *minors], strict=True):
            places = [lender.lands[each].name for each in lender.homelands[people.code]]
            tongue = tongue_of(people, places)
            code, name, adjective = people.code, people.name, people.adjective
            if any(each.code == code for each in realms) or _is_islands(lender, code):
                name, adjective = self.namer.realm(tongue)
                code = self.namer.code(name)
            capital, *rest = homeland
            rest.sort(key=lambda each: -tracts[each].fertility)
            playable = homeland in players
            realms.append(
                NewRealm(people, code, name, adjective, [capital, *rest], tongue, playable)
            )
        return realms

    def _name_provinces(self) -> dict[ProvinceId, str]:
        names = {realm.homeland[0]: self.namer.word(realm.tongue) for realm in self.realms}
        for tract in self.geography.tracts.values():
            if tract.sea:
                names[tract.id] = self.namer.seazone(tract, self.tongue_at(tract.id))
            elif tract.id not in names:
                coast, island = (
                    self.geography.is_coast(tract.id),
                    not self.geography.ashore(tract.id),
                )
                tongue = self.tongue_at(tract.id)
                names[tract.id] = self.namer.province(tract, tongue, coast=coast, island=island)
        return names


def _is_islands(lender: Scenario, code: KingdomCode) -> bool:
    borders = (each for home in lender.homelands[code] for each in lender.lands[home].neighbours)
    return all(lender.lands[each].sea or lender.lands[each].home == code for each in borders)
