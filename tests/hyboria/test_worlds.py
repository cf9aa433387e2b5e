"""The site's list of worlds, and the pages that follow the chosen one."""

import re
import shutil
from io import StringIO

import lxml.html
import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from engine.scenarios import default_scenario
from games.models import Game
from hyboria.manual.chapters import chapters
from hyboria.manual.editions import edition_of
from hyboria.manual.entries import entries
from hyboria.manual.rendering import render_chapter
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.worlds import faulty_worlds, worlds
from tests.support.browser import PHONE, assert_accessible
from tests.support.forms import browser_of, form_on
from tests.support.games import account, form, player, run, start, write
from tests.support.processes import run_hyboria
from tests.support.sheet_page import press

pytestmark = pytest.mark.django_db

HERE = "/worlds/marches/"
PAGES = ("", "play/", "kingdoms/", "sandbox/", "manual/", "hall-of-fame/")


def retune(world, earliest, latest):
    world.change("scenario.toml", "format = 1", "format = 2")
    world.write("tuning.toml", f"[calendar]\nice_age = [{earliest}, {latest}]\n")


def found(response, path):
    return lxml.html.fromstring(response.text).xpath(path)


def lengths(response):
    return found(response, "//select[@name='length']/option/text()")


def test_a_site_with_one_world_offers_no_choice(client, monkeypatch):
    only = {"hyboria": worlds()["hyboria"]}
    monkeypatch.setattr("kingdoms.templatetags.worlds.worlds", lambda: only)
    assert not any(found(client.get(f"/{page}"), "//nav[@aria-label='Worlds']") for page in PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_each_page_leads_to_its_like_in_every_world_and_the_masthead_keeps_to_one(
    client, added_world, page
):
    tabs = found(client.get(f"/{page}"), "//nav[@aria-label='Worlds']/a/@href")
    assert (tabs[0], tabs[-1]) == (f"/{page}", HERE + page)
    there = client.get(HERE + page)
    assert found(there, "//nav[@aria-label='Worlds']/a[@aria-current]/text()") == ["The Marches"]
    assert found(there, "//nav[@aria-label='Site']/a/@href")[-3:] == [
        HERE + each for each in ("kingdoms/", "sandbox/", "manual/")
    ]
    assert "Aquilonia" not in there.text
    assert client.get(f"/worlds/elsewhere/{page}").status_code == 404


def test_a_guest_plays_a_kingdom_from_a_worlds_gallery(client, added_world):
    retune(added_world, 33, 36)
    assert f"{HERE}kingdoms/EAST/" in found(client.get(f"{HERE}kingdoms/?as=table"), "//a/@href")
    exhibit = client.get(f"{HERE}kingdoms/EAST/")
    assert lengths(exhibit) == ["Full: 33 to 36 turns", "Short: about 20 turns"]
    land = found(exhibit, "//figure//use/@href")[0].partition("#")[0]
    assert land.startswith(HERE) and client.get(land).status_code == 200
    form_on(client, f"{HERE}kingdoms/EAST/", "Play now as Eastmark").send(client)
    game = Game.objects.get()
    assert (scenario_of(game).name, game.seats.held().get().kingdom) == ("The Marches", "EAST")
    assert tuning_of(game).calendar.ice_age == (33, 36)
    assert client.get("/kingdoms/EAST/").status_code == 404
    assert client.post(f"{HERE}play/", {"kingdom": "AQUI"}).status_code == 400


def test_signing_up_leads_back_to_the_chosen_world(client, added_world, settings):
    settings.HYBORIA_GUESTS = False
    answer = client.post(f"{HERE}play/", {"kingdom": "EAST"})
    assert answer.url.endswith(f"next={HERE}play/%3Fkingdom%3DEAST")


def test_a_world_whose_own_game_is_short_has_no_other(added_world):
    retune(added_world, 10, 12)
    ann = browser_of(account("ann"))
    for address in (f"{HERE}play/", "/games/new/?world=marches"):
        assert lengths(ann.get(address)) == ["10 to 12 turns"]
    opening = form_on(ann, "/games/new/?world=marches", "Open the game")
    opening.send(ann, name="Ours", length="short")
    assert tuning_of(Game.objects.get()).calendar.ice_age == (10, 12)


def test_a_faulty_folder_is_left_off_until_it_is_mended_and_only_the_host_is_told(
    client, added_world, caplog
):
    added_world.change("kingdoms/WEST.toml", "capital = ", "capitol = ")
    assert [client.get(each).status_code for each in ("/", HERE)] == [200, 404]
    assert "marches is left off the list. kingdoms/WEST.toml: capit" in caplog.text
    host = browser_of(account("host", is_staff=True, is_superuser=True))
    assert "kingdoms/WEST.toml: capit" in host.get("/admin/").text
    assert "WEST.toml" not in browser_of(account("gm", is_staff=True)).get("/admin/").text
    with pytest.raises(CommandError, match="Mend each faulty folder"):
        call_command("worlds", stdout=(told := StringIO()))
    assert "kingdoms/WEST.toml: capit" in told.getvalue()

    added_world.change("kingdoms/WEST.toml", "capitol = ", "capital = ")
    assert client.get(HERE).status_code == 200
    assert "left off" not in host.get("/admin/").text


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("Hyboria", "There is a world called hyboria already."),
        ("my world", "Rename it"),
        ("marches.zip", "Unpack this file."),
        ("twin", "scenario.toml: name: The world marches has this name."),
    ],
)
def test_a_folder_that_cannot_be_told_from_another_is_left_off(added_world, name, fault):
    before = list(worlds())
    shutil.copytree(added_world.folder, added_world.folder.with_name(name))
    assert list(worlds()) == before
    assert [fault in str(each.faults[0]) for each in faulty_worlds()] == [True]


