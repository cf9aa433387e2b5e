import re

import pytest
from msgspec.structs import replace

from engine.world.terms import Rating, Terrain
from kingdoms.storage import view_of
from kingdoms.storage.reports import amend_views
from kingdoms.storage.world import load_world, save_world
from tests.support.sheets import Tab, come_to_battle, prepare_invasion, words

INVASION, BATTLE = "f-invasion-orders-5", "f-battle-orders-5"


@pytest.fixture
def invader(game):
    prepare_invasion(game)
    return Tab(game, "WEST")


@pytest.fixture
def general(game):
    come_to_battle(game)
    return Tab(game, "WEST")


def change_battle(game, **changes):
    view = view_of(game, "WEST")
    wars = replace(view.wars, battles={5: replace(view.wars.battles[5], **changes)})
    amend_views(game, 3, {"WEST": replace(view, wars=wars)})


def test_a_defence_form_is_an_order_only_while_it_differs(game):
    west, form = Tab(game, "WEST"), "f-defence-orders-2"
    assert sorted(west.offered(f"{form}-terrain")) == ["HI", "OP"]
    terrain = view_of(game, "WEST").provinces[2].defence.terrain
    west.write(form, terrain="HI", battle="Discretion", ambush="on")
    assert west.orders == ["Defence of 2: Terrain HI; Ambush"]
    west.write(form, terrain=terrain or "", battle="Discretion")
    assert west.orders == []


def test_an_invasion_offers_the_armies_that_can_march_and_says_why_not(invader):
    form = invader.line(INVASION)
    assert re.findall(r'name="armies" value="([^"]+)"', form) == ["IA-1", "PA-2"]
    assert "must be paid off" in form
    assert "IA-1 could join this invasion" in form
    assert "IN-1 is in North Sound (21), which does not border the target." in form


def test_a_commander_is_offered_once_he_is_to_join_the_army(invader):
    invader.write(INVASION, armies="IA-1")
    assert invader.offered(f"{INVASION}-commander") == ["WEST-2"]
    invader.write("c-WEST-3", kind="join", army="IA-1")
    assert invader.offered(f"{INVASION}-commander") == ["WEST-2", "WEST-3"]


def test_an_army_that_invades_is_not_offered_for_a_raid(invader):
    invader.write(INVASION, armies=["IA-1"], patrols=["", "2 of type 2"], hidden="on")
    invader.write("f-raid-orders-1", army="PA-4", trade_routes="on")
    assert "IA-1" not in invader.offered("f-raid-orders-1-army")
    assert invader.orders == [
        "Invasion of 5: Armies IA-1; Patrols 2 of type 2; Hidden Movement",
        "Raid 1 on 7: Army PA-4; Trade Routes",
    ]


def test_a_battle_has_its_intelligence_summary_and_holds_its_characters(general):
    assert "Battle Intelligence Summary" in general.line(BATTLE)
    assert re.search(r"Theirs: about \d+", words(general.line(BATTLE)))
    assert "takes no other command" in general.line("c-WEST-2")


def test_a_faulty_plan_is_kept_and_told_why(general):
    form = general.write(BATTLE, lines=["1 2 900"], places="WEST-2 to 1")
    assert "There is no troop 900" in form
    assert general.orders == ["Battle in 5: Lines 1 2 900; Assign WEST-2 to 1"]


def test_the_short_form_asks_only_for_losses_and_magic(game, general):
    change_battle(game, short_form=True)
    assert set(re.findall(r' name="(\w+)"', general.line(BATTLE))) == {
        "line",
        "loss_acceptance",
        "spells",
    }


def test_a_saved_plan_is_refitted_to_other_ground(game, general):
    change_battle(game, terrain=Terrain.HILLS)
    general.write(BATTLE, lines=["1 2 3 5 6 7 4"], loss_acceptance="Heavy")
    assert "name" in general.do("keep-plan", line=BATTLE, plan_name=" ")["message"]
    general.do("keep-plan", line=BATTLE, plan_name="Horns")
    battle = view_of(game, "WEST").wars.battles[5]
    change_battle(game, terrain=Terrain.FOREST, troops=battle.troops[::-1])
    general.do("remove", line=BATTLE)
    general.do("use-plan", line=BATTLE, plan="Horns")
    line = re.fullmatch(r"Battle in 5: Lines ([\d ]+); Losses Heavy", general.orders[0])[1]
    drawn_up = [battle.troops[::-1][int(n) - 1].type for n in line.split()]
    assert drawn_up == [battle.troops[n - 1].type for n in (1, 2, 5, 6, 4)]


def test_the_price_of_calling_off_is_a_note_and_nothing_to_decide(invader):
    invader.write(INVASION, cancel="on")
    form = invader.line(INVASION)
    assert 'class="note info">No army makes this invasion' in form
    assert 'data-state="done"' in form
    receipt = invader.client.get(invader.url("orders:receipt", 2)).text
    assert 'class="note info">No army makes this invasion' in receipt


def test_the_intelligence_summary_words_an_ability_that_is_lacking(game):
    stored = load_world(game)
    world = stored.copy()
    (edmer,) = (who for who in world.characters() if who.id == "WEST-5")
    edmer.abilities = replace(edmer.abilities, command=Rating.NONE)
    save_world(game, world, stored=stored)
    come_to_battle(game)
    assert "Edmer, wizard: no command, poor heroism." in words(Tab(game, "WEST").line(BATTLE))


def test_a_plan_is_tried_and_replayed_though_the_scouts_saw_nothing(game, general):
    change_battle(game, estimate={})
    trial = words(general.client.post(general.url("orders:try_plan", 5)).text)
    assert "You won 100 of 100, and this one is typical" in trial
    assert "had no troops" in trial
