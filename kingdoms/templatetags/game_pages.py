"""What the pages of a game share."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template
from django.template.context import Context

from games.models import Seat, Turn
from kingdoms.reporting.graphs import Graph, graphs_of
from kingdoms.rules.calendar import Date
from kingdoms.rules.view.standing import Milestone
from kingdoms.storage.archive import leaves_of

register = template.Library()


@dataclass(frozen=True)
class Clock:
    turn: Turn
    date: Date | None


@register.simple_tag(takes_context=True)
def game_clock(context: Context) -> Clock:
    """The open turn of the context's `seat`, and its date."""
    seat: Seat = context["seat"]
    turn = seat.game.current_turn()
    leaves = leaves_of(seat.game, seat.kingdom, [turn.number - 1])
    return Clock(turn, leaves[0].view.today if leaves else None)


@register.filter
def graphs(history: Sequence[Milestone]) -> list[Graph]:
    return graphs_of(history)
