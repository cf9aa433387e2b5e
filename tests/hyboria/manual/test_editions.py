"""A game's manual, sheet, sandbox and reports give the figures of that game's own tuning."""

import dataclasses
import json
import re

import pytest

from engine.world.terms import Terrain
from engine.world.tuning import Tuning
from hyboria.api.models import Token
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import account, form, game_files, player, run, start, write
from tests.support.sheets import come_to_battle
from tests.support.tunings import TUNING, retuned

ODD = retuned(
    {
        "calendar.war_seasons": (3, 11),
        "realm.gift_shares": (0, 77, 33, 17, 9, 7),
        "realm.full_tribute": (0.14, 0.62),
        "realm.tax": (1, 6, 9, 12, 16, 917),
        "court.further_guard": 0.37,
        "court.long_lives": 13,
        "war.invasion_cost": 4321,
        "battle.lines": 4,
        "battle.widths": TUNING.battle.widths | {Terrain.OPEN: (3, 3, 13, 3, 3)},
        "battle.days": 1,
        "battle.hours": 1,
    }
)
FIGURES = [
    ("victory/", "3 to 11"),
    ("orders/gift/", "1/77 (POOR)"),
    ("orders/half-tribute/", "7% to 31%"),
    ("orders/", "14% to 62%"),
    ("economy/", ">917<"),
    ("missions/", "adds 37% as much"),
    ("tables/", "cast 13 times"),
    ("war/", "4,321"),
    ("battles/", "up to 4 of them"),
    ("search/?q=gift+poor+superior", "1/77 (POOR)"),
]


@pytest.fixture
def odd_game(db, client):
    game = start(scenario=dataclasses.replace(game_files(), tuning=ODD))
    client.force_login(player(game, "WEST"))
    return game


def replay_script(page):
    return json.loads(page.context["script"])


def manual_links(page):
    return set(re.findall(r'(?:href|action)="([^"?]*/manual/[^"#]*)', page.text))


@pytest.mark.parametrize(("path", "figure"), FIGURES)
def test_each_manual_has_its_own_figures_whichever_is_read_first(
    odd_game, game, client, path, figure
):
    assert figure not in client.get(f"/manual/{path}").text
    assert figure in client.get(f"/games/{odd_game.pk}/manual/{path}").text
    assert figure not in client.get(f"/games/{game.pk}/manual/{path}").text
    assert figure not in client.get(f"/manual/{path}").text


def test_every_link_keeps_to_the_games_manual_but_the_one_that_offers_to_leave(odd_game, client):
    root = f"/games/{odd_game.pk}/manual/"
    waiting, seen = {root, f"{root}search/?q=ransom"}, {"/manual/"}
    while waiting:
        address = waiting.pop()
        seen.add(address)
        page = client.get(address)
        assert address.startswith(root) and "This manual gives the figures of" in page.text
        assert page.text.count('href="/manual/') == 1
        waiting |= manual_links(page) - seen
    assert {f"{root}orders/kidnap/", f"{root}glossary/"} <= seen


@pytest.mark.parametrize("path", ["", "report/", "sheet/", "map/", "dossiers/", "sandbox/"])
def test_a_games_pages_lead_only_to_its_own_manual_and_sandbox(odd_game, client, path):
    write(odd_game, "WEST", "Poor Gift to EAST", ready=False)
    root = f"/games/{odd_game.pk}/"
    page = client.get(root + path)
    assert f"{root}manual/" in manual_links(page)
    assert all(link.startswith(root) for link in manual_links(page))
    assert f'"{root}sandbox/"' in page.text and '"/sandbox/' not in page.text


def test_an_orders_help_has_the_games_figures_on_the_sheet_and_in_the_api(odd_game, client):
    write(odd_game, "WEST", "Poor Gift to EAST", ready=False)
    assert "1/77 (POOR)" in client.get(f"/games/{odd_game.pk}/sheet/").text

    secret = Token.issue(player(odd_game, "WEST"), "Abacus")
    headers = {"Authorization": f"Bearer {secret}"}
    own = client.get(f"/api/v1/games/{odd_game.pk}/order-kinds/?size=100", headers=headers)
    shipped = client.get("/api/v1/order-kinds/?size=100", headers=headers)
    assert "1/77 (POOR)" in own.text
    assert f"1/{Tuning().realm.gift_shares[1]} (POOR)" in shipped.text


def test_a_games_sandbox_fights_and_draws_by_its_numbers(odd_game, client):
    armies = {"attacker": "25 militia", "defender": "25 militia"}
    own = client.get(f"/games/{odd_game.pk}/sandbox/", armies)
    shipped = client.get("/sandbox/", armies)
    assert own.context["odds"].mean_rounds == 1 < shipped.context["odds"].mean_rounds
    assert replay_script(own)["size"][0] > replay_script(shipped)["size"][0]


def test_a_battle_is_planned_and_drawn_on_the_games_own_ground(db, client):
    widths = dict.fromkeys(TUNING.battle.widths, (0, 4, 3, 4, 0))
    tuning = retuned({"battle.widths": widths, "battle.lines": 4})
    game = start(scenario=dataclasses.replace(game_files(), tuning=tuning))
    client.force_login(player(game, "WEST"))
    come_to_battle(game)
    assert client.get(f"/games/{game.pk}/sheet/").text.count('data-where="Line ') == 4 * 11

    run(game)
    script = replay_script(client.get(f"/games/{game.pk}/report/"))
    labels = {text for _x, _y, text in script["labels"]}
    assert "centre" in labels and "flank" not in labels


def test_a_forming_game_shows_the_ice_age_that_its_gm_chose(db, client):
    game = form(ice_age_earliest=17, ice_age_latest=23)
    assert "17 to 23" in client.get(f"/games/{game.pk}/manual/victory/").text


def test_a_stranger_is_told_nothing_of_an_unlisted_game_and_is_offered_the_sites_manual(
    odd_game, client
):
    client.force_login(account("stranger"))
    page = client.get(f"/games/{odd_game.pk}/manual/war/")
    assert page.status_code == 404
    assert manual_links(page) == {"/manual/"}


def test_a_player_on_a_phone_opens_the_manual_from_the_sheet_and_searches_it(odd_game, sit):
    page = sit(odd_game, viewport=PHONE)
    page.get_by_label("Site").get_by_role("link", name="Manual").click()
    page.get_by_label("Search the manual").fill("gift")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Gift", exact=True).click()
    page.wait_for_url(f"**/games/{odd_game.pk}/manual/orders/gift/")
    assert "1/77 (POOR)" in page.inner_text("article")
    assert_accessible(page)
