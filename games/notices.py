"""Telling people. A notice is a row, written in the transaction of whatever it tells of."""

from collections.abc import Iterable

from games.models import Game, Notice, User


def tell(
    user_ids: Iterable[int | None],
    game: Game | None,
    kind: Notice.Kind,
    text: str,
    *,
    route: str = "",
    key: str = "",
) -> None:
    """`route` is a URL name that takes the game's id. Nobody is told the same `key` twice."""
    notices = [
        Notice(user_id=user_id, game=game, kind=kind, text=text, route=route, key=key)
        for user_id in user_ids
        if user_id is not None
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def tell_players(game: Game, kind: Notice.Kind, text: str, *, route: str = "") -> None:
    tell(game.seats.values_list("player_id", flat=True), game, kind, text, route=route)


def tell_gms(game: Game, text: str, *, key: str = "") -> None:
    """Tell the game's GMs or, if it has none, the host."""
    gms = list(game.gms.all()) or User.hosts()
    console = "admin:games_game_change"
    tell([gm.pk for gm in gms], game, Notice.Kind.TROUBLE, text, route=console, key=key)
