"""A page that is open in a player's browser, polling as static/js/live.js does."""

import re
from html import unescape
from urllib.parse import urlencode

from tests.support.http_player import HttpPlayer

ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
ROOT = re.compile(r'<div id="live" [^>]*>')
LIVE_ELEMENT = re.compile(r"<\w+ [^<>]*\bdata-live(?![\w-])[^<>]*>")
REFRESH = {"Hyboria-Live": "unseen"}


class LivePage:
    def __init__(self, address: str, page: str) -> None:
        found = ROOT.search(page)
        if not found:
            raise LookupError(f"{address} is not a live page.")
        root = _attributes(found[0])
        self.address, self.page, self.polled = address, page, root["data-address"]
        self.seen, self.turn = root["data-seen"], int(root["data-turn"])
        self.pause = int(root["data-pause"]) / 1000  # seconds

    def poll(self, browser: HttpPlayer) -> None:
        """Ask what has changed, and fetch whatever shows that and did not come with the answer."""
        query = urlencode({"seen": self.seen, "turn": self.turn})
        answer = browser.ask("GET", f"{self.polled}&{query}", headers=REFRESH).json()
        if not answer["changed"]:
            return
        if news := re.search(r'id="turn-news" data-turn="(\d+)"', answer["parts"]):
            self.turn = int(news[1])
        for source in self._sources(set(answer["changed"]), answer["parts"]):
            browser.ask("GET", source, headers=REFRESH)
        self.seen, self.pause = answer["seen"], answer["pause"] / 1000

    def _sources(self, changed: set[str], parts: str) -> set[str]:
        return {
            element["data-live"] or self.address
            for element in map(_attributes, LIVE_ELEMENT.findall(self.page))
            if f'id="{element["id"]}"' not in parts
            and ("data-live-on" not in element or changed & set(element["data-live-on"].split()))
        }


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(tag)}
