from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from games.reliability import FEWEST_TURNS, LATEST_TURNS
from hyboria.profiles.profile import player_or_404, profile_of

A_PAGE = 30


@require_safe
def profile_page(request: HttpRequest, name: str) -> HttpResponse:
    player = player_or_404(name)
    profile = profile_of(player, games_visible_to(request))
    context = {
        "profile": profile,
        "own": player == request.user,
        "page": Paginator(profile.games, A_PAGE).get_page(request.GET.get("page")),
        "fewest_turns": FEWEST_TURNS,
        "latest_turns": LATEST_TURNS,
    }
    return render(request, "profiles/profile.html", context)
