import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from orders.sheets import load_sheet
from tests.support.games import account, run, write
from tests.support.sheets import Tab, words
from turns.taking_back import take_back

RULE = {"line": "c-WEST-1", "kind": "actively-rule"}


@pytest.fixture
def west(game):
    return Tab(game, "WEST")


def test_every_character_and_imperial_army_has_a_line(west):
    court = ["CHA", "ADJ", *range(1, 7)]
    for key in (*(f"c-WEST-{each}" for each in court), "c-IA-1", "c-IA-2", "c-IN-1"):
        assert f'<form id="{key}"' in west.html
    assert "c-PA-1" not in west.html
    assert "EAST-1" not in west.html


def test_a_line_shows_abilities_spells_and_place(west):
    line = words(west.line("c-WEST-5"))
    assert "Wizard · in Westhaven (1)" in line
    assert "Magic" in line
    assert "Far Sight, Force March" in line


def test_orders_link_to_their_entries_in_the_manual(west):
    west.do("write", **RULE)
    links = set(re.findall(r'href="(/games/\d+/manual/orders/[^"]+)"', west.reload().html))
    assert {link.split("/")[-2] for link in links} == {
        "appoint-ruler",
        "intent-to-invade",
        "raise",
        "offer",
        "actively-rule",
        "move-army",
        "defence-orders",
    }
    assert {west.client.get(link).status_code for link in links} == {200}


def test_a_stranger_reaches_no_part_of_a_sheet(west, client):
    client.force_login(account("stranger"))
    pages = [west.url(f"orders:{name}") for name in ("sheet", "choices", "map")]
    for url in (*pages, west.url("orders:receipt", 1)):
        assert client.get(url).status_code == 404
        assert Client().get(url).url.startswith("/accounts/login/")
    assert client.post(west.url("orders:save"), RULE).status_code == 404


def test_a_rival_cannot_write_on_or_read_our_sheet(game, west):
    west.do("write", **RULE)
    east = Tab(game, "EAST")
    assert east.do("write", **RULE)["unsaved"] == "refused"
    assert "Aldric" not in east.client.get(east.url("orders:receipt", 1)).text
    assert (west.orders, east.orders) == (["WEST-1 Actively Rule"], [])


def test_ready_and_not_ready_again(west):
    west.do("write", **RULE)
    assert "Not ready" in "".join(west.do("ready")["panels"])
    assert load_sheet(west.seat).ready
    west.do("unready")
    assert not load_sheet(west.seat).ready
    assert west.orders == ["WEST-1 Actively Rule"]


def test_a_page_that_leaves_on_ready_is_redrawn_only_if_it_is_refused(game, west):
    Tab(game, "WEST").do("write", **RULE)
    assert "c-WEST-1" in west.do("ready", leaving="yes")["lines"]
    assert not load_sheet(west.seat).ready
    assert west.do("ready", leaving="yes") == {"revision": 2}
    assert load_sheet(west.seat).ready


def test_only_a_solo_game_has_a_button_to_run_the_turn(west, solo_game):
    assert "Run turn" not in west.html
    assert "Run turn" in Tab(solo_game, "WEST").html


def test_a_sender_who_is_behind_and_cannot_show_what_it_saw_overwrites_nothing(game, west):
    other = Tab(game, "WEST")
    west.do("write", **RULE)
    assert other.do("write", line="c-WEST-1", kind="adventure", seen="")["unsaved"] == "clash"
    other.do("write", line="c-WEST-3", kind="adventure", seen="torn")
    assert west.orders == ["WEST-1 Actively Rule", "WEST-3 Adventure"]


def test_a_save_that_loses_a_race_is_merged_with_the_winner(game, west, monkeypatch):
    def overtaken(*arguments):
        monkeypatch.undo()
        saved = load_sheet(*arguments)
        write(game, "WEST", "WEST-3 Adventure")
        return saved

    monkeypatch.setattr("orders.writing.load_sheet", overtaken)
    west.do("write", **RULE)
    assert west.orders == ["WEST-1 Actively Rule", "WEST-3 Adventure"]


