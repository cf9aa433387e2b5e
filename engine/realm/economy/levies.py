"""Home provinces levy troops for their provincial armies."""

from collections import defaultdict

from engine.events.realm import Levied
from engine.realm.economy.yields import seasons_in_turn
from engine.realm.play import Play
from engine.world.amendments import amendable
from engine.world.army_facts import garrison, tally
from engine.world.scenario import Land, Scenario, TroopType
from engine.world.state.army import Troop
from engine.world.terms import KingdomCode, ProvinceId, TroopClass, TroopTypeId
from engine.world.traits import over_terrains, times
from engine.world.troops import recruit


def levy(play: Play) -> None:
    levied: defaultdict[KingdomCode, dict[ProvinceId, list[Troop]]] = defaultdict(dict)
    for land in play.scenario.lands.values():
        at_home = not land.sea and play.world.provinces[land.id].owner == land.home
        if at_home and (count := _due(play, land)):
            troops = recruit(play.world, land.home, levy_type(play.scenario, land), count)
            garrison(play.world, play.scenario, land.id).troops += troops
            levied[land.home][land.id] = troops
    for code, by_province in levied.items():
        troops = [troop for each in by_province.values() for troop in each]
        play.tell(code, Levied(provinces=tuple(by_province), troops=tally(troops)))


def _due(play: Play, land: Land) -> int:
    numbers = play.tuning.realm
    room = numbers.levy_limit[land.levy] - len(garrison(play.world, play.scenario, land.id).troops)
    kingdom = play.world.kingdoms.get(land.home)
    if room <= 0 or (kingdom and kingdom.treasury < 0):
        return 0
    return min(room, play.dice("levy", land.id).rounded(expected_levy(play, land)))


@amendable
def expected_levy(play: Play, land: Land) -> float:
    seasons = seasons_in_turn(play.tuning, play.date.season, play.years).levies
    willing = play.world.provinces[land.id].productivity / 100
    expected = play.tuning.realm.levy_rate[land.levy] * seasons * willing
    if people := play.scenario.peoples.get(land.home):
        expected *= times(people.levies + over_terrains(people.levies_in, land.terrains))
    return expected


def levy_type(scenario: Scenario, land: Land) -> TroopTypeId:
    """The home kingdom's own type that is nearest to the class which the province breeds."""
    wanted = land.levy_class or TroopClass.MEDIUM_INFANTRY
    if realm := scenario.realms.get(land.home):
        keys = list(realm.troop_types)
    else:
        keys = sorted({key for army in scenario.areas[land.home].armies for key in army.troops})
    own = [
        kind
        for kind in (scenario.troop_types[key] for key in keys)
        if not (kind.mercenary or kind.imperial or kind.troop_class.is_naval)
    ]

    def unlikeness(kind: TroopType) -> tuple[bool, bool, bool, int]:
        has = kind.troop_class
        return (
            has is not wanted,
            has.is_mounted != wanted.is_mounted,
            has.is_archer != wanted.is_archer,
            kind.price,
        )

    return min(own, key=unlikeness, default=scenario.standard_type(TroopClass.MILITIA)).id
