"""The GM puts right what the optional rules keep."""

import pytest
from django.urls import reverse

from engine.world.great_spells import GreatSpell
from engine.world.ranks import Rank
from kingdoms.models import Kingdom, Province
from kingdoms.storage import view_of
from kingdoms.storage.world import load_world
from tests.support.crown_games import crown_files
from tests.support.exports import command, exported
from tests.support.games import account, run, start, write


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
        "is a main castle": edit(gm, 1, castle=0),
    }

    assert {words: said for words, said in refused.items() if words not in said} == {}
    assert load_world(crown_game) == before


def test_edits_reach_the_view_and_the_game_is_still_verified(db, client, tmp_path):
    game = start(scenario=crown_files())
    client.force_login(account("gm"))

    assert edit(client, "WEST", faith=40, level=30, great_spells=["wrath"], slaves=7) == ""
    assert edit(client, "EAST", overlord="WEST", bounty=500) == ""
    assert edit(client, 1, castle=3) == ""

    view = view_of(game, "WEST")
    assert (view.devotion.faith, view.spoils.slaves, view.castles[1]) == (40, 7, 3)
    assert (view.coven.level, view.coven.spells) == (30, (GreatSpell.WRATH,))
    assert (list(view.vassals), view.bounties) == (["EAST"], {"EAST": 500})
    for code in ("WEST", "EAST"):
        write(game, code, "")
    run(game)
    assert "none differs" in command("verify", exported(game, tmp_path))


def test_a_game_without_the_rules_has_no_such_fields(client, game):
    client.force_login(account("gm"))
    assert not {"overlord", "castle"} & {
        *form_of(client, "WEST")[1].fields,
        *form_of(client, 1)[1].fields,
    }