def test_a_game_outlives_its_worlds_folder(added_world):
    call_command("newgame", "Ours", "--scenario", "Marches", "--seat", "WEST=ann")
    shutil.rmtree(added_world.folder)
    game = Game.objects.get()
    assert "marches" not in worlds()
    assert browser_of(account("ann")).get(f"/games/{game.pk}/report/").status_code == 200


def test_commands_know_the_hosts_worlds_by_name(added_world, tmp_path):
    for command, words in (
        ("worlds", "marches: The Marches, for up to 4 players"),
        ("scenario check marches", "The Marches has no faults"),
    ):
        assert words in run_hyboria(*command.split(), HYBORIA_DATA=tmp_path).stdout


def test_the_console_offers_the_worlds(added_world):
    gm = browser_of(account("host", is_staff=True, is_superuser=True))
    form_on(gm, "/admin/games/game/add/", "Save").send(gm, name="Ours", world="marches")
    assert scenario_of(Game.objects.get()).name == "The Marches"


def test_the_sandbox_has_the_troops_of_its_world_or_game(client, added_world, game):
    armies = "sandbox/?attacker=4+Western+Knights&defender=Eastmark"
    client.force_login(player(game, "WEST"))
    for root in (HERE, f"/games/{game.pk}/"):
        page = client.get(root + armies).text
        assert "The attacker wins" in page and "Bossonian" not in page
    assert "There is no troop type" in client.get(f"/{armies}").text


def test_another_worlds_manual_names_nothing_of_hyboria(client, added_world, game):
    edition, hyboria = edition_of(worlds()["marches"]), default_scenario()
    told = [each for slug, each in chapters(edition).items() if slug != "api"]
    text = " ".join(part.text for chapter in told for part in render_chapter(chapter))
    text += " ".join(str(entry.example) for entry in entries(edition))
    names = {each.name for each in (*hyboria.realms.values(), *hyboria.lands.values())}
    names |= {*hyboria.realms, hyboria.wanderer.name, "Hyborian"}
    assert [name for name in names if re.search(rf"\b{name}\b", text)] == []
    assert "tura 6" not in text
    assert "in this world that is Torvald Greycloak" in text
    client.force_login(player(game, "WEST"))
    for root in (HERE, f"/games/{game.pk}/"):
        assert "WEST-1 Actively Rule" in client.get(f"{root}manual/written-orders/").text
        assert "WEST-3" in client.get(f"{root}manual/orders/kidnap/").text
    assert "TURA-1 Actively Rule" in client.get("/manual/written-orders/").text


def test_a_worlds_names_stay_text_in_its_manual(client, added_world):
    added_world.change("scenario.toml", "Torvald Greycloak", "[Tor](/x) <b>{{ order:x }}")
    page = client.get(f"{HERE}manual/characters/").text
    assert "[Tor](/x) &lt;b&gt;{{ order:x }}" in page


def test_each_listed_world_has_a_hall_of_its_own(client, added_world):
    game = start(("WEST",), seed=None, ice_age_earliest=1, ice_age_latest=1)
    write(game, "WEST", "")
    run(game)
    assert "The hall stands empty" in client.get("/hall-of-fame/").text
    roll = found(client.get(f"{HERE}hall-of-fame/"), "//td/a[.='Westmark']/@href")[0]
    assert roll.startswith(HERE) and "The rulers of Westmark" in client.get(roll).text
    shutil.rmtree(added_world.folder)
    assert "Westmark" in client.get("/hall-of-fame/").text


def test_a_joiner_reads_about_the_kingdoms_of_the_games_own_world(client):
    game = form()
    link = found(client.get(f"/games/{game.pk}/"), "//a[.='Westmark']/@href")[0]
    page = client.get(link).text
    assert "Western Knights" in page and "Play now as" not in page


@pytest.mark.django_db(transaction=True)
def test_choosing_a_world_brings_its_lengths_and_kingdoms(new_page, sign_in, added_world):
    retune(added_world, 33, 36)
    page = new_page(viewport=PHONE)
    sign_in(page, account("ann"))
    page.goto("/games/new/")
    page.get_by_label("The game’s name").fill("Ours")
    page.locator("[name=world]").select_option(label="The Marches")
    expect(page.locator("[name=heart]")).to_contain_text("Eastmark")
    page.get_by_label("Length").select_option(label="Full: 33 to 36 turns")
    press(page, "Open the game")
    expect(page.get_by_role("main")).to_contain_text("a secret turn from 33 to 36")
    page.goto("/kingdoms/")
    page.get_by_role("link", name="The Marches").click()
    expect(page.get_by_role("main")).to_contain_text("4 thrones")
    assert_accessible(page)
