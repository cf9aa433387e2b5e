"""The thirteen races of Moros start with equal means, and are unlike in all else."""

import re

import pytest
from msgspec.structs import replace

from engine.scenarios.cartography.sheet import draw, draw_source
from engine.scenarios.cartography.source import MapError, read_source
from engine.scenarios.loading import open_scenario, scenario_folder
from engine.scenarios.phrases import BATTLE, phrases_in, usual_phrases
from engine.world.terms import Terrain
from tests.support.prose import slips_in


@pytest.fixture(scope="module")
def moros():
    return open_scenario("moros")


def first_troops(moros, code):
    armies = moros.realms[code].armies
    held = (moros.troop_types[k] for a in armies for k, n in a.troops.items() for _ in range(n))
    return [kind for kind in held if not kind.troop_class.is_naval]


def test_its_map_is_what_its_source_draws():
    folder = scenario_folder("moros")
    assert (folder / "map.json").read_text(encoding="utf-8") == draw(folder)


def test_a_cavern_that_breaks_the_surface_is_refused():
    source, seas = read_source(scenario_folder("moros"))
    with pytest.raises(MapError, match="The cavern must lie between its top and the edges"):
        draw_source(replace(source, cavern=replace(source.cavern, top=105)), seas)


def test_no_two_races_share_a_troop_or_their_gifts(moros):
    races = moros.realms.values()
    troops = [kind for race in races for kind in race.troop_types]
    assert len(troops) == len(set(troops))
    assert len({race.traits for race in races}) == len(races) == 13


def test_only_the_races_with_ships_in_their_lists_sail(moros):
    sailors = {
        race.code
        for race in moros.realms.values()
        if any(moros.troop_types[kind].troop_class.is_naval for kind in race.troop_types)
    }
    assert sailors == {"NORT", "HIGH", "EAST"}


def test_the_dark_elves_live_wholly_below_and_three_other_races_partly(moros):
    deep = [land for land in moros.lands.values() if land.beneath]
    assert {land.home for land in deep} == {"DARK", "DWAR", "GOBL", "ANTS", "DEEP"}
    assert all(moros.lands[each] in deep for each in moros.homelands["DARK"])
    for land in deep:
        assert land.main_terrain is Terrain.UNDER_DARK
        assert {e for e in land.neighbours if moros.lands[e] not in deep} == set(land.beneath)


def test_a_swarm_of_goblins_costs_what_a_few_dragons_do(moros):
    goblins, dragons = first_troops(moros, "GOBL"), first_troops(moros, "DRAG")
    assert len(goblins) > 3 * len(dragons)
    assert sum(each.price for each in goblins) == pytest.approx(
        sum(each.price for each in dragons), rel=0.25
    )


def test_there_is_a_quest_in_every_land_province(moros):
    dry = {land.id for land in moros.lands.values() if not land.sea}
    assert {each for quest in moros.adventures for each in quest.provinces} == dry


def test_its_tellings_have_no_slip(moros):
    texts = [text for kind in moros.tellings.values() for each in kind for text in each.texts]
    filled = (re.sub(r"\{[^}]*\}", "Orrin", text) for text in texts)
    assert [slip for text in filled for slip in slips_in(text)] == []


def test_no_battle_on_land_takes_its_fighters_for_men(moros):
    lists = (
        each for topic in usual_phrases(BATTLE) for each in phrases_in(moros, BATTLE, topic).items()
    )
    heard = [phrase for name, phrases in lists if name != "sea" for phrase in phrases]
    assert [each for each in heard if re.search(r"(?i)\b(m[ae]n|human)\b", each)] == []
    assert len(heard) > 150
