"""The kingdoms that can be played, for anyone to compare."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from battles.narration.wording import capital
from engine.world.scenario import Difficulty, Realm, Scenario
from engine.world.terms import KingdomCode
from games.access import games_visible_to
from games.wording import say
from kingdoms.arms import beside_shield
from kingdoms.atlas import LandLink, Overlay, excerpt, locator
from kingdoms.reporting import standing, tables
from kingdoms.reporting.blocks import Block, Cell, Facts, Part, Points, ReportTable, rated
from kingdoms.reporting.introduction import history_of, portraits
from kingdoms.reporting.maps import land_of
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.storage.setting import KEPT_IN_MEMORY, scenario_of
from kingdoms.views.solo_options import options_offered
from kingdoms.worlds import ListedWorld, default_world

SIZES = {"small": 3, "middling": 6, "large": 1000}  # the most provinces of each


@dataclass(frozen=True)
class GalleryEntry:
    realm: Realm
    provinces: int
    troops: int
    url: str
    gallery: "Gallery"

    @property
    def size(self) -> str:
        return next(size for size, most in SIZES.items() if self.provinces <= most)

    @cached_property
    def locator(self) -> str:
        return locator(self.gallery.land(), self.realm.code)

    @cached_property
    def homeland_map(self) -> str:
        code, goals = self.realm.code, self.realm.goals
        shown = (*sorted(self.gallery.scenario.homelands[code]), *goals)
        return excerpt(self.gallery.land(), shown, Overlay(kingdom=code, goals=goals))

    @property
    def facts(self) -> tables.Row:
        difficulty = self.realm.difficulty
        return {
            "Difficulty": Cell(difficulty.label.capitalize(), list(Difficulty).index(difficulty)),
            "Provinces": self.provinces,
            "Troops": self.troops,
            "Characters": len(self.realm.court),
            "Treasury": rated(self.realm.treasury),
        }


class Gallery:
    """A world's playable kingdoms, by name. Its land is drawn only when a map is asked for."""

    def __init__(
        self, scenario: Scenario, land: Callable[[], LandLink], url_of: Callable[[str], str]
    ) -> None:
        self.scenario, self.land = scenario, land
        realms = sorted(scenario.realms.values(), key=lambda realm: realm.name.removeprefix("the "))
        self.entries = {
            realm.code: GalleryEntry(
                realm,
                provinces=len(scenario.homelands[realm.code]),
                troops=sum(sum(army.troops.values()) for army in realm.armies),
                url=url_of(realm.code),
                gallery=self,
            )
            for realm in realms
            if realm.playable
        }

    @cached_property
    def world_map(self) -> str:
        return excerpt(self.land(), ())


@lru_cache(KEPT_IN_MEMORY)
def gallery_of(world: ListedWorld) -> Gallery:
    return Gallery(world.scenario, lambda: world.land, partial(world.url, "kingdoms:exhibit"))


@require_safe
def gallery(request: HttpRequest, world: ListedWorld | None = None) -> HttpResponse:
    world = world or default_world()
    every = list(gallery_of(world).entries.values())
    size, difficulty, way = (request.GET.get(name, "") for name in ("size", "difficulty", "way"))
    shown = [
        each
        for each in every
        if size in ("", each.size)
        and difficulty in ("", each.realm.difficulty)
        and way in ("", *each.realm.ways)
    ]
    ways = sorted({way for each in every for way in each.realm.ways})
    context = {
        "shown": shown,
        "total": len(every),
        "scenario": world.scenario,
        "recommended": world.scenario.recommended,
        "filters": [
            ("size", "Size", size, [(name, name) for name in SIZES]),
            ("difficulty", "Difficulty", difficulty, [(d.value, d.label) for d in Difficulty]),
            ("way", "Way of playing", way, [(name, name) for name in ways]),
        ],
        "table": _comparison(shown) if request.GET.get("as") == "table" else None,
    }
    return render(request, "kingdoms/gallery.html", context)


def _comparison(shown: list[GalleryEntry]) -> ReportTable:
    def link(entry: GalleryEntry) -> Cell:
        realm = entry.realm
        name = format_html('<a href="{}">{}</a>', entry.url, capital(realm.name))
        text = beside_shield(entry.gallery.scenario, realm.code, name)
        return Cell(text, realm.name.removeprefix("the "))

    rows = [
        {say("Kingdom"): link(each), **each.facts, "Ways": capital(", ".join(each.realm.ways))}
        for each in shown
    ]
    return ReportTable(say("The kingdoms compared"), rows)


@require_safe
def exhibit(request: HttpRequest, code: str, world: ListedWorld | None = None) -> HttpResponse:
    world = world or default_world()
    return exhibit_page(
        request,
        gallery_of(world),
        code,
        options=options_offered(request, world.scenario.tuning),
        play_url=world.url("lobby:play"),
        gallery_url=world.url("kingdoms:gallery"),
    )


@require_safe
def game_exhibit(request: HttpRequest, game_id: int, code: str) -> HttpResponse:
    """A kingdom of a game's own world, as it begins, for those who may open the game's page."""
    games = games_visible_to(request).filter(setting__isnull=False).select_related("setting")
    game = get_object_or_404(games, pk=game_id)
    kingdoms = Gallery(scenario_of(game), partial(land_of, game), lambda code: "")
    return exhibit_page(request, kingdoms, code, game_url=reverse("lobby:game", args=[game_id]))


def exhibit_page(request: HttpRequest, kingdoms: Gallery, code: str, **more: Any) -> HttpResponse:
    if (shown := kingdoms.entries.get(KingdomCode(code.upper()))) is None:
        raise Http404("There is no such kingdom to play.")
    realm, writer = shown.realm, ProseWriter(kingdoms.scenario, None)
    aims: list[Block] = [standing.goals_table(writer, realm), standing.measures_table(realm)]
    if kingdoms.scenario.tuning.rules.ranks:
        aims = [writer.prose("first-lordship", crown=kingdoms.scenario.tuning.rules.crown)]
    traits = tables.traits_table(writer, realm)
    context = {
        "realm": realm,
        "scenario": kingdoms.scenario,
        "figures": Facts(shown.facts),
        "history": history_of(realm),
        "map": shown.homeland_map,
        "parts": [
            Part("counsel", "How to play it", [Points(realm.hints)]),
            Part("victory", "How it wins", aims),
            Part("court", "The court", [portraits(writer, realm)]),
            Part("troops", "The troops", [tables.troop_types_table(writer, realm)]),
            *([Part("traits", "Its traits", [traits])] if traits.rows else []),
        ],
    }
    return render(request, "kingdoms/exhibit.html", context | more)
