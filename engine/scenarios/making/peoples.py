"""Finds, in the world that lends its peoples, those who would be at home in each new land."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from engine.scenarios.making.geography import Tract
from engine.world.dice import Dice
from engine.world.scenario import Land, Realm, Scenario
from engine.world.terms import Climate, ProvinceId, Terrain

Country = dict[Terrain | Climate, int]  # percent of each terrain, and again of each climate

WHIM = 45  # points of likeness that chance may add, so that worlds differ in their peoples


def country_of(lands: Iterable[Land | Tract]) -> Country:
    shares: Counter[Terrain | Climate] = Counter()
    listed = list(lands)
    for land in listed:
        shares[land.climate] += 100
        for terrain, share in land.terrains.items():
            # Every homeland is on the surface, where a people of the deep takes to the mountains.
            shares[Terrain.MOUNTAINS if terrain is Terrain.UNDER_DARK else terrain] += share
    return {kind: share // len(listed) for kind, share in shares.items()}


def likeness(one: Country, other: Country) -> int:
    """From 0 to 200."""
    return sum(min(share, other.get(kind, 0)) for kind, share in one.items())


def choose_peoples(
    lender: Scenario, players: Sequence[Country], minors: Sequence[Country], dice: Dice
) -> list[Realm]:
    """One for each player and then each minor kingdom. None comes twice while another is unused."""
    homes = {
        code: country_of(lender.lands[province] for province in lender.homelands[code])
        for code in lender.realms
    }
    used: Counter[str] = Counter()

    def choose(country: Country, *, playable: bool) -> Realm:
        def merit(realm: Realm) -> tuple[int, bool, float]:
            fit = likeness(country, homes[realm.code]) + dice.uniform(0, WHIM)
            return -used[realm.code], realm.playable == playable, fit

        chosen = max((e for e in lender.realms.values() if e.playable or not playable), key=merit)
        used[chosen.code] += 1
        return chosen

    def seated(countries: Sequence[Country], *, playable: bool) -> list[Realm]:
        """The last to choose get what is left, so any two change places if they fit better so."""
        chosen = [choose(country, playable=playable) for country in countries]
        for one, other in [*combinations(range(len(chosen)), 2)] * 2:
            here, there = countries[one], countries[other]
            ours, theirs = homes[chosen[one].code], homes[chosen[other].code]
            as_it_is = likeness(here, ours) + likeness(there, theirs)
            if likeness(here, theirs) + likeness(there, ours) > as_it_is:
                chosen[one], chosen[other] = chosen[other], chosen[one]
        return chosen

    return [*seated(players, playable=True), *seated(minors, playable=False)]


def counterparts(lender: Scenario, tracts: Iterable[Tract], dice: Dice) -> dict[ProvinceId, Land]:
    """For each new province or seazone, one of the lender's that is much like it."""
    known = [(land, country_of([land])) for land in lender.lands.values()]
    found = {}
    for tract in tracts:
        country = country_of([tract])
        likest = sorted(known, key=lambda each: -likeness(country, each[1]))
        found[tract.id] = dice.pick(likest[:8])[0]
    return found
