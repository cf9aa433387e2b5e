"""Lessons, summoning and forging on the sheet, the map, the report and the API."""

import dataclasses

import pytest
from lxml.html import fromstring

from hyboria.api.models import Token
from kingdoms.storage.world import load_world, save_world
from orders.page.layout import Layout
from orders.table.province import ProvincePanel
from orders.writing import OpenSheet
from tests.support.games import game_files, player, run, seat, start, write
from tests.support.heroes import HeroicAge, make_unequal
from tests.support.page_cache import uncached
from tests.support.sheets import Tab

ORDERS = "WEST-3 Forge Artefact 3\nWEST-5 Summon Creature 1 to IA-1"


@pytest.fixture
def game(db, client):
    age = HeroicAge()
    files = dataclasses.replace(game_files(), scenario=age.scenario, tuning=age.tuning)
    game = start(scenario=files)
    stored = load_world(game)
    save_world(game, make_unequal(stored.copy()), stored=stored)
    for code in ("WEST", "EAST"):
        write(game, code, "")
    run(game)
    client.force_login(player(game, "WEST"))
    return game


def text_at(client, game, page):
    response = client.get(f"/games/{game.pk}/{page}")
    assert response.status_code == 200
    return " ".join(fromstring(response.text).text_content().split())


def test_the_report_and_the_dossier_show_work_in_hand_and_when_creatures_leave(client, game):
    write(game, "WEST", ORDERS)
    write(game, "EAST", "")
    run(game)
    report = text_at(client, game, "report/")
    for told in ("Summon Wolf Pack to IA-1", "After turn 4, or their first battle"):
        assert told in report
    assert "An Eye of Far Speech, done on turn 4" in text_at(client, game, "characters/WEST-3/")
    assert "Go on with an Eye of Far Speech" in text_at(client, game, "sheet/")


def test_creatures_are_chosen_by_name_on_the_sheet_and_named_when_disbanded(client, game):
    write(game, "WEST", ORDERS)
    write(game, "EAST", "")
    run(game)
    write(game, "WEST", "Troops type 9 Disbanded from IA-1", ready=False)
    page = fromstring(client.get(f"/games/{game.pk}/sheet/").text)
    assert "Wolf Pack" in page.xpath("//select[@name='troop_type']/option[@selected]/text()")
    write(game, "WEST", "Troops type 9 Disbanded from IA-1")
    write(game, "EAST", "")
    run(game)
    report = text_at(client, game, "report/")
    assert "Wolf Pack Disbanded from IA-1" in report
    assert "× Wolf Pack Disbanded" not in report


def test_a_standing_command_waits_until_the_forging_is_done(game):
    Tab(game, "WEST").write("c-WEST-3", kind="spy-on-world", standing="on")
    write(game, "WEST", "WEST-3 Forge Artefact 3")
    run(game, 3)
    borne = load_world(game).character("WEST-3").artefacts
    assert [each.name for each in borne] == ["an Eye of Far Speech"]
    assert 'value="spy-on-world" selected' in Tab(game, "WEST").line("c-WEST-3")


def test_the_sheet_shows_whom_a_teacher_teaches(client, game):
    write(game, "WEST", "WEST-3 Learn Combat from WEST-5", ready=False)
    pupil = load_world(game).character("WEST-3").name
    assert f"Teach {pupil}" in text_at(client, game, "sheet/")


def test_the_map_offers_them_where_the_army_and_the_characters_are(client, game):
    world = load_world(game)
    smith, army = world.character("WEST-5"), world.armies["WEST"]["IA-1"]
    at_court = text_at(client, game, f"map/provinces/{smith.province}/")
    in_camp = text_at(client, game, f"map/provinces/{army.province}/")
    assert f"{smith.name}: a Superb Weapon · 60 talents" in at_court
    assert f"Combat from {smith.name}" in at_court
    assert f"{smith.name}: Wolf Pack to IA-1 · 20 talents" in in_camp
    assert "Wolf Pack" not in text_at(client, game, "map/provinces/8/")


def protectors(game):
    panel = ProvincePanel(Layout(OpenSheet(seat(game, "WEST"))), 1)
    (act,) = (each for each in panel.finder.acts if each.name == "protect")
    return {choice.order.character: choice.caution for choice in act.choices}


def test_the_map_does_not_send_a_teacher_away_unsaid(game):
    assert protectors(game)["WEST-5"] == ""
    write(game, "WEST", "WEST-3 Learn Combat from WEST-5", ready=False)
    pupil, cautions = load_world(game).character("WEST-3").name, protectors(game)
    assert cautions["WEST-5"] == f"Stops teaching {pupil}."
    assert next(iter(cautions.values())) == ""


def test_a_command_redraws_only_the_pupils_whom_it_leaves_with_no_teacher(game):
    west = Tab(game, "WEST")
    assert "Learn" in west.line("c-WEST-3")

    lines = west.do("write", line="c-WEST-1", kind="actively-rule")["lines"]
    assert not {"c-WEST-3", "c-WEST-5"} & lines.keys()

    others = (who for who in OpenSheet(west.seat).context().characters if who != "WEST-3")
    write(game, "WEST", "\n".join(f"{who} Protect Province 1" for who in others), ready=False)
    kept = Layout(OpenSheet(west.seat)).html
    with uncached():
        assert kept == Layout(OpenSheet(west.seat)).html
    assert "Learn" not in west.line("c-WEST-3")


def test_the_map_says_whose_forging_a_command_would_spoil(client, game):
    write(game, "WEST", "WEST-3 Forge Artefact 3")
    write(game, "EAST", "")
    run(game)
    smith = load_world(game).character("WEST-3")
    assert protectors(game)["WEST-3"] == "Spoils an Eye of Far Speech."
    panel = text_at(client, game, f"map/provinces/{smith.province}/")
    assert f"{smith.name} · spoils an Eye of Far Speech" in panel
    assert "Eye of Far Speech · spoils" not in panel


def test_the_manual_lists_the_worlds_creatures_and_artefacts(client, game):
    chapter = text_at(client, game, "manual/heroes/")
    assert "Hydra (4)" in chapter
    assert "A Superb Weapon (1)" in chapter
    assert client.get("/manual/heroes/").status_code == 404


def test_the_manual_says_what_each_ability_of_a_creature_does(client, db):
    tables = fromstring(client.get("/worlds/moros/manual/heroes/").text).xpath("//table")
    creatures, gifts = (t for t in tables if "creatures" in t.findtext("caption", ""))
    named = {
        name.strip()
        for row in creatures.xpath("tbody/tr")
        for name in row[-1].text_content().split(";")[2:]
    }
    assert "Pain" in named
    assert named == {row[0].text_content().strip() for row in gifts.xpath("tbody/tr")}


def test_the_api_gives_the_numbers_that_orders_use(client, game):
    bearer = {"Authorization": f"Bearer {Token.issue(player(game, 'WEST'), 'Tests')}"}
    known = client.get(f"/api/v1/games/{game.pk}/scenario/", headers=bearer).json()
    assert known["creatures"]["4"]["name"] == "Hydra"
    assert known["artefacts"]["1"]["name"] == "a Superb Weapon"
