"""Who may read a game's record: whoever may see the game."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.access import games_managed_by
from games.models import Game, Tenure


def started_games(request: HttpRequest) -> QuerySet[Game]:
    own = Tenure.objects.filter(player=request.user.pk or 0).values("seat__game")
    managed = games_managed_by(request.user).values("pk")
    seen = Q(listed=True, solo=False) | Q(pk__in=own) | Q(pk__in=managed)
    return Game.objects.filter(seen).exclude(status=Game.Status.FORMING)


def finished_games(request: HttpRequest) -> QuerySet[Game]:
    return started_games(request).filter(status=Game.Status.FINISHED)


def finished_or_404(request: HttpRequest, game_id: int) -> Game:
    """Every page that shows a game's secrets begins here."""
    return get_object_or_404(finished_games(request), pk=game_id)
