from django import template

from games.letters.inbox import Inbox
from games.letters.models import Letter
from games.letters.unread import count_unread
from games.models import Seat

register = template.Library()


@register.simple_tag
def unread_letters(seat: Seat) -> int:
    return count_unread(seat)


@register.simple_tag
def readers_of(letter: Letter, inbox: Inbox) -> str:
    codes = letter.reader_codes
    names = ["you"] if inbox.seat.kingdom in codes else []
    *first, last = names + [seat.kingdom_name for seat in inbox.others if seat.kingdom in codes]
    return f"{', '.join(first)} and {last}" if first else last
