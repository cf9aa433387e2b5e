import html
import re

import pytest

from kingdoms.models import Note
from kingdoms.storage import archive
from kingdoms.views import dossiers
from tests.support.games import account, player, run, write


@pytest.fixture
def thornfield(game, client):
    client.force_login(player(game, "WEST"))
    return f"/games/{game.pk}/provinces/5/"


def stamp_on(response):
    return re.search(r'name="stamp" value="(\w+)"', response.text)[1]


def note(client, url, text):
    return client.post(url, {"text": text, "stamp": stamp_on(client.get(url))}, follow=True)


def test_a_dossier_gathers_the_events_that_name_its_subject(game, client, thornfield):
    run(game)
    write(game, "WEST", 'Intent to Invade 5\nName IA-1 "<Wolves>"')
    run(game)
    write(game, "WEST", "Invasion of 5: Armies IA-1; Battle Open Field")
    write(game, "EAST", "")  # it has heard of the invasion, so its caretaker would sue for peace
    run(game)
    report = client.get(f"/games/{game.pk}/report/3/").text
    anchors = re.findall(r"/report/3/#(event-\d+)", client.get(thornfield).text)

    assert anchors
    assert "IA-1 “<bdi>&lt;Wolves&gt;</bdi>”" in client.get(thornfield).text
    assert all(f'id="{anchor}"' in report for anchor in anchors)
    assert "#event-" not in client.get(f"/games/{game.pk}/provinces/15/").text


def mentions_from(client, url, query=""):
    """Those on a page, and on every page that "Earlier mentions" leads on to."""
    page = client.get(url + query).text
    found = re.findall(r"/report/\d+/#event-\d+", page)
    older = re.search(r'href="([^"#]+)#mentions">Earlier mentions', page)
    return found + (mentions_from(client, url, html.unescape(older[1])) if older else [])


def test_a_dossier_reads_a_few_reports_and_leads_to_every_earlier_mention(
    game, client, thornfield, monkeypatch
):
    run(game, 7)
    url, unpacked, unpack = f"/games/{game.pk}/kingdoms/WEST/", [], archive.unpack
    monkeypatch.setattr(archive, "unpack", lambda data: unpacked.append(data) or unpack(data))
    page = client.get(f"/games/{game.pk}/provinces/15/")
    assert len(unpacked) <= dossiers.REPORTS_A_PAGE + 1  # the page's heading reads the latest
    assert page.context["spans"] == [range(3, 8), range(1, 3)]

    every = mentions_from(client, url, "?until=all")
    assert {"1", "7"} <= {link.split("/")[2] for link in every}
    monkeypatch.setattr(dossiers, "MENTIONS_A_PAGE", len(every) // 3)
    assert mentions_from(client, url) == mentions_from(client, url, "?until=all") == every
    for nonsense in ("0", "-1", "999", "x", "9" * 5000):
        assert client.get(url, {"until": nonsense}).context["span"] == range(3, 8)


@pytest.mark.parametrize(
    "path", ["provinces/999/", "kingdoms/NOPE/", "characters/NOPE-1/", "characters/WEST-x/"]
)
def test_what_cannot_exist_has_no_dossier(game, client, thornfield, path):
    assert client.get(f"/games/{game.pk}/{path}").status_code == 404


def test_a_note_stays_text_and_can_be_searched_for(game, client, thornfield):
    page = note(client, thornfield, "</textarea><b>Café</b>\r\nnext").text
    assert "&lt;/textarea&gt;&lt;b&gt;Café&lt;/b&gt;\nnext" in page
    found = client.get(f"/games/{game.pk}/dossiers/?q=cafe")
    assert [entry.name for entry in found.context["found"]] == ["Thornfield"]
    assert "<b>Café" not in found.text
    note(client, thornfield, "")
    assert not Note.objects.exists()


def test_a_note_belongs_to_the_person_and_not_the_seat(game, client, thornfield):
    note(client, thornfield, "My secret plan")
    game.seats.filter(kingdom="WEST").update(player=account("heir"))
    client.force_login(account("heir"))
    assert "secret plan" not in client.get(thornfield).text
    assert "secret plan" not in client.get(f"/games/{game.pk}/dossiers/").text


def test_a_note_may_be_as_long_as_its_limit_and_a_longer_one_is_not_lost(client, thornfield):
    note(client, thornfield, "x\r\n" * 9_999 + "xx")
    assert len(Note.objects.get().text) == 20_000
    page = note(client, thornfield, "y" * 20_001).text
    assert "A note holds 20,000 characters" in page
    assert "y" * 20_001 in page
    assert Note.objects.get().text.startswith("x")


def test_one_window_does_not_silently_overwrite_anothers_note(client, thornfield):
    stale = stamp_on(client.get(thornfield))
    note(client, thornfield, "From the first window")
    refused = client.post(thornfield, {"text": "From the second", "stamp": stale})

    assert "From the first window" in refused.text
    assert "From the second" in refused.text
    assert Note.objects.get().text == "From the first window"
    client.post(thornfield, {"text": "From the second", "stamp": stamp_on(refused)})
    assert Note.objects.get().text == "From the second"
