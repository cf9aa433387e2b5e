"""Worlds from the maker: each is sound, fair, natural and the same every time."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import accumulate
from statistics import fmean

import pytest
import shapely

from engine import Game
from engine.realm.economy.yields import base_wealth, caravan_wealth
from engine.scenarios import load_scenario
from engine.scenarios.cartography.sheet import draw
from engine.scenarios.files import write_folder
from engine.scenarios.loading import open_scenario, scenario_folder
from engine.scenarios.making import FEWEST_PLAYERS, MOST_PLAYERS, make_world
from engine.scenarios.making.names import Namer
from engine.scenarios.making.prices import value_for_money
from engine.simulation.record import record_game
from engine.world.dice import Dice
from engine.world.state.ending import Cause
from engine.world.terms import Climate, Terrain
from tests.support.other_rules import write_format_2
from tests.support.processes import ROOT
from tests.support.tabletop import MARCHES


def made(folder, players, seed="1", **options):
    write_folder(folder, make_world(players, seed, **options))
    return load_scenario(folder)


def players_of(world):
    return [realm for realm in world.realms.values() if realm.playable]


def start_of(world, realm):
    home = world.homelands[realm.code]
    income = [f(world, world.tuning, p) for p in home for f in (base_wealth, caravan_wealth)]
    levies = sorted(world.lands[each].levy for each in home)
    talents = [each.abilities for each in realm.court]
    return len(home), sum(income), levies, talents, realm.treasury, realm.victory


def cost_of_troops(world, realm):
    return sum(world.troop_types[k].price * n for a in realm.armies for k, n in a.troops.items())


def play_out(world):
    game = Game(world, seed="1")

    def steps():
        while not game.over:
            yield game.resolve(game.sheets())

    return record_game(world, "1", steps())


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    return made(folder, 14), folder


@pytest.mark.parametrize("players", range(FEWEST_PLAYERS, MOST_PLAYERS + 1))
def test_a_world_of_any_size_passes_the_check_and_its_starts_are_equal(tmp_path, players):
    world = made(tmp_path, players, seed=f"size {players}")
    first, *others = realms = players_of(world)
    assert len(realms) == players
    assert [start_of(world, each) for each in others] == [start_of(world, first)] * len(others)
    costs = [cost_of_troops(world, each) for each in realms]
    assert max(costs) < 1.2 * min(costs)
    for realm in realms:
        beside = {n for each in world.homelands[realm.code] for n in world.lands[each].neighbours}
        wild, capital = (world.lands[goal] for goal in realm.goals)
        assert {wild.id, capital.id} <= beside
        assert wild.home in world.areas
        assert (world.realms[capital.home].capital, world.realms[capital.home].playable) == (
            capital.id,
            False,
        )


def test_one_seed_gives_one_world_in_any_process():
    script = "import json, engine.scenarios.making as m; print(json.dumps(m.make_world(3, 'x')))"
    settings = os.environ | {"PYTHONHASHSEED": "77"}
    elsewhere = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=settings)
    assert json.loads(elsewhere) == make_world(3, "x")
    assert make_world(3, "y")["map.json"] != make_world(3, "x")["map.json"]


@pytest.mark.parametrize(
    ("players", "seed", "told"),
    [
        (1, "1", "for 2 to 36 players, not 1"),
        (37, "1", "not 37"),
        (4, "", "Give a seed"),
        (4, "x" * 65, "1 to 64"),
        (4, "a\nb", "Give a seed"),
    ],
)
def test_bad_numbers_are_refused(players, seed, told):
    with pytest.raises(ValueError, match=told):
        make_world(players, seed)


def test_a_game_ends_in_about_twenty_turns_with_a_winner_and_no_order_refused(tmp_path):
    record = play_out(made(tmp_path, 3))
    assert (record.refusals, 12 <= record.turns <= 22) == ([], True)
    assert record.kingdoms[record.winner].provinces > 5


def test_its_map_can_be_drawn_again_from_its_source(large):
    _, folder = large
    assert draw(folder) == (folder / "map.json").read_text()


def test_the_north_is_cold_and_its_terrain_suits_each_climate(large):
    world, folder = large
    hearts = json.loads((folder / "map.json").read_text())["hearts"]
    land = [each for each in world.lands.values() if not each.sea]

    def southing(climate):
        return fmean(hearts[str(each.id)][1] for each in land if each.climate is climate)

    def climates(terrain):
        return Counter(each.climate for each in land if each.main_terrain is terrain)

    assert southing(Climate.COLD) < southing(Climate.TEMPERATE) < southing(Climate.WET)
    assert set(climates(Terrain.TUNDRA)) <= {Climate.COLD}
    assert set(climates(Terrain.DESERT)) == {Climate.DRY}
    assert len({each.main_terrain for each in land}) >= 7


def test_every_river_ends_in_the_sea_or_in_another(large):
    world, folder = large
    drawn = json.loads((folder / "map.json").read_text())

    def line(steps):
        return shapely.LineString(
            list(zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True))
        )

    seas = {each.id for each in world.lands.values() if each.sea}
    coast = [line(steps) for a, b, *steps in drawn["borders"] if (a in seas) != (b in seas)]
    rivers = list(map(line, drawn["rivers"].values()))
    assert len(rivers) > 8
    for river in rivers:
        waters = shapely.MultiLineString([*coast, *(each for each in rivers if each is not river)])
        assert waters.distance(shapely.Point(river.coords[-1])) < 8  # a province is 350 across


def test_every_people_gets_as_much_for_its_money(large):
    """In their own world the Picts' troops cost under half of what the Hyrkanians' do."""
    world, _ = large
    values = [value_for_money(world, realm) for realm in players_of(world)]
    assert max(values) < 1.2 * min(values)


def test_a_few_peoples_fill_a_large_world_and_bring_their_customs(tmp_path):
    lender = shutil.copytree(MARCHES, tmp_path / "lender")
    heading = (lender / "scenario.toml").read_text().replace("format = 1", "format = 2")
    troops = (lender / "kingdoms/WEST.toml").read_text()
    customs = {
        "scenario.toml": heading,
        "tuning.toml": "[war]\narmy_limit = 20\nfewest_armies = 1\nprovinces_an_army = 1\n"
        "[calendar]\nice_age = [30, 31]",
        "traits.toml": '[[traits]]\nname = "Thrifty"\ntax = 10',
        "kingdoms/WEST.toml": f'traits = ["Thrifty"]\n{troops}',
    }
    write_folder(lender, customs)
    world = made(tmp_path / "new", 9, peoples=lender)
    assert len({realm.name for realm in world.realms.values()}) == 18
    assert (world.tuning.war.army_limit, world.tuning.calendar.ice_age) == (20, (18, 22))
    assert world.realms["WEST"].traits == ("Thrifty",)
    assert players_of(world)[0].hints[0].endswith("the spells and the peoples’ traits differ.")
    game = Game(world, seed="1")
    game.play()
    assert game.turn == 2


def test_a_people_with_one_name_never_runs_out_of_places():
    namer = Namer(load_scenario(MARCHES), Dice("names"))
    words = [namer.word(("al",)) for _ in range(500)]
    assert len(set(words)) == len({namer.code(word) for word in words}) == 500


def test_a_lender_may_spell_its_tuning_in_any_way_that_the_check_allows(draft, tmp_path):
    write_format_2(draft, tuning='[Calendar]\n"Ice Age" = [30, 31]\n[REALM]\nPar-Turns = 30')
    tuning = made(tmp_path / "new", 2, peoples=draft.folder).tuning
    assert (tuning.calendar.ice_age, tuning.realm.par_turns) == ((18, 22), 20)


@pytest.mark.parametrize("adjective", ["Orcish", "O" * 95])
def test_peoples_with_one_adjective_each_get_ships_of_their_own(draft, tmp_path, adjective):
    for file in (draft.folder / "kingdoms").iterdir():
        file.write_text(re.sub('adjective = ".*"', f'adjective = "{adjective}"', file.read_text()))
    world = made(tmp_path / "new", 3, peoples=draft.folder)
    for realm in world.realms.values():
        assert any(world.troop_types[each].troop_class.is_naval for each in realm.troop_types)


@pytest.mark.parametrize("players", [2, 7, 20])
def test_peoples_who_fight_for_a_crown_get_a_compact_world_with_their_own_ending(tmp_path, players):
    world, lender = made(tmp_path, players, peoples=scenario_folder("ork")), open_scenario("ork")
    tribes = list(world.realms.values())
    assert world.tuning == lender.tuning
    assert (world.words, world.phrases) == (lender.words, lender.phrases)
    assert [start_of(world, each) for each in tribes] == [start_of(world, tribes[0])] * players
    assert sum(not land.sea for land in world.lands.values()) <= 4.5 * players + 6
    castles = {each.capital for each in tribes}
    for tribe in tribes:
        assert (tribe.playable, tribe.goals, tribe.victory) == (True, (), {})
        assert not re.search("empire|small realm|kingdom", " ".join((tribe.history, *tribe.hints)))
        assert cost_of_troops(world, tribe) == pytest.approx(
            cost_of_troops(lender, lender.realms["HOGS"]), rel=0.1
        )
        near = [world.lands[each] for each in world.lands[tribe.capital].neighbours]
        doors = {land.id for land in near if not land.sea and land.home != tribe.code}
        assert len(doors) >= 2
        assert castles.isdisjoint(doors)


def test_a_new_world_for_the_crown_is_played_with_vassals_and_no_refused_order(tmp_path):
    game = play_out(made(tmp_path, 4, peoples=scenario_folder("ork")))
    assert game.refused_orders == 0
    assert game.ending is not Cause.DOMINATION
    assert game.order_kinds.keys() >= {"raise-castle", "donate"}


@pytest.mark.parametrize("players", [2, 13])
def test_the_races_of_moros_get_a_cavern_under_each_homeland(tmp_path, players):
    world = made(tmp_path, players, peoples=scenario_folder("moros"))
    races, lender = players_of(world), open_scenario("moros")
    above = [each for land in world.lands.values() for each in land.beneath]
    assert [start_of(world, each) for each in races] == [start_of(world, races[0])] * players
    assert world.creatures.keys() == lender.creatures.keys()
    for race in races:
        assert len(set(above) & set(world.homelands[race.code])) == 1
        assert race.troop_types == lender.realms[race.code].troop_types


def test_a_new_world_of_moros_is_played_with_no_refused_order(tmp_path):
    game = play_out(made(tmp_path, 2, peoples=scenario_folder("moros")))
    assert game.refused_orders == 0
    assert "build-city" in game.order_kinds
