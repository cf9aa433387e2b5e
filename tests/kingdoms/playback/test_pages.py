import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from engine.scenarios.loading import scenario_folder
from kingdoms.atlas import Overlay
from kingdoms.atlas.colours import colour_kingdoms
from kingdoms.models import Province
from kingdoms.playback.history import history_of, public_overlay
from kingdoms.storage import scenario_of
from kingdoms.storage.world import load_world, save_world
from tests.support.browser import PHONE, assert_accessible
from tests.support.crown_games import serve
from tests.support.games import MARCH, OTHER_MARCH, account, player, run, start, write
from tests.support.sheets import come_to_battle
from turns.ending import end_game
from turns.starting import read_game_files
from turns.taking_back import take_back


def hand_over(game, province, owner):
    """The next turn's Views tell everyone."""
    Province.objects.filter(game=game, number=province).update(owner=owner)


def finished(**options):
    game = start(**options)
    run(game)
    hand_over(game, 13, "EAST")
    run(game)
    end_game(game, 3, account("gm"))
    return game


def test_the_history_gives_all_owners_and_then_what_changed(game, client):
    run(game)
    hand_over(game, 13, "EAST")
    run(game)
    client.force_login(player(game, "WEST"))

    opening, first, second = client.get(f"/games/{game.pk}/map/history.json").json()["turns"]

    assert (opening["owners"]["13"], opening["owners"]["1"]) == ("WILD", "WEST")
    assert (first["owners"], second["owners"]) == ({}, {"13": "EAST"})


def test_each_turn_of_the_history_has_the_colours_of_its_own_map(game):
    Province.objects.filter(game=game, owner="WILD").update(owner="EAST")
    run(game)
    scenario, worn = scenario_of(game), {}

    for number, turn in enumerate(history_of(game)):
        worn |= turn.colours
        owners = public_overlay(game, number).all_owners(scenario)
        assert colour_kingdoms(scenario, owners).items() <= worn.items()
    assert {"WEST", "EAST"} <= worn.keys()


def test_names_follow_the_slider_and_print_returns_to_the_pages_turn(page, sign_in, game):
    Province.objects.filter(game=game, owner="EAST").update(owner="WEST")
    run(game)
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/map/1/")
    slider = page.get_by_label("Turn shown on the map")
    west, east = (
        page.locator(f'.atlas-tier.shown [data-of="{code}"]') for code in ("WEST", "EAST")
    )

    expect(west.first).to_be_visible()
    expect(east).to_have_count(0)
    slider.fill("0")
    expect(east.first).to_be_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(slider).to_have_value("1")
    expect(east).to_have_count(0)


def test_the_history_reads_no_report_twice(game):
    run(game, 2)
    first = history_of(game)

    with CaptureQueriesContext(connection) as queries:
        assert history_of(game) == first

    assert len(queries) == 1


def test_a_turn_that_is_taken_back_and_played_again_is_shown_anew(game, client):
    client.force_login(player(game, "WEST"))
    write(game, "WEST", MARCH)
    run(game)

    def fetch(name):
        return client.get(f"/games/{game.pk}/map/{name}.json")

    def history():
        return fetch("history").json()["turns"]

    def marched_to():
        return fetch(1).json()["steps"][0]["marks"][0]["province"]

    assert (len(history()), marched_to()) == (2, 3)
    take_back(game, 2, account("gm"))
    assert (len(history()), fetch(1).status_code) == (1, 404)
    write(game, "WEST", OTHER_MARCH)
    hand_over(game, 13, "EAST")
    run(game)
    assert (history()[1]["owners"], marched_to()) == ({"13": "EAST"}, 4)


def test_a_player_is_sent_no_other_kingdoms_steps_and_the_world_is_never_read(game, client):
    write(game, "WEST", MARCH)
    run(game)
    client.force_login(player(game, "EAST"))

    with CaptureQueriesContext(connection) as queries:
        steps = client.get(f"/games/{game.pk}/map/1.json?kingdom=WEST").json()
        for page in ("map/history.json", "map/labels/1.json", "map/1/", "report/1/"):
            assert "marches to" not in client.get(f"/games/{game.pk}/{page}").text

    assert steps["steps"] == []
    asked = " ".join(query["sql"] for query in queries)
    secret = ("worldstate", "kingdom", "province", "character", "army")
    assert "kingdoms_report" in asked
    assert not [table for table in secret if f'"kingdoms_{table}"' in asked]
    assert "turns_snapshot" not in asked


