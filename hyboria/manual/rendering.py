"""Rendering a chapter's Markdown as HTML, and as plain text for the search.

In a sentence, `{{ tuning:PATH }}` is a number (see `figures`) and `{{ order:KIND }}` a link to an
order's entry. On a line of its own, `{{ orders:FAMILY }}` lists a family of orders and
`{{ table:NAME }}` is one of `tables`. A link to another chapter names its file. A world's own words
need no markup, but for `{{ season:fall }}`. `conditions` marks what only some worlds have.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lxml.html import fromstring
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.order import Family
from engine.world.terms import Season
from engine.world.words import USUAL_PHRASE
from games.wording import Wording, active_words, say
from hyboria.manual.chapters import ManualChapter, chapters, front_page
from hyboria.manual.conditions import as_it_applies
from hyboria.manual.editions import Edition
from hyboria.manual.entries import ManualEntry, entries
from hyboria.manual.examples import recasting, recasting_requests
from hyboria.manual.figures import ManualError, figure
from hyboria.manual.tables import TABLES
from kingdoms.narration import season_name

INLINE = re.compile(r"\{\{\s*(tuning|order|season):\s*([^}]*?)\s*\}\}")
BLOCK = re.compile(r"\{\{\s*(orders|table):\s*([^}]*?)\s*\}\}")
FIGURES = re.compile(r"[-+–\d.,%/]+")

MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(anchors_plugin, min_level=2, max_level=4)
)


@dataclass(frozen=True)
class ManualSection:
    """What stands under one heading. A chapter's opening has no anchor."""

    anchor: str
    title: str
    level: int
    html: SafeString
    text: str  # its words, less any list of orders, which have entries of their own


def render_chapter(chapter: ManualChapter) -> list[ManualSection]:
    """In the active words. Raises `ManualError`."""
    return _rendered(chapter, active_words())


@lru_cache(maxsize=256)
def _rendered(chapter: ManualChapter, words: Wording | None) -> list[ManualSection]:
    parts: list[list[Token]] = []
    wanderer = chapter.edition.scenario.wanderer is not None
    source = as_it_applies(chapter.source, chapter.edition.tuning, wanderer=wanderer)
    source = INLINE.sub(partial(_inline, chapter.edition), source)
    # A line break within "a kingdom" would part the word from its article.
    source = USUAL_PHRASE.sub(lambda found: " ".join(found[0].split()), source)
    book = (front_page(chapter.edition), *chapters(chapter.edition).values())
    pages = {each.path: each.url for each in book}
    tokens = MARKDOWN.parse(source)
    _reword(tokens)
    recast = recasting_requests if chapter.slug == "api" else recasting
    _recast(tokens, recast(chapter.edition.scenario))
    for token in _with_blocks(chapter.edition, tokens):
        if token.type == "heading_open" or not parts:
            parts.append([])
        if token.children:
            _mend_links(chapter, pages, token.children)
        parts[-1].append(token)
    return [_section(*part) for part in parts]


def _reword(tokens: Sequence[Token]) -> None:
    """After parsing, so that code, addresses and anchors are the same in every world."""
    for span in (span for token in tokens for span in token.children or ()):
        if span.type == "text":
            span.content = say(span.content)


def _recast(tokens: Sequence[Token], recast: Callable[[str], str]) -> None:
    """Once the Markdown is parsed, so that a scenario's names stay text."""
    for token in tokens:
        if token.children:
            _recast(token.children, recast)
        else:
            token.content = recast(token.content)


def _section(heading: Token, title: Token, _: Token, *body: Token) -> ManualSection:
    words = "".join(child.content for child in title.children or ())
    html = MARKDOWN.renderer.render(body, MARKDOWN.options, {})
    text = " ".join(" ".join(map(_text_of, body)).split())
    return ManualSection(
        str(heading.attrs.get("id", "")), words, int(heading.tag[1]), mark_safe(html), text
    )


