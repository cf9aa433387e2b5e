from dataclasses import replace
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from engine.notation.parsing import parse
from orders.sheets import load_sheet
from orders.text import views
from orders.writing import OpenSheet
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import MARCH, OTHER_MARCH, account, player, run, seat, write
from tests.support.sheets import undo_last


@pytest.fixture
def send(game, client):
    client.force_login(player(game, "WEST"))
    return lambda **data: client.post(reverse("orders:paste", args=[game.pk]), data)


def saved(game):
    return [str(order) for order in load_sheet(seat(game, "WEST")).orders]


def test_reading_saves_nothing_and_applying_can_be_undone(game, send):
    write(game, "WEST", f"{MARCH}\nWEST-1 Adventure")
    text = "ia1 m p 4\nWEST-1 (no orders)\n<b>x</b>"
    page = send(file=SimpleUploadedFile("turn.txt", text.encode("utf-16"))).text
    assert f"Replaces</span> {MARCH}" in page
    assert "<b>x" not in page
    assert saved(game) == [MARCH, "WEST-1 Adventure"]

    send(text=text, apply=1, turn=1, revision=1)
    assert saved(game) == [OTHER_MARCH]
    working = OpenSheet(seat(game, "WEST")).working
    undo_last(working)
    assert list(map(str, working.orders)) == [MARCH, "WEST-1 Adventure"]


def test_a_quoted_passage_is_shown_by_its_first_line(send):
    page = send(text="> Hail\n> WEST-3 Adventure\n> Farewell\nWEST-1 Adventure").text
    assert "The quotation runs to line 3." in page
    assert page.count("<samp>") == 2


def test_past_the_limit_nothing_is_read_and_the_text_stays(game, send, monkeypatch):
    monkeypatch.setattr(views, "READINGS", replace(views.READINGS, count=1))
    assert "The limit is" not in send(text="WEST-1 Adventure").text

    page = send(text="WEST-3 Adventure", apply=1, turn=1, revision=0).text

    assert "The limit is 1 readings" in page
    assert "WEST-3 Adventure</textarea>" in page
    assert saved(game) == []


def test_exile_is_confirmed_and_a_stale_reading_is_not_applied(game, send):
    exile = {"text": "Go into Exile", "apply": 1, "turn": 1, "revision": 0}
    assert "Tick the box" in send(**exile).text
    assert "The sheet has changed" in send(**exile | {"revision": 5}).text
    assert "The turn has changed" in send(**exile | {"turn": 9}).text
    assert saved(game) == []
    send(**exile, confirm="Go into Exile")
    assert saved(game) == ["Go into Exile"]


def test_a_past_sheet_downloads_to_its_owner_and_reads_back(game, client):
    write(game, "WEST", f"{MARCH}\nIntent to Raid 5: 2 Raids")
    run(game)
    client.force_login(player(game, "WEST"))
    url = reverse("orders:download", args=[game.pk, 1])
    text = client.get(url).text
    reading = parse(text)
    assert (str(reading), reading.unreadable) == (f"{MARCH}\nIntent to Raid 5: 2 Raids\n", [])
    assert reading.header.kingdom == "WEST"
    blank = next(line for line in text.splitlines() if line.startswith("# WEST-1 "))
    assert str(parse(f"{blank[1:]} Adventure")) == "WEST-1 Adventure\n"
    client.force_login(account("stranger"))
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])
def test_a_turn_is_pasted_in_a_browser(transactional_db, game, new_page, sign_in, viewport):
    page = new_page(viewport=viewport)
    sign_in(page, player(game, "WEST"))
    page.goto(reverse("orders:paste", args=[game.pk]))
    page.get_by_label("Your orders").fill("Hello,\nia1 move to 3\nwest 1 bles 2\nInvde 5")
    page.get_by_role("button", name="Read my orders").click()
    page.get_by_text("1 line not understood").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Apply as shown").click()
    page.get_by_text("Your written orders changed 2 lines.").wait_for()
    assert saved(game) == [MARCH, "WEST-1 Bless 2"]


def test_a_sheet_with_clashes_is_pasted_back_unchanged(game, send, client):
    clashes = "WEST-1 Adventure\nWEST-1 A R\n2 T 1 R\n3 T 1 R\nI R 5\nI R 5: 2 Raids"
    send(text=clashes, apply=1, turn=1, revision=0)
    before = saved(game)
    assert len(before) == 6
    text = client.get(reverse("orders:download", args=[game.pk])).text

    for afresh in ({}, {"afresh": "on"}):
        assert "This would change nothing" in send(text=text, **afresh).text

    send(text="WEST-1 Protect Province 1\n3 T 1 R", apply=1, turn=1, revision=1)
    assert set(saved(game)) == {"WEST-1 Protect Province 1", *before[3:]}


def test_the_preview_names_what_numbers_stand_for_and_what_is_dropped(send):
    page = send(text="WEST-3 Bless 5 (he is bored) # again\nDefence of 1\nAmbush [X]").text
    assert "Corin (WEST-3) · Thornfield (5)" in page
    assert "The remark “he is bored” is passed over" in page
    assert "The comment “# again” is passed over" in page
    assert "<strong>Ambush</strong>" in page


def test_a_report_pasted_by_mistake_gives_no_order(game, send):
    write(game, "WEST", f"{MARCH}\nWEST-1 Adventure\nAmbush in 1")
    run(game)
    printed = StringIO()
    call_command("report", game.pk, "WEST", stdout=printed)
    paragraphs = printed.getvalue().split("\n\n")
    for text in ("\n\n".join(paragraphs), *paragraphs):
        assert parse(text).parsed_orders == [], text

    page = send(text=f"WEST-1 Adventure\n\n{printed.getvalue()}\nWEST-3 Adventure").text
    assert "2 orders" in page
    assert page.count("This is part of a kingdom report") == 1


def test_a_correction_typed_after_reading_is_shown_and_then_applied(
    transactional_db, game, new_page, sign_in
):
    page = new_page()
    sign_in(page, player(game, "WEST"))
    page.goto(reverse("orders:paste", args=[game.pk]))
    page.get_by_label("Your orders").fill(MARCH)
    page.get_by_role("button", name="Read my orders").click()
    page.get_by_text("How they were read").wait_for()
    page.get_by_label("Your orders").fill(f"\n{OTHER_MARCH}\n")
    page.get_by_role("button", name="Apply as shown").click()
    page.get_by_text("You changed the text after it was read").wait_for()
    assert saved(game) == []
    page.get_by_role("button", name="Apply as shown").click()
    page.get_by_text("Your written orders changed 1 line.").wait_for()
    assert saved(game) == [OTHER_MARCH]


def test_a_pasted_acceptance_is_shown_with_the_promise_that_it_leaves_unkept(game, send):
    write(game, "EAST", "Offer WEST: nothing in return for Good gift")
    run(game)
    assert "Good Gift to EAST" in send(text="Accept EAST").text
    assert "To keep your word" not in send(text="Accept EAST\ngood gift to east").text


def test_what_follows_from_an_order_is_shown_as_a_note(game, send):
    run(game)
    assert "Note</span> IN-1 will fight" in send(text="IN-1 Move to Province 22").text
