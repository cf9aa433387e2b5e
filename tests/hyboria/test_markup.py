"""Whatever a person writes stays text, and no page needs a script that the policy forbids."""

import email
import email.policy
import json
from html.parser import HTMLParser
from urllib.parse import quote

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import CharField, TextField
from django.test import Client

from games import log
from games.deadlines import pause
from games.gm_actions import announce
from games.models import Act, Game, Notice, User
from games.order_codes import code_for
from hyboria.archive import hall
from hyboria.mail.models import Subscription
from hyboria.mail.receiving import receive
from hyboria.mail.sending import send_due
from hyboria.settings import OUR_APPS
from kingdoms.models import Army, Character
from tests.support import midgame as story
from tests.support.exports import exported, find, lines_of
from tests.support.games import seat
from tests.support.mail import ORDERS, message, subscribe
from tests.support.midgame import MARK
from tests.support.routes import addresses_with_access
from tests.support.sheets import Tab
from turns.world_editing.edit import apply_edit, propose_edit

# Django escapes a username twice in this title, and no real username holds markup.
ESCAPED_TWICE = "/password/"
# Beside the midgame's own texts: see `written`.
REASON, ERROR, NAME, SEED, REMARK = "A flood", "KeyError: ", "Ymir", "Lucky", "Farewell to all"
# What stands before the mark, in each kind of text. Every one must be seen on some page.
WRITTEN = (
    *(story.ARMY_NAME, story.NOTE, story.TOKEN_NAME, story.PLAN_NAME, "the-owner"),
    *(f"{story.LETTER}. ", f"{story.REPORTED_LETTER}. ", "Hear ye. ", "She was not. "),
    *("Play on. ", "before the start. ", "The Marches", "Thornfield", "Dossier on Thornfield"),
    *(REASON, ERROR, NAME, SEED, REMARK, "post-", "Harvest time. "),
)
# The columns of text that hold no mark. Most are codes, keys and hashes, which the site makes or
# checks. The headers of mail have a test of their own, and no form asks for a first or last name.
UNMARKED = """
    Army.code Army.kingdom Character.army Character.code Kingdom.code Kingdom.monarch Note.key
    Province.owner Province.ruler Report.kingdom Result.kingdom Result.level
    Seat.kingdom Sheet.kingdom Letter.group Letter.readers
    Arrival.fingerprint Arrival.sender_hash Document.digest Snapshot.digest Game.seed_hash
    Game.world_seed Game.peoples
    Game.invitation Notice.key Notice.route OrderCode.digits Token.digest Token.ending
    SiteKey.secret User.calendar_key User.password Game.time_zone User.time_zone
    ChatChannel.address ChatChannel.service ChatPost.lane ChatPost.text
    Device.endpoint Device.name Device.session_key QueuedPush.lane QueuedPush.topic
    SentForm.key SentForm.series UnsentForm.key
    Outgoing.in_reply_to Outgoing.subject Outgoing.to User.first_name User.last_name
"""
# Addresses whose page repeats a part of the request.
ECHOES = (
    "/manual/search/?q={mark}",
    "/sandbox/?attacker={mark}&defender=3+{mark}&terrain={mark}",
    "/kingdoms/?size={mark}&way={mark}&as={mark}",
    "/play/?kingdom={mark}",
    "/new-world/?players={mark}&world_seed={mark}",
    "/games/new/?world={mark}&players={mark}&world_seed={mark}",
    "/accounts/login/?next=/{mark}",
    "/nowhere/{mark}/",
    "/games/{game}/dossiers/?q={mark}",
    "/games/{game}/letters/?enclose={mark}",
    "/games/{game}/letters/group/?enclose={mark}&to={mark}&chosen=1",
    "/games/{game}/letters/with/SOUT/?enclose={mark}&page={mark}",
    "/admin/games/game/?q={mark}",
    "/admin/games/game/{game}/do/announce/?text={mark}",
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.faults, self.words = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "xss" in " ".join([tag, *given]).lower():
            self.faults.append(f"markup came alive in {self.get_starttag_text()[:80]}")
        inline = tag == "script" and "src" not in given and given.get("type") != "application/json"
        handlers = [name for name in given if name.startswith(("on", "hx-on"))]
        if inline or handlers or (given.get("href") or "").startswith("javascript:"):
            self.faults.append(f"inline script in {self.get_starttag_text()[:80]}")

    def handle_data(self, data):
        self.words += data


def client_of(midgame, part):
    client = Client()
    if part != "visitor":
        client.force_login(midgame.people[part])
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {midgame.tokens[part]}"
    return client


@pytest.fixture
def written(midgame, settings):
    """The midgame, with the texts that would have got in the way of its other tests."""
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, ORDERS
    game, solo, finished = (
        Game.objects.get(pk=midgame.keys[key]) for key in ("game", "solo", "finished")
    )
    gm, owner = midgame.people["gm"], midgame.people["owner"]
    for model, key in ((Character, "character"), (Army, "army")):
        with transaction.atomic():
            row = model.objects.get(pk=midgame.keys[key])
            row.name = NAME + MARK
            apply_edit(propose_edit(row, story.TURN), gm, row.name)
    pause(game, story.TURN, REASON + MARK, gm)
    game.turns.filter(number=story.TURN).update(last_error=ERROR + MARK)
    log.record(finished, gm, Act.Kind.EDIT, "The GM edited the world.", NAME + MARK)
    Game.objects.filter(pk=finished.pk).update(seed=SEED + MARK)
    User.objects.filter(pk=owner.pk).update(email=(address := f"post-{MARK}@example.test"))
    Subscription.objects.create(user=owner, asked=address, confirmed=address)
    hall.record_results()
    code = code_for(seat(solo, "WEST"), solo.current_turn())
    orders = f"Authentication: {code}\nWEST-1 Actively Rule\nWEST-2 {REMARK}{MARK}"
    receive(message(orders).as_bytes())
    return midgame


def faults_in(response, address):
    """What is wrong with an answer, and its words as a reader has them."""
    assert "script-src 'self';" in response["Content-Security-Policy"]
    assert response["X-Content-Type-Options"] == "nosniff"
    faults, words = [], response.getvalue().decode()
    if response.get("Content-Type", "").startswith(("text/html", "image/svg")):
        page = Page(words)
        faults, words = page.faults, page.words
    if "&lt;xss" in words.lower() and not address.endswith(ESCAPED_TWICE):
        faults.append("escaped once too often")
    return [f"{address}: {fault}" for fault in faults], words


def test_markup_is_shown_as_it_was_written_on_every_page_and_in_every_download(written):
    visits = [
        (address, admitted[0]) for address, admitted in addresses_with_access(written) if admitted
    ]
    visits += [(address, "owner") for address in ("/", "/games/")]
    visits += [(f"/games/{written.keys['forming']}/", "stranger")]
    clients = {part: client_of(written, part) for part in {part for _, part in visits}}
    faults, seen = [], ""
    for address, part in visits:
        response = clients[part].get(address)
        found, words = faults_in(response, address)
        faults += found
        seen += words if "html" in response.get("Content-Type", "") else ""
    # Only a game that names its players shows the reason for a vote.
    Game.objects.filter(pk=written.keys["game"]).update(anonymous=False)
    for address in (f"/games/{written.keys['game']}/{page}" for page in ("", "votes/")):
        found, words = faults_in(clients["owner"].get(address), address)
        faults, seen = faults + found, seen + words

    assert not faults, "\n".join(faults)
    assert not [text for text in WRITTEN if text + MARK not in seen]


def test_every_column_that_a_person_can_write_in_holds_markup(written):
    unmarked = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        if model.__module__.partition(".")[0] in OUR_APPS
        for field in model._meta.fields
        if isinstance(field, CharField | TextField) and not field.choices
        if not model.objects.filter(**{f"{field.name}__contains": MARK}).exists()
    }
    assert unmarked == set(UNMARKED.split()), "Write the mark in a new column, or list it"


