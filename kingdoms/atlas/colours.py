"""Gives each kingdom a colour that none of its neighbours has."""

from collections import Counter
from itertools import count

from kingdoms.rules.scenario import Scenario
from kingdoms.rules.terms import KingdomCode, ProvinceId

HUES = 7  # --hue-0 to --hue-6 in atlas.css; a higher colour is one of these, hatched

Owners = dict[ProvinceId, KingdomCode]


def colour_kingdoms(scenario: Scenario, owners: Owners) -> dict[KingdomCode, int]:
    """A kingdom keeps its first colour until a conquest brings it up against a larger twin."""
    homes = {province: land.home for province, land in scenario.lands.items()}
    return _colour(scenario, owners, _colour(scenario, homes, {}))


def _colour(
    scenario: Scenario, owners: Owners, wishes: dict[KingdomCode, int]
) -> dict[KingdomCode, int]:
    touching = _touching(scenario, owners)
    sizes = Counter(owners.values())
    colours: dict[KingdomCode, int] = {}

    def taken(code: KingdomCode) -> set[int]:
        return {colours[other] for other in touching[code] if other in colours}

    for code in sorted(touching, key=lambda code: (-sizes[code], code)):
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


def _touching(scenario: Scenario, owners: Owners) -> dict[KingdomCode, set[KingdomCode]]:
    touching: dict[KingdomCode, set[KingdomCode]] = {}
    for province, owner in owners.items():
        if owner in scenario.realms:
            beyond = {owners[other] for other in scenario.lands[province].neighbours}
            touching.setdefault(owner, set()).update((beyond & scenario.realms.keys()) - {owner})
    return touching
