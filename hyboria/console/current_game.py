"""Which game's world the console's tables show."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.access import games_open_to
from games.models import Game

GAMES_OFFERED = 20  # any other's console leads to its own rows
LAST_OPENED = "console_game"  # in the session


def enter_game(request: HttpRequest, game_id: int, apps: Any) -> None:
    """Remember the game, and point the sidebar at it, since another tab may open another."""
    if request.session.get(LAST_OPENED) != game_id:
        request.session[LAST_OPENED] = game_id
    for app in apps:
        if app["app_label"] == "kingdoms":
            for model in app["models"]:
                model["admin_url"] += f"?{GameFilter.parameter_name}={game_id}"


class GameFilter(admin.SimpleListFilter):
    """One game at a time: the one asked for, or last opened, or else the latest being run."""

    title = "game"
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        games = games_open_to(request.user).exclude(status=Game.Status.FORMING)
        asked = super().value() or str(request.session.get(LAST_OPENED, ""))
        chosen = games.filter(pk=int(asked)) if asked.isdecimal() and len(asked) < 19 else ()
        latest = games.alias(over=Q(status=Game.Status.FINISHED)).order_by("solo", "over", "-id")
        offered = dict.fromkeys([*chosen, *latest[:GAMES_OFFERED]])
        return [(str(game.pk), f"{game} ({game.pk})") for game in offered]

    def value(self) -> str:
        return super().value() or next((game for game, _ in self.lookup_choices), "")

    @property
    def game_id(self) -> int | None:
        """None if the game that was asked for is not this GM's to see."""
        return next((int(game) for game, _ in self.lookup_choices if game == self.value()), None)

    def choices(self, changelist: Any) -> Iterator[Any]:
        return islice(super().choices(changelist), 1, None)  # without "All"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=self.game_id) if self.game_id else queryset.none()
