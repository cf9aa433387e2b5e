"""What templates need to keep a page live."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse

from games.holidays import veils_attendance
from games.models import Game, HandIn, Seat
from games.refreshes import is_refresh
from hyboria.live.middleware import VERSION
from hyboria.live.views import pause_for

register = template.Library()

MOST_NAMED = 4  # of the kingdoms that a turn waits for


@register.filter
def is_refreshed(request: HttpRequest | None) -> bool:
    return isinstance(request, HttpRequest) and is_refresh(request)


@register.simple_tag(takes_context=True)
def live_page(context: template.Context) -> dict[str, Any] | None:
    """How this page polls, if it does. In a solo game nothing happens but by its player's hand."""
    request = context.get("request")
    if request is None or VERSION not in request.META:
        return None
    version, game_id = request.META[VERSION], request.resolver_match.kwargs.get("game_id")
    game = context.get("game") or getattr(context.get("seat"), "game", None)
    if game_id and (not isinstance(game, Game) or game.solo):
        return None
    query = {"reader": request.user.pk or 0}
    return {
        "address": reverse("live:changes", args=[game_id] if game_id else [], query=query),
        "version": version,
        "pause": pause_for(request.user.pk or 0, game if game_id else None),
    }


@register.inclusion_tag("live/readiness.html")
def readiness(seat: Seat, turn: int) -> dict[str, Any]:
    """Who is ready and who is not, as far as the game's page tells anyone."""
    game = seat.game
    if game.solo:
        return {}
    seats: Iterable[Any] = game.seats.annotate(
        awaited=Exists(game.seats.awaited().filter(pk=OuterRef("pk"))),
        ready=Exists(HandIn.objects.filter(seat=OuterRef("pk"), turn__number=turn, ready=True)),
    )
    awaited = [each for each in seats if each.awaited]
    unready = [each for each in awaited if not each.ready]
    named = unready
    if veils_attendance(game, seats):
        named = [each for each in unready if each == seat]
    named = sorted(named, key=lambda each: each != seat)[:MOST_NAMED]
    return {
        "seat": seat,
        "ready": len(awaited) - len(unready),
        "awaited": len(awaited),
        "named": named,
        "others": len(unready) - len(named),
    }
