"""How towns, forts, roads and ruins are drawn on a map, and told in words."""

from collections.abc import Iterable, Iterator

from battles.narration.wording import capital, counted
from engine.world.roads import Built, roads_beside
from engine.world.scenario import Scenario
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import LARGEST, NO_BUILDINGS, Buildings, Project, Structure
from engine.world.terms import ProvinceId
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.lettering import SYMBOLS, Symbol

WIDTHS = (8, 12, 14, 17, 21)  # pixels, from a town to a huge city
STUB = 0.8  # of the way to a border, that a road runs if it joins no other there


def standing_there(built: Buildings) -> str:
    """ "Town, fort, road, ruins of a city"; empty if there is nothing."""
    ruined = [f"a {SettlementSize.of_size(built.ruin).label}"] if built.ruin else []
    ruined += ["a fort"] * built.ruined_fort
    parts = (
        built.settlement.label if built.settlement else "",
        "fort" * built.fort,
        "road" * built.road,
        f"ruins of {' and '.join(ruined)}" if ruined else "",
    )
    return capital(", ".join(filter(None, parts)))


def work_there(buildings: Built, projects: Iterable[Project], province: ProvinceId) -> str:
    """ "Large town in 2 turns; road in 1 turn"; empty if there is none."""
    size = min(LARGEST, buildings.get(province, NO_BUILDINGS).size + 1)
    names = {each: each.label for each in Structure}
    names[Structure.CITY] = SettlementSize.of_size(size).label
    here = (each for each in projects if each.province == province)
    return capital(
        "; ".join(f"{names[p.structure]} in {counted(p.turns_left, 'turn')}" for p in here)
    )


def symbols_of(built: Buildings, *, works: bool) -> Iterator[Symbol]:
    if built.settlement:
        yield Symbol(built.settlement.value, width=WIDTHS[built.size - 1])
    if built.fort:
        yield Symbol("built-fort", width=10)
    if built.ruin or built.ruined_fort:
        yield Symbol("ruin", width=12)
    if works:
        yield Symbol("works", width=11)


def key_to_buildings(*, works: bool) -> list[tuple[str, str, str]]:
    """Each symbol's name, shape and meaning."""
    meanings = {each.value: capital(each.label) for each in SettlementSize}
    meanings |= {"built-fort": "Fort", "ruin": "Ruins"}
    meanings |= {"works": "Your builders at work"} if works else {}
    return [(kind, SYMBOLS[kind], meaning) for kind, meaning in meanings.items()]


def road_lines(
    scenario: Scenario, chart: Chart, buildings: Built, provinces: Iterable[ProvinceId]
) -> str:
    """An SVG path, from the middle of each province with a road to the borders that it crosses."""
    lines = []
    for province in (p for p in provinces if buildings.get(p, NO_BUILDINGS).road):
        x, y, _ = chart.hearts[province]
        lands = scenario.lands
        dry = (p for p in lands[province].neighbours if not lands[p].sea)
        beside = [p for p in dry if chart.schematic or chart.touch(province, p)]
        joined = [p for p in roads_beside(scenario, buildings, province) if p in beside]
        for near in joined or beside[:1]:
            (to_x, to_y), part = chart.crossing(province, near), 1 if joined else STUB
            lines.append(f"M{x} {y}l{round((to_x - x) * part)} {round((to_y - y) * part)}")
    return "".join(lines)
