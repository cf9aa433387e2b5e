"""A scenario's tuning, calendar, traits and optional rules, on the site and in its commands."""

import re
import tomllib
from dataclasses import replace
from io import StringIO
from itertools import pairwise, product

import pytest
from django.core.management import CommandError, call_command
from lxml.html import fromstring
from msgspec.structs import replace as changed

from engine.orders.sheet.context import SheetContext
from engine.world.dice import Dice
from engine.world.tuning import Tuning
from games.deadlines import resume
from games.models import Game
from hyboria.api.models import Token
from hyboria.manual.chapters import chapters
from hyboria.manual.conditions import as_it_applies
from hyboria.manual.editions import Edition
from hyboria.manual.figures import ManualError
from hyboria.manual.rendering import render_chapter
from kingdoms.storage import tuning_of, view_of
from tests.support.exports import exported, imported
from tests.support.games import account, game_files, player, run, start, write
from tests.support.odd_tunings import checked, numbers, odd_numbers
from tests.support.other_rules import YEARS, give_traits, write_format_2
from tests.support.random_sheets import random_sheet
from tests.support.tabletop import marches
from turns.starting import start_solo_game

ALL_OFF = "[rules]\nadventures = false\nintrigue = false\nrebellions = false\n"
OF_PEACE = re.compile(
    r"peace years|(next|each|the|first) peace\b|years of peace|\bseasons?\b", re.I
)
TRAITS = """
[[traits]]
name = "Woodwise <i>"
description = "Born under <b>leaves</b>."
terrain = { FO = 25 }

[[traits]]
name = "Thrifty"
tax = 20
"""


