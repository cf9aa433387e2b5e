"""The GM puts right what the optional rules keep."""

import pytest
from django.urls import reverse

from engine.scenarios.loading import scenario_folder
from engine.world.great_spells import GreatSpell
from engine.world.ranks import Rank
from engine.world.state.dragon import DragonState
from kingdoms.models import Kingdom, Province
from kingdoms.storage import view_of
from kingdoms.storage.world import load_world
from tests.support.crown_games import crown_files, next_turn
from tests.support.exports import command, exported
from tests.support.games import account, run, start, write
from turns.starting import read_game_files


@pytest.fixture
def gm(client, crown_game):
    client.force_login(account("gm"))
    return client


def form_of(client, key):
    row = (
        Kingdom.objects.get(code=key) if isinstance(key, str) else Province.objects.get(number=key)
    )
    url = reverse(f"admin:kingdoms_{row._meta.model_name}_change", args=[row.pk])
    return url, client.get(url).context["adminform"].form


def edit(client, key, **changes):
    """Change a kingdom, by its code, or a province, by its number. Returns the errors, as text."""
    url, form = form_of(client, key)
    response = client.post(url, {field.name: field.value() for field in form} | changes)
    return response.context["adminform"].form.errors.as_text() if response.context else ""


def test_a_lord_who_is_given_an_overlord_takes_its_vassals_along(gm, crown_game):
    assert edit(gm, "WEST", overlord="HILL") == ""

    world = load_world(crown_game)
    assert world.overlords == {"EAST": "HILL", "WEST": "HILL"}
    assert (world.renown["WEST"].rank, world.fealties["WEST"].following) == (Rank.VASSAL, 1)
    assert view_of(crown_game, "EAST").overlord == "HILL"
    assert "Overlord Nobody → " in crown_game.acts.get(kind="edit").secret


def test_a_vassal_is_freed_and_given_back_its_rank_in_one_edit(gm, crown_game):
    assert edit(gm, "EAST", overlord="", rank="baron") == ""

    world = load_world(crown_game)
    assert (world.fealties, world.renown["EAST"].rank) == ({}, Rank.BARON)


def test_what_no_turn_could_bring_about_is_refused(gm, crown_game):
    before = load_world(crown_game)
    refused = {
        "is a vassal, and can have none": edit(gm, "HILL", overlord="EAST"),
        "A vassal has no other rank": edit(gm, "EAST", rank="king"),
        "choose an overlord": edit(gm, "WEST", rank="vassal"),
        "Only a vassal has a following": edit(gm, "WEST", following=2),
        "less than or equal to 99": edit(gm, "WEST", faith=100),
        "Tick fewer": edit(gm, "WEST", great_spells=["screen", "wrath"]),
        "needs a faith of 10": edit(gm, "WEST", honorary_title="acolyte"),
        "a turn that has been played": edit(gm, 1, slain_on=2),
        "both stand and lie in ruins": edit(gm, 1, fort=True, ruined_fort=True),
        "is a main castle": edit(gm, 1, castle=0),
    }

    assert {words: said for words, said in refused.items() if words not in said} == {}
    assert load_world(crown_game) == before


def test_edits_reach_the_view_and_the_game_is_still_verified(db, client, tmp_path):
    game = start(scenario=crown_files())
    client.force_login(account("gm"))

    assert edit(client, "WEST", faith=40, level=30, great_spells=["wrath"], slaves=7) == ""
    assert edit(client, "EAST", overlord="WEST", bounty=500) == ""
    assert edit(client, 1, castle=3, ruined_fort=True) == ""
    assert edit(client, "WEST", honorary_title="canon", banned=True) == ""
    assert edit(client, 2, dragon=True, hoard=1000) == ""

    view = view_of(game, "WEST")
    assert (view.devotion.honorary_title.label, view.temple.banned) == ("Canon", "WEST")
    assert (view.dragon.seen_in, view.dragon.hoard) == (2, 1000)
    assert view.buildings[1].ruined_fort
    assert (view.devotion.faith, view.spoils.slaves, view.castles[1]) == (40, 7, 3)
    assert (view.coven.level, view.coven.spells) == (30, (GreatSpell.WRATH,))
    assert (list(view.vassals), view.bounties) == (["EAST"], {"EAST": 500})
    for code in ("WEST", "EAST"):
        write(game, code, "")
    run(game)
    assert "none differs" in command("verify", exported(game, tmp_path))


def test_the_ban_is_moved_or_lifted_and_a_robber_is_then_pardoned(gm, crown_game):
    with next_turn(crown_game) as world:
        world.devotions["WEST"].robbed_on = 1
    assert form_of(gm, "WEST")[1]["banned"].value()

    assert edit(gm, "HILL", banned=True) == ""
    world = load_world(crown_game)
    assert (world.temple.banned, world.devotions["WEST"].robbed_on) == ("HILL", 0)
    assert edit(gm, "HILL", banned=False) == ""
    assert view_of(crown_game, "WEST").temple.banned is None


def test_the_one_dragon_is_edited_from_any_province(gm, crown_game):
    run(crown_game, 3)
    assert edit(gm, 1, dragon=True, hoard=700, slain_on=4) == ""
    assert edit(gm, 2, loyalty=33) == ""
    assert load_world(crown_game).dragon == DragonState(hoard=700, slain_on=4, seen_in=1)
    assert edit(gm, 2, slain_on=0) == edit(gm, 1, dragon=False) == ""
    assert load_world(crown_game).dragon == DragonState(hoard=700)


def test_only_a_cavern_has_a_tunnel_to_open_and_close(db, client):
    game = start(("DWAR",), scenario=read_game_files(scenario_folder("moros")))
    client.force_login(account("gm"))
    assert "tunnel" not in form_of(client, 17)[1].fields

    assert edit(client, 98, tunnel=True) == edit(client, 96, tunnel=True) == ""
    assert view_of(game, "DWAR").tunnels == (96, 98)
    assert edit(client, 98, tunnel=False) == ""
    assert view_of(game, "DWAR").tunnels == (96,)


def test_a_game_without_the_rules_has_no_such_fields(client, game):
    client.force_login(account("gm"))
    assert not {"overlord", "castle", "banned", "dragon", "tunnel"} & {
        *form_of(client, "WEST")[1].fields,
        *form_of(client, 1)[1].fields,
    }
