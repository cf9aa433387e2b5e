"""Gives each kingdom a colour that none of its neighbours has."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import count
from math import inf
from typing import NamedTuple

from engine.world.paths import distances
from engine.world.scenario import Scenario
from engine.world.state.vassals import Overlords
from engine.world.terms import KingdomCode, ProvinceId

HUES = 7  # --hue-0 to --hue-6 in atlas.css; a higher colour is one of these, hatched
FEW_PLAYERS = 3 * HUES  # with more, every hue is worn close by

Owners = dict[ProvinceId, KingdomCode]
Hues = dict[KingdomCode, int]  # of overlords


class _Power(NamedTuple):
    code: KingdomCode
    size: int  # provinces and seazones
    touching: frozenset[KingdomCode]


def colour_kingdoms(
    scenario: Scenario, owners: Owners, overlords: Overlords | None = None, kept: Hues | None = None
) -> dict[KingdomCode, int]:
    """A kingdom keeps its first colour until a conquest brings it up against a larger twin.

    Overlords choose first, and `kept` is as for `overlord_hues`.
    """
    first, powers = _opening_colours(scenario), _powers(scenario, owners)
    if not overlords:
        return _colour(powers, first)
    hues = overlord_hues(scenario, owners, overlords, kept or {})
    return _colour(_with_dominions(powers, overlords, hues), first | hues)


def overlord_hues(scenario: Scenario, owners: Owners, overlords: Overlords, kept: Hues) -> Hues:
    """A hue for each overlord, and no two alike. Those for whom none is free are left out.

    Whoever still has a vassal keeps the hue that it has in `kept`. Of the others, the greatest
    choose first, and take their first colour if they can.
    """
    vassals, first = Counter(overlords.values()), _opening_colours(scenario)
    hues = {code: hue for code, hue in kept.items() if code in vassals}
    risen = sorted(vassals.keys() - hues, key=lambda code: (-vassals[code], code))
    risen = risen[: HUES - len(hues)]
    for head in risen:
        if first.get(head, HUES) < HUES and first[head] not in hues.values():
            hues[head] = first[head]
    touching = {power.code: power.touching for power in _powers(scenario, owners)}
    for head in (code for code in risen if code not in hues):
        beside = Counter(first.get(other) for other in touching.get(head, ()))
        free = (hue for hue in range(HUES) if hue not in hues.values())
        hues[head] = min(free, key=beside.__getitem__)
    return hues


def _with_dominions(
    powers: tuple[_Power, ...], overlords: Overlords, hues: Hues
) -> tuple[_Power, ...]:
    """An overlord with a hue counts as larger than any other. A vassal borders on its overlord."""
    world, codes = sum(power.size for power in powers), [power.code for power in powers]
    return tuple(
        _Power(
            code,
            size + world * (code in hues),
            near.union(k for k in codes if code == overlords.get(k) or k == overlords.get(code)),
        )
        for code, size, near in powers
    )


def _opening_colours(scenario: Scenario) -> dict[KingdomCode, int]:
    homes = {province: land.home for province, land in scenario.lands.items()}
    return _first_colours(_powers(scenario, homes), _players_hues(scenario))


def _players_hues(scenario: Scenario) -> tuple[tuple[KingdomCode, int], ...]:
    """A few players soon meet, so each has its own hue, or else shares it with the furthest."""
    players = [realm for realm in scenario.realms.values() if realm.playable]
    if len(players) > FEW_PLAYERS:
        return ()
    hues: dict[KingdomCode, int] = {}
    for realm in players:
        away = distances(scenario, realm.capital, lambda _: True)
        nearest = [inf] * HUES
        for other, hue in hues.items():
            nearest[hue] = min(nearest[hue], away.get(scenario.realms[other].capital, inf))
        hues[realm.code] = nearest.index(max(nearest))
    return tuple(hues.items())


@lru_cache(maxsize=8)
def _first_colours(
    powers: tuple[_Power, ...], wishes: tuple[tuple[KingdomCode, int], ...]
) -> dict[KingdomCode, int]:
    return _colour(powers, dict(wishes))


def _colour(powers: tuple[_Power, ...], wishes: dict[KingdomCode, int]) -> dict[KingdomCode, int]:
    touching = {power.code: power.touching for power in powers}
    colours: dict[KingdomCode, int] = {}

    def taken(code: KingdomCode) -> set[int]:
        return {colours[other] for other in touching[code] if other in colours}

    for code, _, _ in sorted(powers, key=lambda power: (-power.size, power.code)):
        if code in wishes and wishes[code] not in taken(code):
            colours[code] = wishes[code]
    while waiting := [code for code in touching if code not in colours]:
        # The most hemmed in goes first, and takes the hue least seen among those further off.
        code = max(waiting, key=lambda code: (len(taken(code)), len(touching[code]), code))
        barred = taken(code)
        near = Counter(colours.get(far) for other in touching[code] for far in touching[other])
        used = Counter(colours.values())
        free = [hue for hue in range(HUES) if hue not in barred]
        hatched = next(colour for colour in count(HUES) if colour not in barred)
        colours[code] = min(free, key=lambda hue: (near[hue], used[hue]), default=hatched)
    return colours


def _powers(scenario: Scenario, owners: Owners) -> tuple[_Power, ...]:
    beyond: dict[KingdomCode, list[ProvinceId]] = defaultdict(list)
    for province, owner in owners.items():
        if owner in scenario.realms:
            beyond[owner] += scenario.lands[province].neighbours
    sizes, kingdoms = Counter(owners.values()), frozenset(beyond)
    return tuple(
        _Power(code, sizes[code], kingdoms.intersection(map(owners.get, provinces)) - {code})
        for code, provinces in beyond.items()
    )
