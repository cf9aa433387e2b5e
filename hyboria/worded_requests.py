"""Every page and answer under the address of a game or a world is in that world's words."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.former_rulers import SeatGone
from games.wording import activate_words, in_words
from hyboria.lobby.organiser.views import NotOrganiser
from kingdoms.storage.setting import words_of_game


class WordsMiddleware:
    """Any other view that shows one world calls `activate_words` itself."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with in_words(None):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if game_id := kwargs.get("game_id"):
            activate_words(words_of_game(game_id))
        elif world := kwargs.get("world"):
            activate_words(world.scenario.words)

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        """A stranger is refused in the usual words, or they would learn that the game exists."""
        if not isinstance(exception, SeatGone | NotOrganiser):
            activate_words(None)
