"""What a visitor gets at an address of a game that is closed to them.

The answer is the same whether the game is unlisted or does not exist.
"""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.access import RULER, games_visible_to
from games.models import Game, User

FETCHED_BY_SCRIPTS = (".json", ".svg")


def way_into_game(request: HttpRequest) -> HttpResponse | None:
    """In place of a 404: sign-in and back for the signed-out, and advice for a stranger."""
    route = request.resolver_match
    in_a_game = route and route.route.startswith("games/") and "game_id" in route.kwargs
    if not (route and in_a_game and _opens_a_page(request)):
        return None
    game = games_visible_to(request).filter(pk=route.kwargs["game_id"]).first()
    if not isinstance(request.user, User):
        if game:  # a page that needs a seat has asked for sign-in itself
            return None
        messages.info(request, "Sign in to open that page of the game.")
        return redirect_to_login(request.get_full_path())
    if game and not _lacks_only_a_seat(game, request.user):
        return None
    return render(
        request, "lobby/closed_game.html", {"closed": game, "not_found": True}, status=404
    )


def _opens_a_page(request: HttpRequest) -> bool:
    """A page's script must be told “no”, and not be handed the sign-in page."""
    headers = request.headers
    if request.method not in ("GET", "HEAD") or RULER in headers or "HX-Request" in headers:
        return False
    if "text/html" in headers.get("Accept", ""):
        return True
    return "Sec-Fetch-Mode" not in headers and not request.path.endswith(FETCHED_BY_SCRIPTS)


def _lacks_only_a_seat(game: Game, user: User) -> bool:
    return game.is_forming or not user.tenures.filter(seat__game=game).exists()