def _text_of(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_text_of, token.children or ()))
        case "softbreak" | "hardbreak":
            return " "
        case "html_block":
            return str(token.meta["text"])
    return token.content


def _inline(edition: Edition, found: re.Match[str]) -> str:
    if found[1] == "tuning":
        return figure(edition.tuning, found[2])
    if found[1] == "season":
        return season_name(Season(found[2]))
    if found[2] not in order_kinds():
        raise ManualError(f"There is no order called {found[2]}.")
    entry = ManualEntry(order_kinds()[found[2]], edition)
    if not edition.tuning.rules.allow(entry.kind.rule):
        raise ManualError(f"Put {found[2]} within “if rules.{entry.kind.rule}”.")
    return f"[{entry.kind.title}]({entry.url})"


def _with_blocks(edition: Edition, tokens: Sequence[Token]) -> list[Token]:
    """Fill in the placeholders that are paragraphs, and let each table scroll on a phone."""
    done: list[Token] = []
    heading, tables = "", 0
    for token in tokens:
        if token.type == "inline" and done[-1].type == "heading_open":
            heading, tables = say(token.content), 0
        if token.type == "paragraph_close" and (found := BLOCK.fullmatch(done[-1].content)):
            block = _orders if found[1] == "orders" else _table
            done[-2:] = [block(edition, found[2])]
        elif token.type == "table_open":
            tables += 1
            done += [_html(_scroller(f"{heading}, table {tables}")), token]
        elif token.type == "th_close" and not done[-1].content:
            done[-2].tag = token.tag = "td"  # a table's empty corner heads nothing
            done.append(token)
        elif token.type == "table_close":
            done += [token, _html("</div>")]
        else:
            done.append(token)
    return done


def _html(markup: str, text: str = "") -> Token:
    """`text` is what the search can find in it."""
    return Token("html_block", "", 0, content=markup, meta={"text": text})


def _scroller(label: str) -> str:
    return format_html(
        '<div class="table-scroll" tabindex="0" role="region" aria-label="{}">', label
    )


def _orders(edition: Edition, name: str) -> Token:
    if name not in list(Family):
        raise ManualError(f"There is no family of orders called {name}.")
    context = {"entries": entries(edition, Family(name))}
    return _html(render_to_string("manual/orders.html", context))


def _table(edition: Edition, name: str) -> Token:
    draw = TABLES.get(name.replace("_", "-"))
    if draw is None:
        raise ManualError(f"There is no table called {name}.")
    table = draw(edition)
    columns = range(len(table.header))  # a world may leave a table with no rows
    numeric = [all(FIGURES.fullmatch(row[n]) for row in table.rows) for n in columns]
    context: dict[str, Any] = {
        "title": say(table.title),
        "header": list(zip(map(say, table.header), numeric, strict=True)),
        "rows": [list(zip(map(_cell, row), numeric, strict=True)) for row in table.rows],
    }
    markup = render_to_string("manual/table.html", context)
    parsed = fromstring(markup)  # a cell may hold links and emphasis
    for part in parsed.iter("th", "td", "div"):
        part.tail = " "
    return _html(markup, parsed.text_content())


def _cell(text: str) -> str:
    """One with markup is made from orders' entries, which are already in the active words."""
    return text if isinstance(text, SafeString) else say(text)


def _mend_links(chapter: ManualChapter, pages: Mapping[Path, str], tokens: Sequence[Token]) -> None:
    """Point links at the site's pages. One to a page of docs/ that is not on the site is text."""
    unlinked = False
    for token in tokens:
        if token.type == "link_close":
            token.hidden, unlinked = unlinked, False
        if token.type != "link_open":
            continue
        link = urlsplit(str(token.attrs["href"]))
        if link.scheme or not link.path or link.path.startswith("/"):
            continue
        target = (chapter.path.parent / link.path).resolve()
        if target in pages:
            token.attrs["href"] = link._replace(path=pages[target]).geturl()
        else:
            token.hidden = unlinked = True
