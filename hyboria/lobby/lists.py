"""The lobby's list of games, and a player's own."""

from datetime import UTC, datetime
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from games.headcount import with_headcount
from games.models import Game, Turn, User
from hyboria.addresses import full_address
from hyboria.lobby.home import seats_of
from hyboria.lobby.terms import pace_of

GAMES_A_PAGE = 30
NEVER = datetime.max.replace(tzinfo=UTC)


def in_the_lobby(visible: QuerySet[Game]) -> QuerySet[Any]:
    """Games that have yet to start come first, the soonest at their head."""
    unfinished = visible.filter(solo=False).exclude(status=Game.Status.FINISHED)
    latest = Turn.objects.filter(game=OuterRef("pk")).order_by("-number")
    games: QuerySet[Any] = (
        with_headcount(unfinished)
        .annotate(number=Subquery(latest.values("number")[:1]))
        .order_by(F("started_at").desc(nulls_first=True), F("starts_at").asc(nulls_last=True), "pk")
    )
    return games


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    games = in_the_lobby(games_visible_to(request))
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    cards = [_card(game) for game in page]
    context = {
        "page": page,
        "forming": [card for card in cards if card["game"].is_forming],
        "running": [card for card in cards if not card["game"].is_forming],
    }
    return render(request, "lobby/games.html", context)


@require_safe
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    groups: dict[str, list[Any]] = {name: [] for name in HEADINGS}
    for seat in sorted(seats_of(user), key=_urgency):
        groups[_heading(seat)].append(seat)
    key = user.calendar_key
    context = {
        "groups": {heading: seats for heading, seats in groups.items() if seats},
        "candidacies": user.candidacies.filter(game__finished_at=None).select_related("game"),
        "organised": user.games_organised.filter(finished_at=None),
        "games_run": user.games_run.filter(finished_at=None) if user.is_staff else (),
        "calendar": full_address(request, "lobby:calendar", key) if key else "",
    }
    return render(request, "lobby/my_games.html", context)


HEADINGS = DUE, IN_HAND, FORMING, SOLO, OVER = (
    "Awaiting your orders",
    "Nothing due",
    "Waiting to start",
    "At your own pace",
    "Finished",
)


def _heading(seat: Any) -> str:
    if seat.game.is_finished:
        return OVER
    if seat.game.is_forming:
        return FORMING
    if seat.game.solo:
        return SOLO
    return IN_HAND if seat.ready or seat.away or seat.fallen else DUE


def _urgency(seat: Any) -> datetime:
    return NEVER if seat.game.is_paused else seat.deadline or NEVER


def _card(game: Any) -> dict[str, Any]:
    entered = game.waiting if game.is_forming else 0
    return {
        "game": game,
        "pace": pace_of(game),
        "joined": game.players + entered,
        "places": game.players + game.free,
    }
