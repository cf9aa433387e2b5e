"""Deleting the unfinished solo games that nobody plays any more, after warning their players."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games import news
from games.clock import witnessed_now
from games.locking import lock_between_runs
from games.models import Act, Game, HandIn, Notice, Seat, Turn
from games.notices import tell, tell_players
from games.refusal import Refusal

WARN_AFTER = timedelta(days=90)
WARNING_LASTS = timedelta(days=60)
WARNINGS_AT_A_TIME, DELETIONS_AT_A_TIME = 100, 10  # so that no deadline waits long for the sweep


def tidy_abandoned_games() -> None:
    now = witnessed_now()
    warning = news.GameAbandoned(WARN_AFTER, (now + WARNING_LASTS).date())
    unwarned = _unplayed_since(now - WARN_AFTER).filter(~Exists(_standing_warnings()))
    for game in unwarned[:WARNINGS_AT_A_TIME]:
        tell_players(game, warning)
    for game in _due_for_deletion(now)[:DELETIONS_AT_A_TIME]:
        with suppress(Refusal):  # its turn is being run, so it is not abandoned after all
            _delete(game, now)


def _unplayed_since(since: datetime) -> QuerySet[Game]:
    """A game with no player has nobody to warn, and is left to the host."""
    game = OuterRef("pk")
    return Game.objects.filter(
        Exists(Seat.objects.held().filter(game=game)),
        ~_played_after(since, game),
        solo=True,
        status__in=(Game.Status.RUNNING, Game.Status.PAUSED),
        created_at__lt=since,
    ).order_by("pk")


def _played_after(moment: datetime | OuterRef, game: OuterRef) -> Q:
    return (
        Q(Exists(Turn.objects.filter(game=game, opened_at__gt=moment)))
        | Q(Exists(HandIn.objects.filter(turn__game=game, saved_at__gt=moment)))
        | Q(Exists(Act.objects.filter(game=game, at__gt=moment)))
    )


def _standing_warnings() -> QuerySet[Notice]:
    """Of the outer query's game: those that its present player has had since it was last played."""
    return Notice.objects.filter(
        ~_played_after(OuterRef("created_at"), OuterRef("game")),
        game=OuterRef("pk"),
        user__seats__game=OuterRef("pk"),
        facts__type=news.GameAbandoned.__name__,
    )


def _due_for_deletion(now: datetime) -> QuerySet[Game]:
    lapsed = _standing_warnings().filter(created_at__lte=now - WARNING_LASTS)
    return _unplayed_since(now - WARN_AFTER).filter(Exists(lapsed))


@transaction.atomic
def _delete(game: Game, now: datetime) -> None:
    lock_between_runs(game)
    if _due_for_deletion(now).filter(pk=game.pk).exists():  # a save may have come meanwhile
        players = game.seats.values_list("player_id", flat=True)
        tell(players, None, news.AbandonedGameDeleted(game.name))
        game.delete()
