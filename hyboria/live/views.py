"""The address that live pages poll."""

from time import time
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from games.models import Game
from hyboria.live.versions import PageVersion, version_for

# Milliseconds between polls, which leave time for a slow answer and a refresh.
USUAL_PAUSE, QUICK_PAUSE = 5000, 1500
UNCACHED = {"Cache-Control": "no-store"}


def pause_for(reader: int, game: Game | None) -> int:
    """A page outside any game keeps the pace of its reader's quickest."""
    games = [game] if game else Game.objects.filter(seats__player=reader, finished_at=None)
    quick = any(each.is_quick and not each.is_finished for each in games)
    return QUICK_PAUSE if quick else USUAL_PAUSE


def poll_answer(**fields: Any) -> JsonResponse:
    return JsonResponse({"now": round(time() * 1000), **fields}, headers=UNCACHED)


@require_safe
def changes(request: HttpRequest, game_id: int | None = None) -> JsonResponse:
    """What has changed since the version `seen`, with the parts that all pages share.

    A page whose reader has signed out, or may no longer see the game, is told that it is `lost`.
    If nothing has changed, `IdlePollMiddleware` has answered already.
    """
    reader = request.user.pk or 0
    if request.GET.get("reader", str(reader)) != str(reader):
        return JsonResponse({"lost": True}, headers=UNCACHED)
    version = version_for(reader, game_id)
    game = None if game_id is None else games_visible_to(request).filter(pk=game_id).first()
    if game_id is not None and game is None:
        return JsonResponse({"lost": True}, headers=UNCACHED)
    parts = render_to_string("live/parts.html", _context(request, game, version), request)
    changed, pause = version.changed_since(request.GET.get("seen", "")), pause_for(reader, game)
    return poll_answer(changed=changed, seen=str(version), pause=pause, parts=parts)


def _context(request: HttpRequest, game: Game | None, version: PageVersion) -> dict[str, Any]:
    if game is None or game.is_forming:
        return {"game": game}
    seat = game.seats.filter(player=request.user.pk or 0).first()
    shown = request.GET.get("turn", "")
    return {
        "game": game,
        "seat": seat,
        "open_turn": version.turn,
        "shown_turn": int(shown) if shown.isdecimal() and len(shown) < 5 else version.turn,
    }