def printed(*arguments):
    call_command(*map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def text_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return " ".join(fromstring(response.content.decode()).find(".//main").text_content().split())


def from_the_api(client, game, path):
    bearer = {"Authorization": f"Bearer {Token.issue(player(game, 'WEST'), path[:9])}"}
    return client.get(f"/api/v1/games/{game.pk}/{path}", headers=bearer)


def manual(**tables):
    """The text of each chapter. Every link between them is checked on the way."""
    edition = Edition(checked(tables))
    book = {each.url: render_chapter(each) for each in chapters(edition).values()}
    for url, sections in book.items():
        for page, anchor in re.findall(
            r'href="([^"#]*)#([^"]+)"', "".join(s.html for s in sections)
        ):
            assert anchor in [each.anchor for each in book[page or url]], (url, page, anchor)
    return {
        url.split("/")[-2]: " ".join(f"{each.title}. {each.text}" for each in sections)
        for url, sections in book.items()
    }


# Starting a game


@pytest.mark.django_db
def test_every_way_of_starting_a_game_keeps_the_scenario_s_tuning(draft, tmp_path):
    write_format_2(draft, tuning="[war]\nplunder = 7\n[calendar]\nturn_months = 12\n" + ALL_OFF)
    own = draft.load().tuning
    printed("newgame", "Full", "--scenario", draft.folder)
    printed("newgame", "Short", "--scenario", draft.folder, "--length", "short")
    assert tuning_of(Game.objects.get(name="Full")) == own != Tuning()
    assert tuning_of(Game.objects.get(name="Short")) == own.short()
    solo = start_solo_game(account("west"), "WEST", scenario=draft.folder, secret_standings=True)
    assert tuning_of(solo) == own.with_secret_standings()
    set_end = start(scenario=draft.folder, ice_age_earliest=3, ice_age_latest=3)
    run(set_end)
    imported(exported(set_end, tmp_path))
    copy = Game.objects.latest("pk")
    assert (copy.pk != set_end.pk, tuning_of(copy)) == (True, own.ending_between(3, 3))
    resume(copy, 2, None)
    run(copy, 2)
    assert copy.is_finished


def test_simulate_plays_a_world_with_no_peace_by_its_tuning(draft):
    write_format_2(draft, tuning=YEARS.replace("18, 22", "4, 4"))
    assert '"turns":4,' in printed("simulate", "--scenario", draft.folder, "--json")


# The listing


def test_the_listing_is_a_tuning_toml_with_every_number_and_its_meaning(draft):
    listing = printed("scenario", "tuning")
    data = tomllib.loads(listing)
    assert checked(data) == Tuning()
    assert {path for path, _ in numbers(data)} == {path for path, _ in numbers()}
    assert "army_limit = 30  # troops [5 to 60]" in listing
    for table in listing.split("\n[")[1:]:
        lines = table.splitlines()
        if lines[0] in ("court.claims]", "building.hard_country]"):
            assert lines[1].startswith("# ")  # one meaning for all its rows
        elif lines[0] not in ("battle.classes]", "battle.widths]"):
            pairs = pairwise(lines)
            assert not [line for above, line in pairs if "  # [" in line and above[:1] != "#"]


def test_the_listing_of_a_world_says_where_it_differs(draft):
    write_format_2(draft, tuning="war.army_limit = 40")
    listing = printed("scenario", "tuning", draft.folder)
    assert "army_limit = 40  # troops [5 to 60] (usually 30)" in listing
    draft.write("tuning.toml", "war.army_limit = 400")
    with pytest.raises(CommandError, match="army_limit: 400 is out of range"):
        printed("scenario", "tuning", draft.folder)


# The manual


def test_a_passage_is_kept_only_where_it_applies():
    source = "a\n{{ if calendar.peace }}\nb{{ if not rules.intrigue }}c{{ else }}d{{ end }}\n"
    source += "{{ end }}\ne"
    assert as_it_applies(source, Tuning()) == "a\nbd\ne"
    assert as_it_applies(source, checked({"calendar": {"peace": False}})) == "a\ne"
    for wrong in ("{{ if calendar.peace }}a", "a{{ end }}", "{{ if rules.magic }}a{{ end }}"):
        with pytest.raises(ManualError):
            as_it_applies(wrong, Tuning())


def test_the_manual_of_a_world_of_years_tells_of_no_peace_or_season():
    book = manual(calendar={"peace": False, "turn_months": 12})
    assert "Every turn lasts a year" in book["victory"]
    assert {slug: found[0] for slug, text in book.items() if (found := OF_PEACE.search(text))} == {}


@pytest.mark.parametrize(("intrigue", "adventures"), list(product([True, False], repeat=2)))
def test_the_manual_tells_only_of_the_rules_that_are_on(intrigue, adventures):
    book = manual(rules={"intrigue": intrigue, "adventures": adventures, "rebellions": intrigue})
    rules = " ".join(book[slug] for slug in ("start", "missions", "economy", "victory", "orders"))
    assert bool(re.search("assassin|kidnap|foment", rules, re.I)) == intrigue
    assert ("may rebel" in rules) == intrigue
    assert ("adventur" in rules.lower()) == adventures


def test_the_manual_tells_of_domination_by_one_kingdom_in_one_sentence():
    realm = {"domination_from": 12, "domination_kingdoms": 1, "domination_alone": 0.45}
    victory = manual(realm=realm)["victory"]
    assert "From turn 12, the game ends if one kingdom holds 45% of all land provinces." in victory
    assert "always runs until" not in victory


# Pages


def pages(game):
    places = ("report", "map", "sheet", "chronicle", "standings", "kingdoms/EAST", "provinces/5")
    return [f"/games/{game.pk}/", *(f"/games/{game.pk}/{place}/" for place in places)]


@pytest.mark.django_db
def test_the_pages_of_a_world_of_years_give_years_and_tell_of_no_peace(draft, client):
    write_format_2(draft, tuning=YEARS.replace("18, 22", "7, 7"))
    game = start(("WEST",), scenario=draft.folder, solo=True, gms=[])
    client.force_login(player(game, "WEST"))
    for turn in range(8):
        for address in pages(game)[: None if turn in (0, 6) else 2]:
            assert not OF_PEACE.findall(text_of(client, address)), address
        if turn:
            assert f"Report of turn {turn}: {99 + turn}" in text_of(client, pages(game)[1])
        if not game.is_finished:
            run(game)


@pytest.mark.django_db
def test_the_last_report_tells_of_domination_by_one_kingdom(draft, client):
    write_format_2(draft, tuning="[realm]\ndomination_from = 1\ndomination_kingdoms = 1")
    run(game := start(scenario=draft.folder))
    client.force_login(player(game, "WEST"))
    report = text_of(client, f"/games/{game.pk}/report/")
    assert "One kingdom has outgrown all the rest" in report
    assert "great powers" not in report


@pytest.mark.django_db
def test_an_order_that_is_off_is_offered_on_no_page(draft, client):
    game = start(scenario=write_format_2(draft, tuning=ALL_OFF).folder)
    client.force_login(player(game, "WEST"))
    here = f"/games/{game.pk}/"
    for address in (f"{here}sheet/", f"{here}map/", f"{here}manual/orders/"):
        html = client.get(address).content.decode()
        assert "protect" in html
        assert not re.findall('spy-on-|counterspy-|assassinate|["/]adventure["/]', html), address
    assert client.get(f"{here}manual/orders/kidnap/").status_code == 404
    assert client.get("/manual/orders/kidnap/").status_code == 200
    for address in ("order-kinds/?size=100", "legal/"):
        answer = from_the_api(client, game, address).content.decode()
        assert ('"protect"' in answer, '"kidnap"' in answer) == (True, False), answer[:200]


@pytest.mark.django_db
def test_traits_are_shown_as_text_wherever_troops_and_kingdoms_are(draft, client):
    give_traits(write_format_2(draft, traits=TRAITS), "WEST", ["Thrifty"], Footmen=["Woodwise i"])
    game = start(scenario=draft.folder)
    client.force_login(player(game, "WEST"))
    for place in ("report", "kingdoms/WEST", "thrones/WEST"):
        text = text_of(client, f"/games/{game.pk}/{place}/")
        for words in (
            "Medium infantry. Woodwise <i>.",
            "+25% power in forest",
            "Born under <b>leaves</b>.",
            "+20% tax",
        ):
            assert words in text, place
    assert "Traits" not in text_of(client, f"/games/{game.pk}/kingdoms/EAST/")
    assert "traits" not in text_of(client, f"/games/{game.pk}/thrones/EAST/")
    known = from_the_api(client, game, "scenario/").json()
    assert known["kingdoms"]["WEST"]["traits"] == ["Thrifty"]
    assert known["troop_types"]["western-footmen"]["traits"] == ["Woodwise <i>"]
    thrifty = {"description": "", "effects": {"tax": 20}, "in_words": ["+20% tax"]}
    assert known["traits"]["Thrifty"] == thrifty


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(2))
def test_no_tuning_that_passes_the_check_breaks_a_page(client, seed):
    tuning = checked(odd_numbers(Dice("pages", seed), share=(1, 0.5)[seed % 2]))
    files = replace(game_files(), scenario=changed(marches(), tuning=tuning), tuning=tuning)
    game = start(("WEST",), scenario=files)
    client.force_login(player(game, "WEST"))
    while not game.is_finished and (turn := game.current_turn().number) < 7:
        context = SheetContext(view_of(game, "WEST"), files.scenario, tuning)
        write(game, "WEST", "\n".join(map(str, random_sheet(context, Dice(turn)))), ready=False)
        assert client.get(f"/games/{game.pk}/sheet/").status_code == 200
        run(game)
    chapter_pages = [each.url for each in chapters(Edition(tuning, game.pk)).values()]
    reports = [f"/games/{game.pk}/report/{turn.number - 1}/?whole" for turn in game.turns.all()]
    sandbox = f"/games/{game.pk}/sandbox/?attacker=5+archers&defender=5+heavy-cavalry"
    for address in (*pages(game), *chapter_pages, *reports, sandbox):
        assert client.get(address, follow=True).status_code == 200, address


@pytest.mark.django_db
def test_without_spies_an_unknown_court_is_met_by_seeking_an_alliance(draft, client):
    game = start(("WEST",), scenario=write_format_2(draft, tuning=ALL_OFF).folder)
    client.force_login(player(game, "WEST"))
    dossier = f"/games/{game.pk}/kingdoms/VALE/"
    assert "make it an offer. Seek an alliance with it first." in text_of(client, dossier)
    write(game, "WEST", "Intent to Ally VALE", ready=False)
    run(game)
    assert "Make an offer" in text_of(client, dossier)
