"""Creating notices. Each is a row, written in the same transaction as the change it reports."""

from collections.abc import Iterable

from games.models import Game, Notice, User
from games.news import (
    ClockStandsForWeb,
    HostWasTold,
    News,
    NewsForGms,
    StartFailed,
    TurnAwaitsDisk,
    TurnAwaitsMailbox,
    TurnKeptFailing,
)

HOLD_UPS = (StartFailed, TurnKeptFailing, TurnAwaitsDisk, TurnAwaitsMailbox, ClockStandsForWeb)


def notice_for(user_id: int, game: Game | None, news: News, key: str = "") -> Notice:
    """Unsaved. A notice that belongs to no game leads to no page."""
    route = news.route if game else ""
    return Notice(
        user_id=user_id, game=game, kind=news.kind, facts=news.stored(), route=route, key=key
    )


def tell(user_ids: Iterable[int | None], game: Game | None, news: News, *, key: str = "") -> None:
    """Nobody is told the same `key` twice."""
    notices = [notice_for(each, game, news, key) for each in user_ids if each is not None]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def tell_players(game: Game, news: News) -> None:
    tell(game.seats.values_list("player_id", flat=True), game, news)


def tell_gms(game: Game, news: News, *, key: str = "") -> None:
    """Tell the game's GMs or, if it has none, its organiser or else the host.

    What only the server or the admin can mend goes to the host in the organiser's stead.
    """
    if gms := list(game.gms.values_list("pk", flat=True)):
        tell(gms, game, news, key=key)
        return
    organisers = User.objects.filter(games_organised=game, is_active=True)
    organiser = organisers.values_list("pk", flat=True).first()
    if organiser and not isinstance(news, NewsForGms):
        tell([organiser], game, news, key=key)
        return
    hosts = list(User.hosts().values_list("pk", flat=True))
    tell(hosts, game, news, key=key)
    if organiser not in hosts and isinstance(news, HOLD_UPS):
        tell([organiser], game, HostWasTold(), key=key)
