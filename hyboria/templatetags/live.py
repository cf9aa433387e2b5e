"""What templates need to keep a page live."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse

from games.models import Game, Seat
from games.refreshes import is_refresh
from hyboria.live.middleware import VERSION
from hyboria.live.views import pause_for

register = template.Library()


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
        "pause": pause_for(game),
    }


@register.inclusion_tag("live/readiness.html")
def readiness(seat: Seat, turn: int) -> dict[str, Any]:
    """Who is ready and who is not, as the game's page tells anyone."""
    if seat.game.solo:
        return {}
    ready = seat.game.seats.filter(hand_ins__turn__number=turn, hand_ins__ready=True)
    awaited = seat.game.seats.awaited().annotate(ready=Exists(ready.filter(pk=OuterRef("pk"))))
    return {
        "seat": seat,
        "ready": [each for each in awaited if each.ready],
        "unready": [each for each in awaited if not each.ready],
    }
