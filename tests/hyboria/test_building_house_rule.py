"""Building as a house rule, from the opening of a game to its export."""

import pytest
from django.urls import reverse

from engine.world.state.buildings import Buildings
from games.models import Game
from games.refusal import Refusal
from hyboria.lobby.organiser.new_game import OpenGameForm
from hyboria.lobby.terms import terms_of
from kingdoms.storage import tuning_of, view_of
from tests.hyboria.console.test_optional_state import edit
from tests.support.crown_games import crown_files
from tests.support.exports import command, exported
from tests.support.games import account, player, run, start, write
from tests.support.sheets import Tab, words


@pytest.fixture
def built_game(db):
    """Turn 3: WEST has roads in 1 and 2, and a fort under way in 3."""
    game = start(building=True)
    write(game, "WEST", "Build Road in 1\nBuild Road in 2")
    run(game)
    write(game, "WEST", "Build Fort in 3")
    run(game)
    return game


def test_it_is_off_unless_ticked_and_keeps_a_solo_game_out_of_the_hall(client, db):
    client.force_login(account("mason"))
    for tick in ({}, {"building": "on"}):
        client.post(reverse("lobby:play"), {"kingdom": "AQUI", **tick})
    plain, ticked = Game.objects.order_by("pk")
    assert (tuning_of(plain).rules.building, plain.enters_hall) == (False, True)
    assert (tuning_of(ticked).rules.building, ticked.enters_hall) == (True, False)
    assert "House rule" in terms_of(ticked).keys() - terms_of(plain).keys()
    found = [client.get(f"/games/{each.pk}/manual/building/") for each in (plain, ticked)]
    assert [each.status_code for each in found] == [404, 200]


def test_friends_can_choose_it_but_not_in_a_world_with_ranks(db):
    chosen = {"name": "Masons", "players": 2, "building": "on"}
    form = OpenGameForm(chosen)
    assert form.is_valid()
    assert tuning_of(form.save(account("mason"))).rules.building
    assert "building" in OpenGameForm(chosen | {"world": "ork"}).errors
    with pytest.raises(Refusal, match="house rule"):
        start(scenario=crown_files(), building=True)


def test_the_report_and_its_map_show_what_stands_and_only_ones_own_work(client, built_game):
    pages = {}
    for code in ("WEST", "EAST"):
        client.force_login(player(built_game, code))
        pages[code] = client.get(reverse("kingdoms:report", args=[built_game.pk])).text
    assert all("Towns and roads" in page and 'class="roads"' in page for page in pages.values())
    assert "City, road" in pages["WEST"]
    assert ["Fort in " in page for page in pages.values()] == [True, False]


def test_a_provinces_dossier_shows_work_under_way_to_its_builder_alone(client, built_game):
    (project,) = view_of(built_game, "WEST").projects
    shown = []
    for code in ("WEST", "EAST"):
        client.force_login(player(built_game, code))
        page = client.get(f"/games/{built_game.pk}/provinces/{project.province}/")
        shown.append((page.status_code, "Being built" in page.text))
    assert shown == [(200, True), (200, False)]


def test_a_provinces_panel_gives_the_cost_and_the_time(built_game):
    west = Tab(built_game, "WEST")
    said = words(west.client.get(west.url("orders:province", 1)).text)
    assert "Build city 220 talents A large city in " in said
    assert "has a road already" in said


def test_the_gm_edits_what_stands_and_the_export_verifies(client, built_game, tmp_path):
    client.force_login(account("gm"))
    assert "nothing can be built" in edit(client, 21, fort=True)
    assert "must be larger" in edit(client, 4, size=2, ruin=1)
    assert edit(client, 4, size=1, ruin=3, fort=True) == edit(client, "WEST", people=70) == ""
    view = view_of(built_game, "WEST")
    assert (view.buildings[4], view.builders.people) == (Buildings(size=1, ruin=3, fort=True), 70)
    run(built_game)
    assert "none differs" in command("verify", exported(built_game, tmp_path))
