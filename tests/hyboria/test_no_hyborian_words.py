"""A player in the Black Empire meets no name or word of the Hyborian Age."""

import re
from collections import Counter
from functools import cache

import pytest
from django.core import mail
from django.test import Client
from django.urls import resolve
from lxml.html import fromstring

from engine.orders.sheet.order import CharacterCommand, Declaration
from engine.scenarios import default_scenario
from engine.scenarios.loading import scenario_folder
from games.order_codes import code_for
from hyboria.api.models import Token
from hyboria.mail.receiving import receive
from hyboria.mail.sending import send_due
from orders.page.checker import kinds_of
from tests.support.games import player, run, seat, start
from tests.support.mail import message, subscribe
from tests.support.own_words import WRITTEN_FORM
from tests.support.page_prose import prose_in_data, prose_of
from tests.support.pages import visits
from tests.support.sheets import Tab
from turns.starting import read_game_files
from turns.suggest import take_counsel

TRIBE = "HOGS"
WORDS = (
    r"Hyborian|Conan|[Ww]anderer|Crom|Mitra|Ice Age|[Tt]he ice|[Tt]alents?|[Kk]ingdoms?"
    r"|[Mm]onarchs?|Chancellors?|Adjutants?"
)
SPELLINGS_OF_MONEY = "talents , goldears ,"  # which orders may use in every world
OF_ONE_KIND = 2  # pages that are read of one route, but for the manual, which is read whole


@cache
def hyborian():
    age = default_scenario()
    names = {land.name for land in age.lands.values()}
    names |= {kind.name for kind in age.troop_types.values() if kind.id != kind.troop_class}
    for realm in age.realms.values():
        names |= {realm.code, realm.name.removeprefix("the "), realm.adjective}
        names |= {each.name for each in realm.court if each.monarch}
    ordinary = {"Border", "PATH"}
    return re.compile(rf"\b({WORDS}|{'|'.join(map(re.escape, sorted(names - ordinary)))})\b")


def strays_in(text):
    """Each with its surroundings. The site itself is called Hyboria."""
    text = WRITTEN_FORM.sub("", " ".join(text.split())).replace(SPELLINGS_OF_MONEY, "")
    return [text[max(0, e.start() - 40) : e.end() + 30] for e in hyborian().finditer(text)]


def walk(client, root):
    """The prose of the pages that links lead to, without leaving `root`."""
    queue, read, kinds = [root], {}, Counter()
    for address in queue:
        route = resolve(address).route
        kinds[route] += 1
        if kinds[route] > OF_ONE_KIND and "manual" not in route:
            continue
        response = client.get(address, follow=True)
        if response.status_code != 200 or "zip" in response["Content-Type"]:
            continue
        read[address] = prose_of(response)
        if "html" in response["Content-Type"]:
            links = (re.split("[#?]", e)[0] for e in fromstring(response.text).xpath("//a/@href"))
            queue += [e for e in dict.fromkeys(links) if e.startswith(root) and e not in queue]
    return read


def strays_by_page(read):
    return [(address, each) for address, text in read.items() for each in strays_in(text)]


@pytest.fixture
def game(db):
    files = read_game_files(scenario_folder("ork"))
    return start((TRIBE,), scenario=files, ice_age_earliest=5, ice_age_latest=5)


def play(game, turns):
    for _ in range(turns):
        take_counsel(seat(game, TRIBE), game.current_turn().number)
        run(game)


def test_the_search_finds_what_it_is_for():
    assert len(strays_in("Conan of Cimmeria paid AQUI-1 ten talents for Tarantia.")) == 5


def test_no_page_of_a_game_nor_its_manual_nor_its_api_has_one(game):
    user = player(game, TRIBE)
    client = Client(headers={"Authorization": f"Bearer {Token.issue(user, 'A bot')}"})
    client.force_login(user)
    play(game, 4)
    read = walk(client, f"/games/{game.pk}/")
    for address, _ in visits():
        if address.startswith("/api/v1/games/{game}") and address.count("{") == 1:
            read[address] = prose_of(client.get(address.format(game=game.pk)))
    del read[f"/games/{game.pk}/manual/api/"]  # whose requests, to run as shown, are for Hyboria
    tab = Tab(game, TRIBE)
    for base, line in ((CharacterCommand, f"c-{TRIBE}-1"), (Declaration, "d-a")):
        for kind in kinds_of(base):
            read[kind.kind()] = " ".join(
                prose_in_data(tab.do("write", line=line, kind=kind.kind()))
            )
    play(game, 1)
    assert game.is_finished
    for page in ("", "report/", "record/", "record/time-lapse/"):
        read[f"{page} at the end"] = prose_of(client.get(f"/games/{game.pk}/{page}", follow=True))
    assert strays_by_page(read) == []
    assert len(read) > 150
    assert "hot water" in read["report/ at the end"]


def test_no_page_of_the_world_has_one(db, client):
    read = {}
    for part in ("kingdoms/", "sandbox/", "hall-of-fame/"):
        read |= walk(client, f"/worlds/ork/{part}")
    # Each page links to its like in the site's other worlds.
    read = {address: text.replace("The Hyborian Age", "", 1) for address, text in read.items()}
    assert strays_by_page(read) == []
    assert "Hogsnout" in read["/worlds/ork/kingdoms/"]


def test_no_mail_has_one(game, settings):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, "orders@example.test"
    subscribe(player(game, TRIBE))
    play(game, 2)
    send_due()
    code = code_for(seat(game, TRIBE), game.current_turn())
    orders = f"Code: {code}\nIntent to Ally Nowhereland\nOffer GUTR: war\nHOGS-1 Dance\nRaise"
    texts = [each.subject + each.body + str(each.attachments) for each in mail.outbox]
    texts.append(receive(message(orders).as_bytes()).text)
    assert strays_in(" ".join(texts)) == []
    assert "Hoardkeeper" in " ".join(texts)
    assert "Write a war with its tribe" in texts[-1]
