"""A game with vassals and a crown, on the site's public pages, in its manual and in its exports."""

import dataclasses
import re

import pytest
from django.db import transaction
from django.urls import reverse
from lxml.html import fromstring
from msgspec.structs import replace

from engine.world.tuning.rules import OptionalRule
from games.models import Game
from games.refusal import Refusal
from hyboria.api.models import Token
from hyboria.archive import hall
from hyboria.archive.models import Result
from hyboria.manual.chapters import CROWN_RULES, chapters
from hyboria.manual.editions import SHIPPED, Edition
from hyboria.manual.entries import entries
from hyboria.manual.rendering import render_chapter
from kingdoms.models import Kingdom
from kingdoms.worlds import worlds
from tests.support.crown_games import crown_files, next_turn, start_crown_game
from tests.support.exports import command, enrich, exported, imported
from tests.support.games import account, player, run, start, write
from turns.starting import files_of, start_solo_game
from turns.world_editing.edit import propose_edit

OF_HYBORIA = re.compile(r"\bpars?\b|imperial goals?\b|victory rating|secret standings", re.I)


def text_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    main = fromstring(response.text).find(".//main")
    for script in main.xpath(".//script"):
        script.drop_tree()
    return " ".join(main.text_content().split())


def crown_west(game, rivals_notoriety):
    with next_turn(game) as world:
        world.castles[1] = crown_files().tuning.crown.citadel
        world.renown["HILL"] = replace(world.renown["HILL"], notoriety=rivals_notoriety)
    return game


def test_every_page_speaks_of_notoriety_and_none_of_pars_or_goals(crown_game, client):
    with next_turn(crown_game):
        pass
    client.force_login(player(crown_game, "EAST"))
    pages = ("", "report/", "report/0/", "standings/", "kingdoms/WEST/", "kingdoms/EAST/")
    pages += ("provinces/1/", "thrones/WEST/", "watch/", "map/1/", "sheet/")
    said = {page: text_of(client, f"/games/{crown_game.pk}/{page}") for page in pages}

    assert not [(page, found) for page in said for found in OF_HYBORIA.findall(said[page])]
    assert "Westmark, over Eastmark" in said["watch/"]
    assert "Homage from Eastmark to Westmark." in client.get(f"/games/{crown_game.pk}/watch/").text
    assert "Our overlord" in said["kingdoms/WEST/"]
    assert "Eastmark under Westmark" in said["standings/"]
    history = client.get(f"/games/{crown_game.pk}/map/history.json").json()["turns"]
    assert [turn.get("overlords") for turn in history[:2]] == [None, {"EAST": "WEST"}]


def test_the_table_cannot_be_kept_secret(db, client):
    with pytest.raises(Refusal, match="always public"):
        start(scenario=crown_files(), secret_standings=True)
    client.force_login(account("ann"))
    form = reverse("lobby:friends")
    assert 'name="secret_standings"' in client.get(form).text
    assert 'name="secret_standings"' not in client.get(form, {"world": "ork"}).text


def test_the_crowned_is_first_in_the_record_the_hall_and_the_api(db, client):
    short = {"seed": None, "ice_age_earliest": 2, "ice_age_latest": 2}
    crowned = crown_west(start_crown_game(**short), rivals_notoriety=500)
    notorious = start_crown_game(**short)
    with next_turn(notorious) as world:
        world.renown["WEST"] = replace(world.renown["WEST"], notoriety=900)

    assert "The crown was won after 2 turns, with Westmark" in text_of(
        client, reverse("archive:game", args=[crowned.pk])
    )
    assert [hall.ranks_in(each)["WEST"] for each in (crowned, notorious)] == [(1, 2), (2, 2)]
    bearer = {"Authorization": f"Bearer {Token.issue(player(crowned, 'WEST'), 'Tests')}"}
    first, second, *_ = client.get(f"/api/v1/games/{crowned.pk}/", headers=bearer).json()[
        "standings"
    ]
    assert (first["kingdom"], first["crowned"], second["crowned"]) == ("WEST", True, False)
    assert first["rating"] < second["rating"]
    profile = text_of(client, f"/players/@{player(crowned, 'WEST').username}/")
    assert f"{first['rating']} notoriety" in profile


def test_a_gift_sent_by_the_api_is_repeated_and_its_end_is_noted(crown_game, client):
    bearer = {"Authorization": f"Bearer {Token.issue(player(crown_game, 'WEST'), 'Tests')}"}
    address = f"/api/v1/games/{crown_game.pk}/sheet/"

    def send(text):
        sheet = client.get(address, headers=bearer).json()
        body = {"turn": sheet["turn"], "revision": sheet["revision"], "text": text}
        return client.put(address, body, "application/json", headers=bearer).json()["notes"]

    assert send("Donate 13") == []
    run(crown_game)
    assert "“Donate 13” is now off the sheet" in send("WEST-1 Actively Rule")[0]


