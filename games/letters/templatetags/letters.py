from django import template
from django.db.models import BigIntegerField, Q, Subquery
from django.db.models.functions import Coalesce

from games.letters.models import Block, Letter, Writer
from games.models import Seat, Tenure

register = template.Library()


@register.simple_tag
def unread_letters(seat: Seat) -> int:
    """Letters and proclamations that the seat's player has not seen.

    It stands on every page of a game, so it is one query, where a `Postbag` would take six.
    """
    mine = Tenure.objects.filter(seat=seat, player=seat.player_id, ended_at=None)
    read_to = Writer.objects.filter(tenure__in=mine).values("board_read_to")[:1]
    blocked = Block.objects.filter(blocker__in=mine).values("blocked")
    on_the_board = Q(recipient=None, sender__seat__game=seat.game_id, struck=False)
    fresh = Q(pk__gt=Coalesce(Subquery(read_to), 0, output_field=BigIntegerField()))
    heeded = ~Q(sender__in=mine) & ~Q(sender__in=blocked)
    unread = Q(recipient__in=mine, read_at=None) | (on_the_board & fresh & heeded)
    return Letter.objects.filter(unread).count() if seat.player_id else 0
