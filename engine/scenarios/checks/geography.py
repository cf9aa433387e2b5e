"""Provinces, their borders and the trade routes across them."""

from itertools import pairwise

from engine.scenarios.checks.inspection import (
    Inspection,
    filled,
    listed_once,
    on_the_scale,
    repeated,
    within,
)
from engine.scenarios.faults import FileSpot
from engine.world.scenario import Land, Route

HIGHEST_PROVINCE = 9999


def check_geography(inspection: Inspection) -> None:
    scenario = inspection.scenario
    provinces = inspection.root.in_file("provinces.toml") / "provinces"
    borders = inspection.root.in_file("map.json") / "neighbours"
    named: dict[str, Land] = {}
    for land in scenario.lands.values():
        spot = provinces.item(land.id)
        _check_land(inspection, land, spot)
        _check_above(inspection, land, spot / "beneath")
        _check_borders(inspection, land, borders / str(land.id))
        if (first := named.setdefault(land.name.casefold(), land)) is not land:
            (spot / "name").fault(f"Province {first.id} is called {first.name} too. Rename one.")
    for home in dict.fromkeys(land.home for land in scenario.lands.values()):
        held = ", ".join(str(land.id) for land in inspection.home(home))
        inspection.power(home, provinces.item(held) / "home")
    _check_connected(inspection, borders)
    routes = inspection.root.in_file("routes.toml") / "routes"
    for route in scenario.routes:
        _check_route(inspection, route, routes.item(route.name))
    for name in repeated(route.name for route in scenario.routes):
        (routes.item(name) / "name").fault("Two routes have this name. Rename one.")


def _check_land(inspection: Inspection, land: Land, spot: FileSpot) -> None:
    within(land.id, 1, HIGHEST_PROVINCE, spot / "id")
    filled(land, ["name"], spot)
    on_the_scale(land, spot)
    if (total := sum(land.terrains.values())) != 100:
        (spot / "terrains").fault(f"The shares come to {total}. Make them sum to 100.")
    for terrain, share in land.terrains.items():
        within(share, 1, 100, spot / "terrains" / terrain)
        if terrain.is_ocean != land.sea:
            (spot / "terrains" / terrain).fault(
                "A seazone has only SO and DO. Remove this terrain, or remove sea = true."
                if land.sea
                else "Only a seazone has ocean. Remove this terrain, or add sea = true."
            )
    for built in ("settlement", "fort", "road", "ruin"):
        if land.sea and getattr(land, built):
            (spot / built).fault("Nothing is built in a seazone. Remove this.")
    if land.ruin and land.settlement and land.ruin.size <= land.settlement.size:
        (spot / "ruin").fault("A ruin must be larger than the settlement in it. Change one.")
    if land.sea and land.levy_class and not land.levy_class.is_naval:
        (spot / "levy_class").fault("A seazone levies only light-ships or heavy-ships.")


def _check_above(inspection: Inspection, land: Land, spot: FileSpot) -> None:
    listed_once(land.beneath, spot)
    if land.beneath and land.sea:
        spot.fault("A seazone cannot lie beneath the map. Remove this.")
    for number in land.beneath:
        above = inspection.land(number, spot)
        if above and (above.sea or above.beneath):
            spot.fault(f"{number} is not dry land on the surface. Name a province that is.")


def _check_borders(inspection: Inspection, land: Land, spot: FileSpot) -> None:
    for number in land.neighbours:
        other = inspection.land(number, spot)
        if other is land:
            spot.fault(f"A province cannot border itself. Remove {number}.")
        elif other and land.id not in other.neighbours:
            spot.fault(
                f"{land.id} lists {number}, but {number} does not list {land.id}. "
                "Write the border on both sides, or on neither."
            )


def _check_connected(inspection: Inspection, spot: FileSpot) -> None:
    """Names each piece of the map but the largest."""
    pieces: list[list[int]] = []
    left = set(inspection.scenario.lands)
    while left:
        piece = inspection.reach([min(left)], lambda land: True) & left
        left -= piece
        pieces.append(sorted(piece))
    for cut_off in sorted(pieces, key=len, reverse=True)[1:]:
        spot.fault(
            f"Nothing joins {', '.join(map(str, cut_off))} to the rest of the map. "
            "Add a border by land or sea."
        )


def _check_route(inspection: Inspection, route: Route, spot: FileSpot) -> None:
    filled(route, ["name", "goods"], spot)
    on_the_scale(route, spot)
    listed_once(route.path, spot / "path")
    if len(route.path) < 2:
        (spot / "path").fault("A route needs at least two provinces.")
    place = inspection.scenario.place
    for here, there in pairwise([inspection.land(stop, spot / "path") for stop in route.path]):
        if here and there and there.id not in here.neighbours:
            (spot / "path").fault(
                f"{place(here.id)} does not border {place(there.id)}. Add the provinces between."
            )
