"""The manual's pages: each world's edition for all, and a game's for those who see it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from engine.catalogue.orders import kinds_in_play, order_kinds
from games.access import games_visible_to
from hyboria.manual.chapters import chapters, front_page
from hyboria.manual.editions import SHIPPED, Edition, edition_of
from hyboria.manual.entries import ManualEntry, entries
from hyboria.manual.rendering import render_chapter
from hyboria.manual.search import search
from kingdoms.worlds import ListedWorld
from turns.starting import scenario_to_play_by, tuning_to_play_by

LONGEST_QUERY = 100  # characters


class OpenManual:
    """The edition that a request asks for. Raises `Http404` if its game is out of sight."""

    def __init__(
        self, request: HttpRequest, game_id: int | None = None, world: ListedWorld | None = None
    ) -> None:
        self.request, self.game = request, None
        self.edition = edition_of(world) if world else SHIPPED
        if game_id is not None:
            games = games_visible_to(request).select_related("setting")
            self.game = get_object_or_404(games, pk=game_id)
            scenario = scenario_to_play_by(self.game)
            self.edition = Edition(tuning_to_play_by(self.game), game_id, scenario)
        self.chapters = chapters(self.edition)

    def page(self, name: str, **context: Any) -> HttpResponse:
        shared = {
            "game": self.game,
            "chapters": self.chapters,
            "index_url": self.edition.url("index"),
            "search_url": self.edition.url("search"),
        }
        return render(self.request, f"manual/{name}.html", shared | context)


@require_safe
def index(request: HttpRequest, **whose: Any) -> HttpResponse:
    manual = OpenManual(request, **whose)
    contents = [
        {
            "chapter": manual.chapters[slug],
            "sections": [s for s in render_chapter(each) if s.level == 2],
        }
        for slug, each in chapters(manual.edition.of_any_game).items()
    ]
    return manual.page(
        "index", sections=render_chapter(front_page(manual.edition)), contents=contents
    )


@require_safe
def chapter(request: HttpRequest, slug: str, **whose: Any) -> HttpResponse:
    manual = OpenManual(request, **whose)
    if slug not in manual.chapters:
        raise Http404("The manual has no such chapter.")
    book = [None, *manual.chapters.values(), None]
    current = manual.chapters[slug]
    place = book.index(current)
    neighbours = {"before": book[place - 1], "after": book[place + 1]}
    return manual.page("chapter", current=current, sections=render_chapter(current), **neighbours)


@require_safe
def order(request: HttpRequest, kind: str, **whose: Any) -> HttpResponse:
    manual = OpenManual(request, **whose)
    if kind not in kinds_in_play(manual.edition.tuning):
        raise Http404("There is no such order.")
    entry = ManualEntry(order_kinds()[kind], manual.edition)
    return manual.page("order", entry=entry, kin=entries(manual.edition, entry.family))


@require_safe
def find(request: HttpRequest, **whose: Any) -> HttpResponse:
    manual = OpenManual(request, **whose)
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    found = [
        (passage, passage.url(manual.edition), excerpt)
        for passage, excerpt in search(manual.edition, query)
    ]
    return manual.page("search", query=query, found=found)
