from django.urls import reverse
from playwright.sync_api import expect

from orders.working_sheet import SheetEntry, UnfinishedOrder, command_key
from orders.writing import OpenSheet
from tests.support.games import account, player, run, seat, write
from tests.support.sheets import undo_last


def suggest(client, game, turn=1):
    client.force_login(player(game, "WEST"))
    response = client.post(reverse("turns:suggest", args=[game.pk]), {"turn": turn}, follow=True)
    return response.content.decode()


def working(game):
    return OpenSheet(seat(game, "WEST")).working


def test_the_council_fills_blank_lines_with_reasons_and_can_be_undone(game, client):
    write(game, "WEST", "WEST-1 World Spying", ready=False)

    page = suggest(client, game)

    sheet = working(game)
    own, *suggested = sheet.entries.values()
    assert str(own.order) == "WEST-1 World Spying"
    assert f"Your council has written {len(suggested)} orders" in page
    assert all(entry.reason for entry in suggested)
    assert undo_last(sheet) == "suggested orders"
    assert sheet.orders == [own.order]


def test_a_half_written_line_is_not_blank(game, client):
    sheet = OpenSheet(seat(game, "WEST"))
    begun = SheetEntry(draft=UnfinishedOrder("bless"))
    sheet.working.write(command_key("WEST-4"), begun)
    sheet.save()

    suggest(client, game)

    assert working(game).entries[command_key("WEST-4")] == begun


def test_a_second_click_adds_nothing(game, client):
    suggest(client, game)
    first = working(game).orders

    assert "nothing to add" in suggest(client, game)
    assert working(game).orders == first


def test_advice_asked_for_a_turn_that_has_run_is_refused(game, client):
    run(game)

    assert "Turn 1 has already been run" in suggest(client, game, turn=1)
    assert working(game).orders == []


def test_only_the_seats_holder_can_ask_and_only_by_post_naming_a_turn(game, client):
    url = reverse("turns:suggest", args=[game.pk])
    client.force_login(account("stranger"))
    assert client.post(url, {"turn": 1}).status_code == 404

    client.force_login(player(game, "WEST"))
    assert client.get(url).status_code == 405
    assert client.post(url, {"turn": "soon"}).status_code == 400


def test_the_button_on_the_sheet_shows_the_councils_reasons(transactional_db, game, page, sign_in):
    sign_in(page, player(game, "WEST"))
    page.goto(reverse("orders:sheet", args=[game.pk]))

    page.get_by_role("button", name="Suggest orders").click()
    expect(page.get_by_text("Governs the whole realm")).to_be_attached()
    page.get_by_role("button", name="Explain").click()

    expect(page.get_by_text("Governs the whole realm")).to_be_visible()
