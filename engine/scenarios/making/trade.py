"""The trade routes of a new world. Every player's land earns the same from them."""

from collections.abc import Collection, Mapping

from engine.scenarios.making.geography import Geography
from engine.scenarios.making.settling import Settlement
from engine.world.dice import Dice
from engine.world.scenario import Route
from engine.world.terms import ProvinceId, Rating, Terrain

LONGEST_SUPPLY = 4  # provinces, before a route to a player's capital enters that player's land
LONGEST_FREE = 8
_GOODS = {
    Terrain.OPEN: ("grain", "wine", "linen", "cattle"),
    Terrain.TUNDRA: ("furs", "ivory", "amber"),
    Terrain.STEPPE: ("horses", "hides", "felt"),
    Terrain.DESERT: ("salt", "incense", "glass", "dates"),
    Terrain.HILLS: ("wool", "tin", "copper", "marble"),
    Terrain.MOUNTAINS: ("iron", "silver", "gems", "gold"),
    Terrain.FOREST: ("timber", "honey", "pitch", "dyes"),
    Terrain.SHALLOW_OCEAN: ("pearls", "herring", "coral"),
    Terrain.DEEP_OCEAN: ("whale oil", "spices"),
}
_WETLAND_GOODS = ("eels", "herbs", "rice")


def trade_routes(
    geography: Geography, settlement: Settlement, names: Mapping[ProvinceId, str], dice: Dice
) -> tuple[Route, ...]:
    """One to each player's capital, through one other of its provinces; and prizes in between."""
    held = {province for homeland in settlement.players for province in homeland}
    free = geography.tracts.keys() - held
    paths = {}
    for capital, *rest in settlement.players:
        gates = [each for each in geography.ashore(capital) if each in rest]
        ways = [_way_out(geography, gate, free, LONGEST_SUPPLY, dice) for gate in gates]
        paths[*max(ways, key=len)[::-1], capital] = Rating.GOOD
    for capital, *_ in settlement.minors:
        if len(way := _way_out(geography, capital, free, LONGEST_FREE, dice)) > 2:
            paths[*way[::-1],] = Rating.ADEQUATE
    routes: dict[str, Route] = {}
    for path, worth in paths.items():
        goods = dice.pick(_GOODS.get(geography.tracts[path[0]].main_terrain, _WETLAND_GOODS))
        singular = goods if goods.endswith("ss") else goods.removesuffix("s")
        kind = "Run" if any(geography.tracts[each].sea for each in path) else "Road"
        name = f"The {singular.title()} {kind}"
        name = f"{name} to {names[path[-1]]}" if name in routes else name
        routes[name] = Route(name=name, goods=goods, worth=worth, path=path)
    return tuple(routes.values())


def _way_out(
    geography: Geography, start: ProvinceId, free: Collection[ProvinceId], most: int, dice: Dice
) -> list[ProvinceId]:
    """The shortest way to a far place, of at most so many steps. It keeps to land if it can."""
    ways, queue = {start: [start]}, [start]
    for province in queue:
        onward = dice.shuffled(geography.tracts[province].neighbours)
        for other in sorted(onward, key=lambda each: geography.tracts[each].sea):
            if other in free and other not in ways and len(ways[province]) <= most:
                ways[other] = [*ways[province], other]
                queue.append(other)
    return max(ways.values(), key=lambda way: sum(2 - 3 * geography.tracts[e].sea for e in way))
