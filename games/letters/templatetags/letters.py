from django import template

from games.letters.unread import count_unread
from games.models import Seat

register = template.Library()


@register.simple_tag
def unread_letters(seat: Seat) -> int:
    return count_unread(seat)
