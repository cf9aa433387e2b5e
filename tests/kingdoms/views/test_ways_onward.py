"""The links and counts that lead from one page of a game to another."""

import re

import pytest
from django.urls import reverse

from tests.support.games import player, run, write
from tests.support.sheets import prepare_invasion, words


@pytest.mark.parametrize("page", ["report/0", "kingdoms/EAST", "provinces/1", "characters/WEST-1"])
def test_a_report_or_dossier_can_be_sent_in_a_letter(game, client, page):
    client.force_login(player(game, "WEST"))
    link, working = re.search(
        r'href="([^"]*\?enclose=([^"]*))"', client.get(f"/games/{game.pk}/{page}/").text
    ).groups()

    to_whom = client.get(link).text

    letter = re.search(r'href="([^"]*\?enclose=[^"#]*)', to_whom)[1]
    assert f'value="{working}" selected' in client.get(letter).text


def test_the_bars_count_what_is_unread(game, client):
    client.force_login(player(game, "EAST"))
    herald = reverse("games:herald", args=[game.pk])
    seal = client.get(herald).context["form"]["seal"].value()
    client.post(herald, {"text": "Peace?", "seal": seal})
    client.force_login(player(game, "WEST"))
    notices = player(game, "WEST").notices.filter(read_at=None)

    page = words(client.get(f"/games/{game.pk}/dossiers/").text)

    assert "Letters 1 unread" in page
    assert f"Notices {notices.count()} unread" in page


def test_a_matter_leads_to_its_own_line_on_the_war_table(game, client):
    prepare_invasion(game)
    client.force_login(player(game, "WEST"))
    report = client.get(f"/games/{game.pk}/report/").text
    assert '/map/#f-invasion-orders-5" data-orders>Order the invasion' in report


def test_a_past_sheet_leads_to_its_text(game, client):
    write(game, "WEST", "WEST-1 Actively Rule")
    run(game)
    client.force_login(player(game, "WEST"))
    link = re.search(r'href="([^"]*)">As text', client.get(f"/games/{game.pk}/sheet/1/").text)[1]
    assert "Actively Rule" in client.get(link).text