def test_a_games_pages_lead_to_its_own_worlds_tribes_and_hall(db, client):
    client.post("/worlds/ork/play/")
    page = client.get(f"/games/{Game.objects.get().pk}/standings/").text
    assert 'href="/worlds/ork/kingdoms/"' in page
    assert 'href="/worlds/ork/hall-of-fame/"' in page
    assert len(client.get("/worlds/ork/").context["featured"]) == 4


def test_a_tribes_roll_is_shown_in_its_own_world(db, client):
    ork = worlds()["ork"]
    game = start_solo_game(account("ann"), "HOGS", scenario=files_of(ork))
    Game.objects.update(status=Game.Status.FINISHED)
    division = {"scenario": ork.scenario.name, "level": "easy", "length": "full"}
    Result.objects.create(
        game=game,
        kingdom="HOGS",
        place=1,
        rating=218,
        by_computer=True,
        turns=20,
        turns_ruled=0,
        **division,
    )

    page = client.get(reverse("archive:roll", args=["HOGS"]), division, follow=True)

    assert page.request["PATH_INFO"] == "/worlds/ork/hall-of-fame/HOGS/"
    assert "the most notorious" in page.text


def test_a_game_that_the_gm_edits_and_the_crown_ends_is_verified_and_imported(db, tmp_path):
    files = crown_files()
    tuning = replace(files.tuning, crown=replace(files.tuning.crown, citadel=2))
    game = start(
        ("WEST", "EAST", "SOUT", "HILL"), scenario=dataclasses.replace(files, tuning=tuning)
    )
    enrich(game, "WEST", 5000)
    moved = Kingdom.objects.get(game=game, code="WEST")
    moved.capital = 2
    with pytest.raises(Refusal, match="never moves"), transaction.atomic():
        propose_edit(moved, 1)
    # WEST buys the notoriety that lets two others submit, and then builds with their help.
    turns = [
        {"WEST": "Donate 100\nPay Mages 100"},
        {"WEST": "Donate 100"},
        {"EAST": "Submit to WEST", "SOUT": "Submit to WEST"},
        {"WEST": "Raise Castle in 1"},
    ]
    for sheets in turns:
        for code in ("WEST", "EAST", "SOUT", "HILL"):
            write(game, code, sheets.get(code, ""))
        run(game)

    path = exported(game, tmp_path)
    assert "none differs" in command("verify", path)
    assert imported(path).standings == game.standings
    assert game.standings[0]["crowned"]


@pytest.mark.parametrize("rules", [*([rule] for rule in CROWN_RULES), None], ids=str)
def test_the_manual_is_whole_under_any_one_rule_and_in_the_black_empire(rules):
    ork = worlds()["ork"].scenario
    switches = {rule.name.lower(): rule in rules for rule in OptionalRule} if rules else {}
    edition = Edition(replace(ork.tuning, rules=replace(ork.tuning.rules, **switches)), world=ork)
    book = {each.url: render_chapter(each) for each in chapters(edition).values()}

    for url, sections in book.items():
        html = "".join(section.html for section in sections)
        assert "{{" not in html
        for page, anchor in re.findall(r'href="(/manual/[^"#]*|)#([^"]+)"', html):
            assert anchor in [each.anchor for each in book[page or url]], (url, page, anchor)
        if rules is None and "/api/" not in url:
            text = " ".join(section.text for section in sections)
            assert OF_HYBORIA.findall(text.replace("no imperial goals", "")) == [], url
    listing = "".join(section.html for section in book["/manual/orders/"])
    assert all(entry.url in listing and entry.rules and entry.example for entry in entries(edition))


def test_hyboria_has_no_such_chapter(client, db):
    assert "crown" not in chapters(SHIPPED)
    assert client.get("/manual/crown/").status_code == 404
    assert "Robber Baron" in text_of(client, "/worlds/ork/manual/crown/")


@pytest.mark.parametrize("page", ["api", "written-orders"])
def test_only_a_world_with_the_rules_has_them_in_its_borrowed_pages(client, db, page):
    assert not re.findall("vassal|notoriety|ranks|<!--", text_of(client, f"/manual/{page}/"), re.I)
    assert "vassals" in text_of(client, f"/worlds/ork/manual/{page}/").lower()