@pytest.mark.django_db
@pytest.mark.parametrize(("listed", "status"), [(True, 200), (False, 404)])
def test_a_visitor_watches_only_a_listed_game(client, listed, status):
    game = finished(listed=listed)
    for page in (
        "record/time-lapse/",
        "map/history.json",
        "map/labels/1.json",
        "record/reports/WEST/1.json",
    ):
        answer = client.get(f"/games/{game.pk}/{page}")
        is_sent_to_sign_in = page.endswith("/") and not listed
        assert answer.status_code == (302 if is_sent_to_sign_in else status)


def test_a_player_watches_a_turn_slides_back_and_finds_the_battle(new_page, sign_in, game):
    come_to_battle(game)
    run(game)
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/report/")
    caption, slider = page.locator("[data-caption]"), page.get_by_label("Turn shown on the map")
    battle = page.locator('[data-mark-key="battle-5"]')

    expect(slider).to_have_value("3")
    expect(page.locator(".playback").get_by_role("button", name="Replay")).to_be_visible()
    expect(battle).to_be_visible()
    assert_accessible(page)
    page.locator(".playback").get_by_role("button", name="Step forward").click()
    expect(caption).to_contain_text("in Thornfield")

    slider.fill("2")
    expect(caption).to_contain_text("one battle to come")
    expect(battle).to_have_count(0)
    slider.fill("3")
    battle.click()
    expect(page.locator("#battle-5")).to_be_in_viewport()

    page.goto(f"/games/{game.pk}/map/3/")
    armies = page.locator(".atlas-window .army").filter(visible=True)
    expect(armies.first).to_be_visible()
    slider.fill("0")
    expect(page.get_by_text("The world as it stood at the start")).to_be_visible()
    expect(armies).to_have_count(0)


def test_the_last_report_leads_to_a_time_lapse_that_ends_on_the_standings(page, sign_in):
    game = finished()
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/report/")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.get_by_role("link", name="Watch the whole game").click()
    standings = page.get_by_role("table", name="Final standings")

    expect(page.locator("[data-number]")).to_have_text("The start")
    expect(standings).to_be_hidden()
    page.clock.run_for(10_000)
    expect(standings).to_be_visible()

    page.get_by_role("button", name="Step back").click()
    expect(page.locator("[data-caption]")).to_have_text("One province changes hands.")
    expect(page.locator('[data-realm="EAST"] .num')).to_have_text("5")
    page.clock.resume()
    assert_accessible(page)


def test_the_final_standings_fit_a_phone_however_long_a_name(new_page, sign_in):
    game = finished()
    game.refresh_from_db()
    game.standings[0]["name"] = "the Eastern Shemish Nations"
    game.save(update_fields=["standings"])
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/record/time-lapse/")

    expect(page.get_by_role("cell", name="The Eastern Shemish Nations")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_overlord_keeps_its_colour_on_every_map_when_a_greater_twin_rises(db, client):
    files = read_game_files(scenario_folder("ork"))
    first = colour_kingdoms(files.scenario, Overlay().all_owners(files.scenario))
    lord, twin = [code for code in first if first[code] == 0][:2]
    vassals = [code for code in first if first[code]][:3]
    game = start((lord,), scenario=files)
    for overlord, its_vassals in ((lord, vassals[:1]), (twin, vassals[1:])):
        stored = load_world(game)
        serve(world := stored.copy(), overlord, *its_vassals)
        save_world(game, world, stored=stored)
        run(game)
    client.force_login(player(game, lord))

    worn = {code: hue for turn in history_of(game) for code, hue in turn.colours.items()}
    assert worn[lord] == 0 != worn[twin]
    for page in ("map/", "map/2/", "report/"):
        html = client.get(f"/games/{game.pk}/{page}").text
        assert dict(re.findall(rf'"({lord}|{twin})": ?\["\w+", ?(\d+)\]', html)) == {
            lord: "0",
            twin: str(worn[twin]),
        }


def test_each_turn_that_is_shown_has_the_roads_of_its_time(page, sign_in):
    game = start(building=True)
    for province in (1, 2):
        write(game, "WEST", f"Build Road in {province}")
        run(game)
    run(game)
    sign_in(page, player(game, "WEST"))
    roads, drawn = page.locator(".whole .roads .verge"), {}
    for turn in (0, 1, 3):
        page.goto(f"/games/{game.pk}/map/{turn}/")
        drawn[turn] = roads.get_attribute("d")
    assert len(set(drawn.values())) == 3

    for own in (0, 3):
        page.goto(f"/games/{game.pk}/map/{own}/")
        for turn in (1, 3 - own, own):
            page.get_by_label("Turn shown on the map").fill(str(turn))
            expect(roads).to_have_attribute("d", drawn[turn])
            expect(page.locator(".whole .roads")).not_to_have_css("display", "none")
