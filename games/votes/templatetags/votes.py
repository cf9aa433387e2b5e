"""Votes on a game's pages."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Exists, OuterRef

from games.models import Game, Seat, Tenure, Turn
from games.time_words import describe_span
from games.votes.models import Ballot, Vote
from games.votes.showing import VotingState, voting_state

register = template.Library()

HOUR, DAY = 60, 24 * 60  # minutes
QUICK_SPANS = (2, 5, 10, 15, 30, HOUR, DAY, 7 * DAY)
SPANS = (HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY)


@register.simple_tag
def voting_for(seat: Seat, turn: Turn) -> VotingState:
    return voting_state(seat, turn)


@register.inclusion_tag("lobby/votes/banner.html")
def votes_banner(seat: Seat) -> dict[str, Any]:
    """In one query, since every page of a game shows it."""
    if seat.game.solo or seat.game.is_finished:
        return {}
    own = Ballot.objects.filter(vote=OuterRef("pk"), voter__seat=seat, voter__ended_at=None)
    votes = Vote.objects.open().filter(game=seat.game_id).select_related("absentee__seat")
    votes_open: list[Any] = list(votes.annotate(answered=Exists(own)))
    awaits_reader = not (seat.fallen or seat.on_offer) and any(
        not vote.answered and not (vote.absentee and vote.absentee.seat_id == seat.pk)
        for vote in votes_open
    )
    return {"seat": seat, "votes": votes_open, "awaits_reader": awaits_reader}


@register.simple_tag
def spans_for(game: Game) -> dict[str, Any]:
    """The lengths to choose from, in minutes, and the one that suits the game's pace."""
    lengths = QUICK_SPANS if game.is_quick else SPANS
    return {
        "choices": [(str(each), describe_span(timedelta(minutes=each))) for each in lengths],
        "usual": str(5 if game.is_quick else DAY),
    }


@register.filter
def kingdoms_of(tenures: Iterable[Tenure]) -> str:
    return ", ".join(tenure.seat.title for tenure in tenures)
