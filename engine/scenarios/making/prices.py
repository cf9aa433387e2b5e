"""Prices each people's troops so that money buys every player the same strength.

In their own world some peoples fight cheaply and others dearly, and their pars make up for it.
"""

from collections.abc import Callable
from statistics import fmean, median

from msgspec.structs import replace

from engine.combat.profile import LOOSE, profile_of, worth
from engine.scenarios.checks.forces import DEAREST_TROOP
from engine.scenarios.making.forces import troop_mix
from engine.world.scenario import Realm, Scenario, TroopType
from engine.world.terms import Terrain

GROUNDS = (Terrain.OPEN, Terrain.HILLS, Terrain.FOREST, Terrain.MOUNTAINS)
# A battle's front is narrow, so twice the worth is more than twice as good. Fitted to whole games.
WORTH_CURVE = 1.2


def fairly_priced(lender: Scenario, people: Realm, usual_value: float) -> list[TroopType]:
    """Its troop types. Those that it raises by land all change in price by the same part."""
    change = value_for_money(lender, people) / usual_value
    return [
        kind
        if kind.mercenary or kind.troop_class.is_naval
        else replace(
            kind,
            price=min(DEAREST_TROOP, max(1, round(kind.price * change))),
            upkeep=min(DEAREST_TROOP, max(min(1, kind.upkeep), round(kind.upkeep * change))),
        )
        for kind in map(lender.troop_types.__getitem__, people.troop_types)
    ]


def usual_value_for_money(lender: Scenario) -> float:
    return median(value_for_money(lender, e) for e in lender.realms.values() if e.playable)


def value_for_money(lender: Scenario, people: Realm) -> float:
    mix = troop_mix([lender.troop_types[each] for each in people.troop_types], people)
    battle = lender.tuning.battle

    def mean(figure: Callable[[TroopType], float]) -> float:
        return fmean(list(map(figure, mix)), list(mix.values()))

    def strength(kind: TroopType) -> float:
        return fmean(worth(profile_of(kind, each, battle), LOOSE, battle) for each in GROUNDS)

    return float(max(mean(strength), 1e-6) ** WORTH_CURVE) / mean(lambda kind: kind.price)
