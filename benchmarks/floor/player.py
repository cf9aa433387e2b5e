"""One player of the sample game, whose requests are timed inside this process."""

import gzip
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.test import Client

from benchmarks.stopwatch import timed
from engine.advisers import rule
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CharacterCommand, Order
from games.models import Seat, User
from hyboria.api.models import Token
from kingdoms.reporting.maps import land_of
from kingdoms.storage import scenario_of, tuning_of, view_of
from orders.page.form_values import typed_of
from orders.table.page import LATER
from orders.working_sheet import home_of
from tests.support.http_player import SIGNATURE
from tests.support.routes import ROUTE_ACCESS

SAVES = 5
COURT = "characters"
FORM = "application/x-www-form-urlencoded"
REPORT, TABLE, SHEET = (f"/games/{{game}}/{page}/" for page in ("report", "map", "sheet"))
TURN_IN_ADDRESS = re.compile(r"(\{game}/(?:reports?|map|sheets?|standings|papers/report)[/:])[1-9]")
# Downloads and trial battles have no target, and a new world is drawn only once.
LEFT_OUT = re.compile(r"export/|accounts/data/|/try/|new-world/|schema/")


class TimedPlayer:
    def __init__(self, seat: Seat, user: User) -> None:
        self.game, self.kingdom, self.user = seat.game, seat.kingdom, user
        self.token = Token.issue(user, "The benchmark")
        self.client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        self.client.force_login(user)
        self.body = ""  # of the last answer

    def addresses(self) -> dict[str, str]:
        """Each that a player may read, as the tests list it and as it is in this game today."""
        listed = [a for who, all_ in ROUTE_ACCESS.items() if "owner" in who for a in all_]
        keys = {"game": self.game.pk, "land": land_of(self.game).file.digest}
        view = view_of(self.game, self.kingdom)
        found = {}
        for address in dict.fromkeys((REPORT, TABLE, SHEET, *listed)):
            if set(re.findall(r"{(\w+)}", address)) <= keys.keys() and not LEFT_OUT.search(address):
                recent = TURN_IN_ADDRESS.sub(rf"\g<1>{view.today.turn - 1}", address)
                ours = recent.replace("WEST-1", view.court.monarch).replace("WEST", self.kingdom)
                found[address] = ours.replace("s/5/", f"s/{view.capital}/").format(**keys)
        return found

    def read(self, address: str) -> float | None:
        """Its CPU time, if it is a page."""
        bearer = {"authorization": f"Bearer {self.token}"} if address.startswith("/api/") else {}
        return self._timed(partial(self.client.get, address, headers=bearer))

    def write_and_hand_in(self) -> Iterator[tuple[str, float]]:
        """The court is opened at the war table, and some of the computer's commands are given.

        Each request is the one that the table's script makes.
        """
        game = self.game.pk
        self.read(TABLE.format(game=game))
        about: dict[str, Any] = dict(re.findall(r'data-(turn|revision|seen)="([^"]+)"', self.body))
        known, later = dict(SIGNATURE.findall(self.body)), set(LATER) - {COURT}

        def post(address: str, form: dict[str, Any]) -> float:
            url, body = f"/games/{game}/{address}", urlencode(form, doseq=True)
            seconds = self._timed(partial(self.client.post, url, body, content_type=FORM))
            answer = json.loads(self.body)
            assert seconds and "unsaved" not in answer, answer
            about.update({key: answer[key] for key in ("revision", "seen") if key in answer})
            known.update(SIGNATURE.findall("".join(answer.get("lines", {}).values())))
            return seconds

        yield "court", post("map/lines/", {**about, "sections": COURT})
        edits = [("save", _typed(order)) for order in self._commands()[:SAVES]]
        for work, edit in (*edits, ("ready", {"do": "ready", "leaving": "true"})):
            page = {"known": " ".join(known.values()), "later": " ".join(later)}
            yield work, post("sheet/save/?table", {**edit, **about, **page, "edit": uuid4().hex})

    def _commands(self) -> list[Order]:
        game = self.game
        context = SheetContext(view_of(game, self.kingdom), scenario_of(game), tuning_of(game))
        return [order for order in rule(context) if isinstance(order, CharacterCommand)]

    def _timed(self, ask: Any) -> float | None:
        answers = []
        seconds = timed(lambda: answers.append(ask())).cpu
        (answer,) = answers
        if answer.status_code != 200 or answer.streaming:
            return None
        packed = answer.get("content-encoding") == "gzip"
        self.body = (gzip.decompress(answer.content) if packed else answer.content).decode()
        return seconds


def _typed(order: Order) -> dict[str, Any]:
    line = {"do": "confirm", "shows": "confirm", "line": home_of(order), "kind": order.kind()}
    return {**typed_of(order), **line}
