"""Whatever a person writes stays text, and no page needs a script that the policy forbids."""

import email
import email.policy
import json
from html.parser import HTMLParser

from django.test import Client

from games.mail.sending import send_due
from games.models import Game, Notice
from games.stewardship import announce
from hyboria.post.notices import extras_for
from tests.support import midgame as story
from tests.support.doors import doors
from tests.support.exports import exported, find, lines_of
from tests.support.mail import subscribe
from tests.support.midgame import MARK

# Django escapes a username twice in this title, and no real username holds markup.
ESCAPED_TWICE = "/password/"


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


def test_markup_is_shown_as_it_was_written_on_every_page_and_in_every_download(midgame):
    open_doors = [(address, admitted[0]) for address, admitted in doors(midgame) if admitted]
    clients = {part: client_of(midgame, part) for part in {part for _, part in open_doors}}
    faults, seen = [], ""
    for address, part in open_doors:
        response = clients[part].get(address)
        assert "script-src 'self';" in response["Content-Security-Policy"]
        assert response["X-Content-Type-Options"] == "nosniff"
        words = response.getvalue().decode()
        if "html" in response.get("Content-Type", ""):
            page = Page(words)
            faults += [f"{address}: {fault}" for fault in page.faults]
            seen += (words := page.words)
        if "&lt;xss" in words.lower() and not address.endswith(ESCAPED_TWICE):
            faults.append(f"{address}: escaped once too often")

    assert not faults, "\n".join(faults)
    written = (story.ARMY_NAME, story.NOTE, story.TOKEN_NAME, f"{story.LETTER}. ", "Play on. ")
    assert not [text for text in (*written, "Thornfield", "the-owner") if text + MARK not in seen]


def test_markup_comes_back_as_text_from_pasted_orders_and_a_saved_line(midgame):
    client, sheet = client_of(midgame, "owner"), f"/games/{midgame.keys['game']}/sheet/"
    pasted = Page(client.post(sheet + "paste/", {"text": f"WEST-1 Spy {MARK}"}).text)
    edit = {"turn": 3, "revision": 0, "regardless": 1, "do": "write", "line": "c-WEST-1"}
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

    send_due(extras_for)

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
