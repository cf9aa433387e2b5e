"""A player in the Black Empire or in Moros meets no name or word of the Hyborian Age."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest
from django.core import mail
from django.test import Client
from django.urls import resolve
from lxml.html import fromstring

from engine.orders.sheet.order import CharacterCommand, Declaration
from engine.scenarios import default_scenario
from engine.scenarios.loading import open_scenario, scenario_folder
from games.order_codes import code_for
from hyboria.api.models import Token
from hyboria.mail.receiving import receive
from hyboria.mail.sending import send_due
from orders.page.checker import kinds_of
from tests.support.games import account, player, run, seat, start
from tests.support.mail import message, subscribe
from tests.support.own_words import MAP_SYMBOL, WRITTEN_FORM
from tests.support.page_prose import prose_in_data, prose_of
from tests.support.pages import visits
from tests.support.sheets import Tab
from turns.starting import read_game_files
from turns.suggest import take_counsel


class Visit(NamedTuple):
    """A world, who is played there, and some words of its own that must be met."""

    world: str
    code: str
    name: str
    rival: str
    kingdom: str
    chancellor: str
    ending: str


VISITS = (
    Visit("ork", "HOGS", "Hogsnout", "GUTR", "tribe", "Hoardkeeper", "hot water"),
    Visit("moros", "DWAR", "Dwarf Hold", "GOBL", "realm", "Steward", "have been weighed"),
)
WORDS = (
    r"Hyborian|Conan|[Ww]anderer|Crom|Mitra|Ice Age|[Tt]he ice|[Tt]alents?|[Kk]ingdoms?"
    r"|[Mm]onarchs?|Chancellors?|Adjutants?"
)
SPELLINGS_OF_MONEY = re.compile(
    "talents , (goldears|valuables) ,"
)  # which orders may use in every world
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
    text = SPELLINGS_OF_MONEY.sub("", WRITTEN_FORM.sub("", " ".join(text.split())))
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


@pytest.fixture(params=VISITS, ids=lambda each: each.world)
def visit(request):
    return request.param


@pytest.fixture
def game(db, visit):
    files = read_game_files(scenario_folder(visit.world))
    return start((visit.code,), scenario=files, ice_age_earliest=5, ice_age_latest=5)


def play(game, code, turns):
    for _ in range(turns):
        take_counsel(seat(game, code), game.current_turn().number)
        run(game)


def test_the_search_finds_what_it_is_for():
    assert len(strays_in("Conan of Cimmeria paid AQUI-1 ten talents for Tarantia.")) == 5


def test_no_page_of_a_game_nor_its_manual_nor_its_api_has_one(game, visit):
    user = player(game, visit.code)
    client = Client(headers={"Authorization": f"Bearer {Token.issue(user, 'A bot')}"})
    client.force_login(user)
    play(game, visit.code, 4)
    read = walk(client, f"/games/{game.pk}/")
    for address, _ in visits():
        if address.startswith("/api/v1/games/{game}") and address.count("{") == 1:
            read[address] = prose_of(client.get(address.format(game=game.pk)))
    api = fromstring(client.get(f"/games/{game.pk}/manual/api/").text)
    for code in api.iter("code"):  # the API's names are the same in every world
        code.text = re.sub("kingdoms?", "", code.text or "")
    read[f"/games/{game.pk}/manual/api/"] = api.text_content()
    tab = Tab(game, visit.code)
    for base, line in ((CharacterCommand, f"c-{visit.code}-1"), (Declaration, "d-a")):
        for kind in kinds_of(base):
            read[kind.kind()] = " ".join(
                prose_in_data(tab.do("write", line=line, kind=kind.kind()))
            )
    play(game, visit.code, 1)
    assert game.is_finished
    for page in ("", "report/", "record/", "record/time-lapse/"):
        read[f"{page} at the end"] = prose_of(client.get(f"/games/{game.pk}/{page}", follow=True))
    assert strays_by_page(read) == []
    if visit.world == "ork":  # Moros has empires and cities, and keeps both words
        said = MAP_SYMBOL.sub("", WRITTEN_FORM.sub("", " ".join(" ".join(read.values()).split())))
        assert re.findall(r"(?i).{30}\b(?:capitals?|imperial (?:arm|nav|force)\w*)\b", said) == []
    assert len(read) > 150
    assert visit.ending in read["report/ at the end"]


def test_no_page_of_the_world_has_one(db, client, visit):
    read = {}
    for part in ("kingdoms/", "sandbox/", "hall-of-fame/"):
        read |= walk(client, f"/worlds/{visit.world}/{part}")
    # Each page links to its like in the site's other worlds.
    read = {address: text.replace("The Hyborian Age", "", 1) for address, text in read.items()}
    assert strays_by_page(read) == []
    assert visit.name in read[f"/worlds/{visit.world}/kingdoms/"]


def test_the_first_request_in_its_manual_starts_a_game_there(db, client, visit):
    manual = fromstring(client.get(f"/worlds/{visit.world}/manual/api/").text).text_content()
    body = re.search(r"api POST games/ '(.*?)'", manual)[1]
    token = {"Authorization": f"Bearer {Token.issue(account('bot'), 'A bot')}"}
    game = client.post("/api/v1/games/", body, "application/json", headers=token).json()["id"]
    code = client.get(f"/api/v1/games/{game}/view/", headers=token).json()["kingdom"]
    assert code == open_scenario(visit.world).recommended
    assert f'"{code}-1 Actively Rule"' in manual


def test_no_mail_has_one(game, settings, visit):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, "orders@example.test"
    subscribe(player(game, visit.code))
    play(game, visit.code, 2)
    send_due()
    code = code_for(seat(game, visit.code), game.current_turn())
    orders = f"Code: {code}\nIntent to Ally Nowhereland\n"
    orders += f"Offer {visit.rival}: war\n{visit.code}-1 Dance\nRaise"
    texts = [each.subject + each.body + str(each.attachments) for each in mail.outbox]
    texts.append(receive(message(orders).as_bytes()).text)
    assert strays_in(" ".join(texts)) == []
    assert visit.chancellor in " ".join(texts)
    assert f"Write a war with its {visit.kingdom}" in texts[-1]