def test_markup_in_an_address_or_a_refused_form_comes_back_as_text(midgame):
    owner, gm, visitor = (client_of(midgame, part) for part in ("owner", "gm", "visitor"))
    console, answers = f"/admin/games/game/{midgame.keys['game']}/", {}
    for echo in ECHOES:
        client = gm if echo.startswith("/admin/") else visitor if "login" in echo else owner
        answers[echo] = client.get(echo.format(mark=quote(MARK), **midgame.keys))
    refused = {
        "/accounts/signup/": (visitor, {"username": MARK, "email": MARK}),
        "/accounts/": (owner, {"time_zone": MARK, "email": MARK}),
        "/games/new/": (gm, {"name": MARK, "heart": MARK}),
        f"{console}do/replace/": (gm, {"turn": story.TURN, "kingdom": "EAST", "player": MARK}),
        f"/admin/kingdoms/army/{midgame.keys['army']}/change/": (gm, {"province": MARK}),
    }
    answers |= {address: client.post(address, form) for address, (client, form) in refused.items()}

    assert {answer.status_code for answer in answers.values()} <= {200, 400, 404}
    assert not [fault for address, each in answers.items() for fault in faults_in(each, address)[0]]
    assert all("&lt;xss&gt;" in answers[address].text for address in refused)


