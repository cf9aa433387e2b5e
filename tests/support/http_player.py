"""A player at a browser: signed in, reading pages, and saving a sheet as the page's script does.

    player = HttpPlayer(site.url, game.pk, session_of(user))
    player.open_sheet()
    saved = player.write(order)          # or: if saved.unsaved == "late": ...

A request that fails raises `requests.RequestException`.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

import requests
from django.test import Client

from engine.orders.sheet.order import Order
from orders.page.form_values import typed_of
from orders.working_sheet import home_of

if TYPE_CHECKING:  # models cannot be imported until a site is adopted
    from games.models import User

TIMEOUT = 15  # seconds, as the sheet's script has
SIGNATURE = re.compile(r'<form id="([^"]+)"[^>]* data-signature="([^"]+)"')


class SaveAnswer(NamedTuple):
    revision: int
    unsaved: str = ""  # why not: late, clash, refused or signed-out
    message: str = ""


def session_of(user: "User") -> str:
    """Sign in without the form, whose password check is slow by design and limited by address."""
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


class HttpPlayer:
    def __init__(self, site: str, game: int, session: str) -> None:
        self.site, self.game = site, game
        self.turn = self.revision = 0  # of the sheet on the screen
        self.signatures: dict[str, str] = {}  # of its lines, by key
        self.shown = "", ""  # the address and the text of the last page
        self.browser = requests.Session()
        self.browser.trust_env = False  # no proxy
        self.browser.cookies.set("sessionid", session)

    def get(self, address: str) -> str:
        """An address with no leading slash is one of the game's, such as "report/"."""
        page = self.ask("GET", address, headers={"Accept": "text/html"}).text
        self.shown = address, page
        return page

    def post(self, address: str, form: Mapping[str, Any]) -> requests.Response:
        token = self.browser.cookies.get("csrftoken") or ""
        return self.ask("POST", address, data=form, headers={"X-CSRFToken": token})

    def ask(self, method: str, address: str, **options: Any) -> requests.Response:
        path = address if address.startswith("/") else f"/games/{self.game}/{address}"
        response = self.browser.request(method, self.site + path, timeout=TIMEOUT, **options)
        response.raise_for_status()
        if "/accounts/login/" in response.url:
            raise requests.HTTPError(f"{path} asked the player to sign in.", response=response)
        return response

    def open_sheet(self) -> None:
        page = self.get("sheet/")
        found = re.search(r'data-turn="(\d+)" data-revision="(\d+)"', page)
        if not found:
            raise LookupError("The page holds no sheet to write on.")
        self.turn, self.revision = int(found[1]), int(found[2])
        self.signatures = dict(SIGNATURE.findall(page))

    def write(self, order: Order, name: str = "") -> SaveAnswer:
        """Fill in the order's own line."""
        line = {"do": "confirm", "line": home_of(order), "kind": order.kind()}
        return self.save({**typed_of(order), **line}, name)

    def save(self, edit: Mapping[str, Any], name: str = "") -> SaveAnswer:
        """One edit, such as `{"do": "ready"}`. Sent again under the same name, it is made once."""
        about = {"turn": self.turn, "revision": self.revision, "edit": name or uuid4().hex}
        known = " ".join(self.signatures.values())
        answer = self.post("sheet/save/", {**edit, **about, "known": known}).json()
        if "unsaved" in answer:
            return SaveAnswer(self.revision, answer["unsaved"], answer["message"])
        self.revision = answer["revision"]
        self.signatures |= dict(SIGNATURE.findall("".join(answer["lines"].values())))
        return SaveAnswer(self.revision)
