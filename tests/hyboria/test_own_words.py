"""A game in a world whose words are all nonsense shows none of the usual ones."""

import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from lxml.html import fromstring

from engine.catalogue.orders import kinds_in_play
from engine.orders.sheet.order import CharacterCommand, Declaration
from games import news
from games.letters import writing
from games.models import Game
from games.notices import tell_players
from games.order_codes import code_for
from hyboria.letters.inbox import inbox_of
from hyboria.mail.receiving import receive
from hyboria.mail.sending import send_due
from hyboria.manual.chapters import chapters
from hyboria.manual.editions import SHIPPED
from orders.page.checker import kinds_of
from tests.support import midgame as midgames
from tests.support.games import account, player, run, seat, start, write
from tests.support.mail import message, subscribe
from tests.support.own_words import in_nonsense, usual_words_in
from tests.support.page_prose import prose_in_data, prose_of
from tests.support.pages import visits
from tests.support.sheets import Tab
from tests.support.tunings import TUNING
from turns.starting import form_game, read_game_files

OF_A_GAME = re.compile(r"(/api/v1)?/games/\{")


@pytest.fixture
def files(draft):
    return replace(read_game_files(in_nonsense(draft).folder), tuning=TUNING)


@pytest.fixture
def own_game(db, files):
    return start(scenario=files, contact=Game.Contact.OPEN)


def as_player(game, kingdom="WEST"):
    client = Client()
    client.force_login(player(game, kingdom))
    return client


def test_no_page_or_answer_of_a_game_holds_a_usual_word(db, files, tmp_path):
    site = midgames.build(tmp_path, scenario=files)
    keys = site.keys | {"forming": form_game(Game(name="Forming", listed=True), files).pk}
    found, read = {}, 0
    for address, part in visits():
        if not OF_A_GAME.match(address) or address.endswith("export/"):
            continue
        client = Client(headers={"Authorization": f"Bearer {site.tokens.get(part)}"})
        if part != "visitor":
            client.force_login(site.people[part])
        response = client.get(address.format(**keys))
        if response.status_code == 200:
            read += 1
            found[address] = usual_words_in(prose_of(response))
    assert [(page, each) for page in found for each in found[page]] == []
    assert read > 100


def test_the_games_manual_is_in_its_words_and_the_sites_is_not(own_game):
    client, pages = as_player(own_game), ["", "search/?q=ulken"]
    pages += [f"{slug}/" for slug in chapters(SHIPPED)]
    pages += [f"orders/{kind}/" for kind in kinds_in_play(SHIPPED.tuning)]
    assert "talents" in client.get("/manual/economy/").text
    found = {}
    for page in pages:
        html = fromstring(client.get(f"/games/{own_game.pk}/manual/{page}").text)
        for code in html.xpath("//code") if page in ("api/", "written-orders/") else ():
            code.drop_tree()
        found[page] = usual_words_in(" ".join(html.xpath("//text()")))
    assert [(page, each) for page in found for each in found[page]] == []
    assert "/manual/economy/#" in client.get(f"/games/{own_game.pk}/manual/search/?q=ulken").text
    assert "talents" in client.get("/manual/economy/").text


def test_every_order_on_the_sheet_is_in_its_words(own_game):
    usual = start(("SOUT",))  # whose menus are cached first
    assert (
        "Counterspy the kingdom" in as_player(usual, "SOUT").get(f"/games/{usual.pk}/sheet/").text
    )
    run(own_game)
    tab, found = Tab(own_game, "WEST"), []
    for base, line in ((CharacterCommand, "c-WEST-4"), (Declaration, "d-a")):
        for kind in kinds_of(base):
            found += prose_in_data(tab.do("write", line=line, kind=kind.kind()))
    assert usual_words_in(said := "\n".join(found)) == []
    assert "Counterspy the oggin" in said
    assert "Give up your oggin for good?" in said


def test_a_whole_games_reports_are_in_its_words(db, files):
    game = start(("WEST",), scenario=files, solo=True, ice_age_earliest=12, ice_age_latest=12)
    while not game.is_finished:
        run(game)
    text = StringIO()
    for turn in range(game.turns.count()):
        call_command("report", game.pk, "WEST", turn=turn, stdout=text)
    call_command("report", game.pk, "WEST", stdout=text)
    assert usual_words_in(text.getvalue()) == []
    for words in ("A vorp of the Great Wub", "The wub has come", "Arch Zib", "Grum", ": ish 1"):
        assert words in text.getvalue()
    assert "snow lay" not in text.getvalue().lower()


def test_what_players_wrote_stays_as_typed(own_game):
    typed = "Ten talents for a kingdom"
    Game.objects.filter(pk=own_game.pk).update(name=f"Game: {typed}")
    write(own_game, "WEST", f'Name IA-1 "{typed}"')
    run(own_game)
    writing.send(inbox_of(seat(own_game, "EAST")), seat(own_game, "WEST"), f"Letter: {typed}")
    author = player(own_game, "WEST")
    own_game.notes.create(author=author, dossier="province", key="5", text=f"Note: {typed}")
    expected = {"": "Game: ", "letters/with/EAST/": "Letter: ", "provinces/5/": "Note: "}
    for page, lead in (expected | {"report/1.txt": "“", "sheet/": ""}).items():
        shown = as_player(own_game).get(f"/games/{own_game.pk}/{page}").text
        assert lead + typed in " ".join(shown.split())


def test_mail_and_notices_are_in_the_words_of_their_own_game(own_game, settings):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, "orders@example.test"
    subscribe(player(own_game, "WEST"))
    run(own_game)
    for game in (own_game, start()):
        tell_players(game, news.WorldEdited())
    send_due()
    own = [
        each
        for each in mail.outbox
        if "ulken" in each.message().as_string() + str(each.attachments)
    ]
    assert own
    assert usual_words_in(" ".join(each.body + str(each.attachments) for each in own)) == []
    assert any("your oggin as it stands" in each.body for each in mail.outbox)
    listed = as_player(own_game).get("/notices/").text
    assert "your oggin as it stands" in listed
    assert "your kingdom as it stands" in listed


def test_the_answer_to_mailed_orders_is_in_its_words(own_game, settings):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, "orders@example.test"
    subscribe(player(own_game, "WEST"))
    code = code_for(seat(own_game, "WEST"), own_game.current_turn())
    sent = message(f"Code: {code}\nIntent to Ally Nowhereland\nOffer EAST: war")
    answer = receive(sent.as_bytes()).text
    assert "There is no oggin called “Nowhereland”" in answer
    assert usual_words_in(answer) == []


def test_a_stranger_cannot_tell_from_its_words_that_a_game_exists(own_game, client):
    client.force_login(account("stranger"))
    for page in ("", "report/", "manual/", "map/1.json"):
        refusal = client.get(f"/games/{own_game.pk}/{page}")
        assert refusal.status_code == 404
        assert "oggin" not in refusal.text.lower()
