"""How full games are."""

from typing import Any

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery

from games.models import Candidate, Game, Seat


def with_headcount(games: QuerySet[Game]) -> QuerySet[Any]:
    """Each game with its number of `players`, of `free` seats and of people `waiting`."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    return games.annotate(
        players=_count(seats.present()),
        free=_count(seats.free()),
        waiting=_count(Candidate.objects.filter(game=OuterRef("pk"), player__is_active=True)),
    )


def _count(rows: QuerySet[Any]) -> Subquery:
    total = Func(F("pk"), function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().annotate(total=total).values("total"))
