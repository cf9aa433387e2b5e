"""How many letters and proclamations await a ruler, in one query: every page of a game shows it."""

from functools import cache
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.letters.models import Block, Letter
from games.models import Seat, Tenure


def count_unread(seat: Seat) -> int:
    return sum(_counts_by_ruler().filter(seat=seat, player=seat.player_id))


@cache
def _counts_by_ruler() -> QuerySet[Tenure, Any]:
    """Django takes longer to build this query than to run it, so it is built once, to filter."""
    blocked = Block.objects.filter(blocker=OuterRef(OuterRef("pk"))).values("blocked")
    rulers = Tenure.objects.filter(seat__game=OuterRef(OuterRef("seat__game")))
    # Counted apart, each uses an index; as one condition they would search every game's letters.
    letters = Letter.objects.filter(recipient=OuterRef("pk"), read_at=None)
    proclamations = Letter.objects.filter(
        recipient=None,
        sender__in=rulers,
        pk__gt=Coalesce(OuterRef("writer__board_read_to"), 0),
        struck=False,
    ).exclude(Q(sender=OuterRef("pk")) | Q(sender__in=blocked))
    readers = Tenure.objects.filter(ended_at=None).order_by()
    return readers.values_list(_count(letters) + _count(proclamations), flat=True)


def _count(letters: QuerySet[Letter]) -> Coalesce:
    """They must all have the same recipient, or none."""
    counted = letters.values("recipient").annotate(count=Count("pk")).values("count")
    return Coalesce(Subquery(counted), 0)
