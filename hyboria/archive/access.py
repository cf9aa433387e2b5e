"""Who may read a game's record: whoever may see the game."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.access import games_visible_to
from games.models import Game


def started_games(request: HttpRequest) -> QuerySet[Game]:
    return games_visible_to(request).exclude(status=Game.Status.FORMING)


def finished_games(request: HttpRequest) -> QuerySet[Game]:
    return started_games(request).filter(status=Game.Status.FINISHED)


def finished_or_404(request: HttpRequest, game_id: int) -> Game:
    """Every page that shows a game's secrets begins here."""
    return get_object_or_404(finished_games(request), pk=game_id)
