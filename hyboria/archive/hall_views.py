"""The hall of fame, and the list of finished games."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.models.game import LONGEST_SHORT_GAME
from hyboria.archive import hall
from hyboria.archive.access import finished_games
from kingdoms.worlds import ListedWorld, worlds

A_PAGE = 50


@require_safe
def finished(request: HttpRequest) -> HttpResponse:
    games = finished_games(request).order_by("-finished_at", "-pk")
    page = Paginator(games, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "archive/finished.html", {"page": page})


@require_safe
def hall_of_fame(request: HttpRequest, world: ListedWorld | None = None) -> HttpResponse:
    """Hyboria's page also has the tables of any world that is not on the list."""
    hall.record_results()
    if world and not world.is_default:
        shown = hall.results_by_kingdom(scenario=world.scenario.name)
    else:
        apart = {each.scenario.name for each in worlds().values() if not each.is_default}
        shown = [each for each in hall.results_by_kingdom() if each.division.scenario not in apart]
    divisions = [
        (division, list(kingdoms))
        for division, kingdoms in groupby(shown, key=lambda results: results.division)
    ]
    context = {"divisions": divisions, "longest_short": LONGEST_SHORT_GAME, "ranks": _ranks(world)}
    return render(request, "archive/hall.html", context)


@require_safe
def roll(request: HttpRequest, code: str, world: ListedWorld | None = None) -> HttpResponse:
    """`?scenario=`, `level=` and `length=` choose among the kingdom's divisions."""
    hall.record_results()
    which = {"scenario": world.scenario.name} if world and not world.is_default else {}
    kingdoms = hall.results_by_kingdom(kingdom=code, **which)
    results = next((each for each in kingdoms if _is_asked_for(request, each.division)), None)
    if results is None:
        raise Http404("No such ranked game has ended with this kingdom in it.")
    if world is None and (home := _world_named(results.division.scenario)):
        return redirect(f"{home.url('archive:roll', code)}?{request.GET.urlencode()}")
    page = Paginator(hall.ranking_of(results.division, code), A_PAGE).get_page(
        request.GET.get("page")
    )
    games = finished_games(request).filter(pk__in=[result.game_id for result in page])
    readable = set(games.values_list("pk", flat=True))
    others = [
        each.division
        for each in kingdoms
        if each is not results and each.division.scenario == results.division.scenario
    ]
    context = {"results": results, "page": page, "readable": readable, "others": others}
    return render(request, "archive/roll.html", context | {"ranks": _ranks(world)})


def _world_named(scenario: str) -> ListedWorld | None:
    """One with a hall of its own, which is in its words and knows its rules."""
    others = (each for each in worlds().values() if not each.is_default)
    return next((each for each in others if each.scenario.name == scenario), None)


def _ranks(world: ListedWorld | None) -> bool:
    return world is not None and world.scenario.tuning.rules.ranks


def _is_asked_for(request: HttpRequest, division: hall.Division) -> bool:
    return all(request.GET.get(name, value) == value for name, value in division._asdict().items())
