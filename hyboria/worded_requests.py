"""Every page and answer under the address of a game or a world is in that world's words."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from engine.world.words import WorldWords
from games.access import GAME_IN_HAND
from games.former_rulers import SeatGone
from games.wording import activate_words, in_words
from hyboria.lobby.organiser.views import NotOrganiser
from kingdoms.storage.setting import scenario_of, words_of_game


class WordsMiddleware:
    """Any other view that shows one world calls `activate_words` itself."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with in_words(None):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if game_id := kwargs.get("game_id"):
            activate_words(cache(partial(_words_for, request, game_id)))
        elif world := kwargs.get("world"):
            activate_words(world.scenario.words)

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        """A stranger is refused in the usual words, or they would learn that the game exists."""
        if not isinstance(exception, SeatGone | NotOrganiser):
            activate_words(None)


def _words_for(request: HttpRequest, game_id: int) -> WorldWords:
    """Most views have loaded the game before they say anything, which spares a query."""
    game = request.META.get(GAME_IN_HAND)
    return scenario_of(game).words if game else words_of_game(game_id)
