"""How full games are, and how many of their players are ready."""

from typing import Any

from django.db.models import Count, Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from games.models import Candidate, Game, HandIn, Seat, Turn


def with_headcount(games: QuerySet[Game]) -> QuerySet[Any]:
    """Each game with its number of `players`, of `free` seats and of people `waiting`."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    return games.annotate(
        players=_count(seats.present()),
        free=_count(seats.free()),
        waiting=_count(Candidate.objects.filter(game=OuterRef("pk"), player__is_active=True)),
    )


def attendance(game: Game, turn: Turn | None) -> dict[str, int]:
    """How many players the turn has `awaited`, how many of those are `ready`, and `away`."""
    is_ready = Exists(HandIn.objects.filter(turn=turn, seat=OuterRef("pk"), ready=True))
    counts = game.seats.active().aggregate(
        active=Count("pk"),
        awaited=Count("pk", filter=Q(away=False)),
        ready=Count("pk", filter=Q(is_ready, away=False)),
    )
    return counts | {"away": counts["active"] - counts["awaited"]}


def _count(rows: QuerySet[Any]) -> Subquery:
    total = Func(F("pk"), function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().annotate(total=total).values("total"))
