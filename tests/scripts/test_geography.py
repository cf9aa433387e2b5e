"""The map of the Hyborian Age, and the script that draws it."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import shapely

from engine.scenarios import HYBORIA, default_scenario, load_drawing
from engine.scenarios.cartography.sheet import draw
from engine.scenarios.cartography.source import MapError
from kingdoms.atlas.drawing import chart_of

SCRIPT = Path(__file__).parents[2] / "scripts" / "draw-map"


@pytest.fixture(scope="module")
def age():
    return default_scenario()


@pytest.fixture(scope="module")
def shapes(age):
    chart = chart_of(age, load_drawing(HYBORIA))
    assert not chart.schematic
    return {
        province: shapely.build_area(shapely.MultiLineString(chart.rings([province])))
        for province in age.lands
    }


def reach(age, start, among):
    found = [start]
    for province in found:
        found += [n for n in age.lands[province].neighbours if n in among and n not in found]
    return set(found)


def homeland(age, code):
    return {land.id for land in age.lands.values() if land.home == code and not land.sea}


def test_the_map_is_what_its_source_yields():
    drawn, kept = json.loads(draw(HYBORIA)), json.loads(load_drawing(HYBORIA))
    assert [part for part in drawn if drawn[part] != kept[part]] == [], "Run scripts/draw-map"


def test_provinces_are_numbered_without_gaps_and_no_two_share_a_name(age):
    assert list(age.lands) == list(range(1, 363))
    assert len({land.name for land in age.lands.values()}) == len(age.lands)


def test_there_are_36_player_kingdoms_34_computer_kingdoms_and_17_areas(age):
    assert Counter(realm.playable for realm in age.realms.values()) == {True: 36, False: 34}
    assert len(age.areas) == 17


def test_the_places_that_veterans_know_keep_their_numbers(age):
    known = {
        1: "Tarantia",
        76: "Keshian Jungle",
        141: "Luxur",
        142: "Khemi",
        209: "Rhamdan",
        339: "Argossean Sea",
        340: "Bay of Styx",
        341: "Kushish Sea",
        353: "Savannah",
        354: "Xachotl",
        357: "Grasslands of Amazonia",
        358: "Eastern Amazonia",
    }
    assert {province: age.lands[province].name for province in known} == known
    assert {50, 53} <= set(age.lands[209].neighbours)
    assert 11 in age.lands[358].neighbours


def test_the_shapes_tile_the_sheet(shapes):
    assert all(shape.is_valid and shape.geom_type == "Polygon" for shape in shapes.values())
    assert shapely.coverage_is_valid(list(shapes.values()))
    sheet = shapely.box(*shapely.total_bounds(list(shapes.values())))
    assert sum(shape.area for shape in shapes.values()) == pytest.approx(sheet.area)


def test_neighbours_are_those_whose_shapes_share_a_border_that_can_be_seen(age, shapes):
    numbers, tree = list(shapes), shapely.STRtree(list(shapes.values()))
    for province, shape in shapes.items():
        near = (numbers[index] for index in tree.query(shape, "touches"))
        lengths = {other: shape.intersection(shapes[other]).length for other in near}
        borders = {other: length for other, length in lengths.items() if length}
        assert set(borders) == set(age.lands[province].neighbours), province
        assert min(borders.values()) >= 25, province  # seven pixels where names can be read


def test_every_border_can_be_crossed_both_ways_and_the_world_is_one(age):
    for land in age.lands.values():
        assert all(land.id in age.lands[other].neighbours for other in land.neighbours)
    assert reach(age, 1, age.lands) == set(age.lands)


def test_each_homeland_is_in_one_piece_but_for_its_islands(age):
    for code in age.realms:
        home = homeland(age, code)
        mainland = {
            province
            for province in home
            if not all(age.lands[other].sea for other in age.lands[province].neighbours)
        }
        assert not mainland or reach(age, min(mainland), mainland) == mainland, code


def test_a_ship_can_round_the_continent_but_not_reach_the_vilayet(age):
    seas = {land.id: land.name for land in age.lands.values() if land.sea}
    ocean = {seas[zone] for zone in reach(age, 339, seas)}
    assert {"Vanir Sea", "Vendhyan Gulf", "Jade Sea"} <= ocean
    assert "Bay of Aghrapur" not in ocean


def test_fleets_start_on_water_or_a_coast(age):
    positions = [
        army.province
        for power in (*age.realms.values(), *age.areas.values())
        for army in power.armies
        if any(age.troop_types[kind].troop_class.is_naval for kind in army.troops)
    ]
    assert positions
    assert all(age.lands[position].sea or age.is_coast(position) for position in positions)


def test_trade_routes_are_unbroken_and_one_ends_in_every_player_kingdom(age):
    for route in age.routes:
        steps = zip(route.path, route.path[1:], strict=False)
        assert all(onward in age.lands[here].neighbours for here, onward in steps), route.name
    ends = {age.lands[route.path[-1]].home for route in age.routes}
    assert {code for code, realm in age.realms.items() if realm.playable} <= ends


def test_more_trade_passes_through_zamboula_than_anywhere_else(age):
    passing = Counter(province for route in age.routes for province in route.path[1:-1])
    assert passing.most_common(1)[0][0] == age.realms["ZAMB"].capital


def test_every_player_kingdom_borders_land_of_no_player_or_of_a_much_smaller_one(age):
    for code, realm in age.realms.items():
        home = homeland(age, code)
        beyond = [age.lands[other] for each in home for other in age.lands[each].neighbours]
        assert not realm.playable or any(
            land.home in age.areas
            or not age.realms[land.home].playable
            or len(homeland(age, land.home)) * 2 <= len(home)
            for land in beyond
            if not land.sea
        ), code


ISLAND = """
size = [40, 30]
[[coasts]]
name = "Thule"
points = [[8, 8], [20, 6], [32, 8], [32, 22], [20, 24], [8, 22]]
[places]
1 = [12, 15]
2 = [20, 15]
3 = [28, 15]
4 = [2, 2]
"""


@pytest.fixture
def island(tmp_path):
    provinces = "provinces = [{id = 1}, {id = 2}, {id = 3}, {id = 4, sea = true}]"
    (tmp_path / "provinces.toml").write_text(provinces)
    (tmp_path / "map-source.toml").write_text(ISLAND)
    return tmp_path


def test_the_script_draws_any_scenario(island):
    subprocess.run([sys.executable, SCRIPT, island], check=True, capture_output=True)
    neighbours = json.loads((island / "map.json").read_text())["neighbours"]
    assert neighbours == {"1": [2, 4], "2": [1, 3, 4], "3": [2, 4], "4": [1, 2, 3]}


def test_the_files_may_be_saved_in_any_way_that_the_game_reads(island):
    plain = draw(island)
    provinces = (island / "provinces.toml").read_text().replace("sea", "Sea")
    (island / "provinces.toml").write_text(provinces, encoding="utf-16")
    (island / "map-source.toml").write_text(ISLAND.replace("Thule", "Thulé"), encoding="cp1252")
    assert draw(island) == plain


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("3 = [28, 15]", "", r"both provinces.toml and \[places\].*3"),
        ("3 = [28, 15]", "3 = [20, 15]", "same spot"),
        ("3 = [28, 15]", "3 = [38, 15]", "Place 3 is not on land"),
        ("[32, 8], [32, 22]", "[32, 22], [32, 8]", "Thule crosses itself"),
        ("size =", "sise =", "unknown field `sise`"),
        ("[places]", "[places", "map-source.toml: line 6: This is not valid TOML"),
        (
            "[places]",
            '[[coasts]]\nname = "Rock"\npoints = [[35, 25], [38, 25], [37, 28]]\n[places]',
            "has no place on it",
        ),
    ],
)
def test_a_faulty_source_is_told_what_to_mend(island, right, wrong, message):
    (island / "map-source.toml").write_text(ISLAND.replace(right, wrong))
    with pytest.raises(MapError, match=message):
        draw(island)
