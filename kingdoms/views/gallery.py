"""The kingdoms that can be played, for anyone to compare."""

from dataclasses import dataclass
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from battles.narration.wording import capital
from engine.scenarios import default_scenario
from engine.world.scenario import Difficulty, Realm
from engine.world.terms import KingdomCode
from kingdoms.arms import beside_shield
from kingdoms.atlas import Overlay, excerpt, locator
from kingdoms.reporting import standing, tables
from kingdoms.reporting.blocks import Cell, Facts, Part, Points, ReportTable, rated
from kingdoms.reporting.introduction import history_of, portraits
from kingdoms.reporting.maps import shipped_land
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.views.solo_options import options_offered

SIZES = {"small": 3, "middling": 6, "large": 1000}  # the most provinces of each


@dataclass(frozen=True)
class GalleryEntry:
    realm: Realm
    provinces: int
    troops: int

    @property
    def size(self) -> str:
        return next(size for size, most in SIZES.items() if self.provinces <= most)

    @property
    def locator(self) -> str:
        return _locator(self.realm.code)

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


@cache
def gallery_entries() -> dict[KingdomCode, GalleryEntry]:
    """The playable kingdoms of the scenario that ships, by name."""
    scenario = default_scenario()
    realms = sorted(scenario.realms.values(), key=lambda realm: realm.name.removeprefix("the "))
    return {
        realm.code: GalleryEntry(
            realm,
            provinces=len(scenario.homelands[realm.code]),
            troops=sum(sum(army.troops.values()) for army in realm.armies),
        )
        for realm in realms
        if realm.playable
    }


@cache
def _locator(code: KingdomCode) -> str:
    return locator(shipped_land(), code)


@cache
def homeland_map(code: KingdomCode) -> str:
    scenario = default_scenario()
    goals = scenario.realms[code].goals
    shown = (*sorted(scenario.homelands[code]), *goals)
    return excerpt(shipped_land(), shown, Overlay(kingdom=code, goals=goals))


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    every = list(gallery_entries().values())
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
        "recommended": default_scenario().recommended,
        "filters": [
            ("size", "Size", size, [(name, name) for name in SIZES]),
            ("difficulty", "Difficulty", difficulty, [(d.value, d.label) for d in Difficulty]),
            ("way", "Way of playing", way, [(name, name) for name in ways]),
        ],
        "table": _comparison(shown) if request.GET.get("as") == "table" else None,
    }
    return render(request, "kingdoms/gallery.html", context)


def _comparison(shown: list[GalleryEntry]) -> ReportTable:
    def link(realm: Realm) -> Cell:
        url = reverse("kingdoms:exhibit", args=[realm.code])
        name = format_html('<a href="{}">{}</a>', url, capital(realm.name))
        text = beside_shield(default_scenario(), realm.code, name)
        return Cell(text, realm.name.removeprefix("the "))

    rows = [
        {"Kingdom": link(each.realm), **each.facts, "Ways": capital(", ".join(each.realm.ways))}
        for each in shown
    ]
    return ReportTable("The kingdoms compared", rows)


@require_safe
def exhibit(request: HttpRequest, code: str) -> HttpResponse:
    if (shown := gallery_entries().get(KingdomCode(code.upper()))) is None:
        raise Http404("There is no such kingdom to play.")
    realm, writer = shown.realm, ProseWriter(default_scenario(), None)
    aims = [standing.goals_table(writer, realm), standing.measures_table(realm)]
    context = {
        "realm": realm,
        "options": options_offered(request),
        "figures": Facts(shown.facts),
        "history": history_of(realm),
        "map": homeland_map(realm.code),
        "parts": [
            Part("counsel", "How to play it", [Points(realm.hints)]),
            Part("victory", "How it wins", aims),
            Part("court", "The court", [portraits(writer, realm)]),
            Part("troops", "The troops", [tables.troop_types_table(writer, realm)]),
        ],
    }
    return render(request, "kingdoms/exhibit.html", context)
