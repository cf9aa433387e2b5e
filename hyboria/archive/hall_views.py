"""The hall of fame, and the list of finished games."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models.game import LONGEST_SHORT_GAME
from hyboria.archive import hall
from hyboria.archive.access import finished_games

A_PAGE = 50


@require_safe
def finished(request: HttpRequest) -> HttpResponse:
    games = finished_games(request).order_by("-finished_at", "-pk")
    page = Paginator(games, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "archive/finished.html", {"page": page})


@require_safe
def hall_of_fame(request: HttpRequest) -> HttpResponse:
    hall.record_results()
    divisions = [
        (division, list(kingdoms))
        for division, kingdoms in groupby(
            hall.results_by_kingdom(), key=lambda results: results.division
        )
    ]
    return render(
        request, "archive/hall.html", {"divisions": divisions, "longest_short": LONGEST_SHORT_GAME}
    )


@require_safe
def roll(request: HttpRequest, code: str) -> HttpResponse:
    """`?scenario=`, `level=` and `length=` choose among the kingdom's divisions."""
    hall.record_results()
    kingdoms = hall.results_by_kingdom(kingdom=code)
    results = next((each for each in kingdoms if _is_asked_for(request, each.division)), None)
    if results is None:
        raise Http404("No such ranked game has ended with this kingdom in it.")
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
    return render(request, "archive/roll.html", context)


def _is_asked_for(request: HttpRequest, division: hall.Division) -> bool:
    return all(request.GET.get(name, value) == value for name, value in division._asdict().items())