def test_a_saved_plans_name_stays_text_when_it_is_used_and_forgotten(midgame):
    west, name = Tab(Game.objects.get(pk=midgame.keys["game"]), "WEST"), story.PLAN_NAME + MARK
    for deed in ("use-plan", "forget-plan"):
        answer = west.do(deed, line="f-battle-orders-5", plan=name)
        redrawn = Page("".join([*answer["lines"].values(), *answer["panels"]]))
        assert redrawn.faults == []
        assert name in redrawn.words


def test_markup_comes_back_as_text_from_pasted_orders_and_a_saved_line(midgame):
    client, sheet = client_of(midgame, "owner"), f"/games/{midgame.keys['game']}/sheet/"
    pasted = Page(client.post(sheet + "paste/", {"text": f"WEST-1 Spy {MARK}"}).text)
    seen = client.get(sheet).context["seen"]
    edit = {"turn": 3, "revision": 0, "seen": seen, "do": "write", "line": "c-WEST-1"}
    saved = client.post(sheet + "save/", edit | {"kind": "kidnap", "province": MARK}).json()
    redrawn = Page("".join([*saved["lines"].values(), *saved["panels"]]))

    assert pasted.faults == redrawn.faults == []
    assert f"Spy {MARK}" in pasted.words
    assert MARK in redrawn.words


def test_markup_and_line_breaks_make_no_mail_header_and_no_html(midgame, settings, mailoutbox):
    settings.HYBORIA_MAIL = True
    Game.objects.update(name=f"{MARK}\r\nBcc: a@example.test")
    game, owner = Game.objects.get(pk=midgame.keys["game"]), subscribe(midgame.people["owner"])
    Notice.objects.all().delete()
    announce(game, f"=?utf-8?q?=0ABcc:?= {MARK}\n\nContent-Type: text/html", midgame.people["gm"])

    send_due()

    (sent,) = mailoutbox
    mail = email.message_from_bytes(sent.message().as_bytes(), policy=email.policy.default)
    assert sent.recipients() == [owner.email]
    assert "Bcc" not in mail
    assert MARK in mail["Subject"]
    assert "\n" not in mail["Subject"]
    assert mail.get_content_type() == "text/plain"
    assert MARK in mail.get_content()


def test_an_export_holds_markup_as_written_and_its_file_name_holds_none(midgame, tmp_path):
    game = Game.objects.get(pk=midgame.keys["game"])
    lines = lines_of(exported(game, tmp_path))
    download = client_of(midgame, "gm").post(f"/games/{game.pk}/export/")

    assert game.name in find(lines, "game").values()
    assert "&lt;" not in json.dumps(lines)
    assert download["Content-Disposition"] == 'attachment; filename="the-marchesxss-turn-3.hyboria"'
