from django import template

from games.letters.postbag import Postbag
from games.models import Seat

register = template.Library()


@register.simple_tag
def unread_letters(seat: Seat) -> int:
    """Letters and proclamations that the seat's player has not seen."""
    return Postbag(seat).unread() if seat.player_id else 0
