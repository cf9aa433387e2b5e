"""The text of an HTML message, line for line as its writer saw it."""

import re
from collections.abc import Mapping

from lxml import etree

_BLOCKS = {"blockquote", "div", "dd", "dt", "hr", "li", "p", "pre", "table", "tr"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_UNSEEN = {"script", "style", "title", "s", "strike", "del"}  # what is struck out is no order
_OUTLOOK_QUOTATION = "divRplyFwdMsg"  # everything from here on is the message being answered


def text_of_html(html: str) -> str:
    """Quoted lines begin with ">", as they would in plain text."""
    page = _Page()
    if html.strip():
        parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True)
        parser.feed(html.replace("\0", "").encode(errors="replace"))
        parser.close()
    return page.close()


class _Page:
    """lxml calls `start`, `end`, `data` and `close`, and pairs the tags for us."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.quoted = self.unseen = self.verbatim = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _BLOCKS or tag == "br":
            self._end_line(even_if_blank=tag == "br")
        self._nest(tag, 1)
        self.quoted += attributes.get("id") == _OUTLOOK_QUOTATION

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        self._nest(tag, -1)

    def data(self, text: str) -> None:
        if self.unseen:
            return
        *whole, last = text.split("\n") if self.verbatim else [text]
        for line in whole:
            self.pieces.append(line)
            self._end_line(even_if_blank=True)
        self.pieces.append(last)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _nest(self, tag: str, step: int) -> None:
        self.quoted += step * (tag == "blockquote")
        self.unseen += step * (tag in _UNSEEN)
        self.verbatim += step * (tag == "pre")

    def _end_line(self, *, even_if_blank: bool = False) -> None:
        line = re.sub(r"\s+", " ", "".join(self.pieces)).strip()
        self.pieces = []
        if line or even_if_blank:
            self.lines.append(f"> {line}" if self.quoted > 0 else line)