def test_an_edit_whose_answer_was_lost_is_made_only_once(west):
    for key in ("c-WEST-1", "c-WEST-3"):
        west.write(key, kind="adventure")
    west.do("remove", line="c-WEST-1")
    west.do("remove", line="c-WEST-3")
    first, again = (west.send(do="undo", edit="once").json() for _ in range(2))
    assert first["revision"] == again["revision"]
    assert west.orders == ["WEST-3 Adventure"]


def test_no_edit_of_a_page_is_made_again_whatever_was_saved_since(game, west):
    blank = {"seen": west.seen, "revision": west.revision}
    west.do("write", **RULE, edit="page.9")
    west.do("write", line="c-WEST-3", kind="adventure", edit="page.10")
    Tab(game, "WEST").do("clear")
    west.do("write", **RULE, **blank, edit="page.9")
    assert west.orders == []
    west.do("write", **RULE, edit="page.11")
    assert west.orders == ["WEST-1 Actively Rule"]


def test_a_page_is_answered_only_for_the_ruler_who_opened_it(game, west):
    east = Tab(game, "EAST")
    east.client.defaults["HTTP_HYBORIA_RULER"] = re.search(r'data-ruler="(.+?)"', west.html)[1]
    assert east.send(line="d-a", kind="intent-to-raid", province="7").status_code == 404
    for name in ("orders:choices", "orders:map", "kingdoms:report"):
        assert east.client.get(east.url(name)).status_code == 404
    assert east.orders == []


def test_a_page_of_a_discarded_turn_overwrites_nothing_when_that_turn_comes_again(game):
    run(game)
    old = Tab(game, "WEST")
    old.do("write", **RULE)
    take_back(game, 2, account("gm"))
    run(game)
    Tab(game, "WEST").do("write", **RULE)
    assert old.do("write", line="c-WEST-1", kind="adventure")["unsaved"] == "clash"


def test_a_save_after_the_deadline_is_refused(game, west):
    game.turns.update(deadline=timezone.now() - timedelta(seconds=1))
    answer = west.do("write", **RULE)
    assert answer["unsaved"] == "late"
    assert "The deadline for turn 1 has passed" in answer["message"]
    assert west.orders == []


def test_a_save_for_a_turn_that_was_run_does_not_land_on_the_next(game, west):
    run(game)
    assert "Turn 1 has already been run" in west.do("write", **RULE)["message"]
    assert west.orders == []


def test_a_save_by_one_who_was_signed_out_says_so(west):
    west.client.logout()
    assert west.do("write", **RULE)["unsaved"] == "signed-out"


@pytest.mark.parametrize(
    "fields",
    [
        {"turn": "soon"},
        {"revision": ""},
        {"do": "burn"},
        {"line": "c-WEST-1", "kind": "intent-to-invade"},
        {"line": "d-new", "kind": "actively-rule"},
        {"line": "d-new", "kind": "no-such-order"},
        {"line": "c-WEST-1", "do": "many"},
        {"line": "c-WEST-1", "do": "use-plan"},
    ],
)
def test_what_no_page_would_send_is_a_bad_request(west, fields):
    assert west.send(**fields).status_code == 400
    assert load_sheet(west.seat).revision == 0


def test_only_lines_that_changed_are_sent_again(west):
    lines = west.do("write", **RULE)["lines"]
    assert lines.keys() == {"c-WEST-1"}


def test_the_receipt_lists_orders_as_understood(game, west):
    write(game, "WEST", "WEST-4 Bless 2\nIntent to Invade 13")
    receipt = words(west.client.get(west.url("orders:receipt", 1)).text)
    assert "Your sheet is handed in" in receipt
    assert "Bless Character: Delia (WEST-4) Province: Barleyford (2)" in receipt
    assert "Intent to invade Refused Province: Frostwaste (13)" in receipt


def test_a_past_sheet_is_judged_as_things_then_stood(game, west):
    write(game, "WEST", "WEST-6 Province 6 to Kidnap EAST-1\nWEST-3 Rule Province 2")
    run(game)
    past = words(west.client.get(west.url("orders:receipt", 1)).text)
    assert "Kidnap Refused" in past
    assert "ruler Refused" not in past
    assert west.client.get(west.url("orders:receipt", 3)).status_code == 404


def test_a_finished_game_shows_its_last_sheet(game, west):
    game.status = game.Status.FINISHED
    game.save()
    assert west.client.get(west.url("orders:sheet")).url == west.url("orders:receipt", 1)
