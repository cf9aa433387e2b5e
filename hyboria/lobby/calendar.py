"""A player's deadlines, as a feed for a calendar program. Its secret address is its only key."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Any, cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from icalendar import Calendar, Event

from games.models import Game, User
from hyboria.addresses import full_address
from hyboria.lobby.home import seats_of

REFRESH = timedelta(hours=1)


@require_POST
@login_required
def renew(request: HttpRequest) -> HttpResponse:
    user, stop = cast(User, request.user), "stop" in request.POST
    user.calendar_key = "" if stop else secrets.token_urlsafe(18)
    user.save(update_fields=["calendar_key"])
    said = "Your calendar feed is off." if stop else "Your calendar feed’s address is below."
    messages.success(request, said)
    return redirect("lobby:my_games")


@require_safe
@never_cache
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """It names no kingdom: calendars are often shared, and a game may be anonymous."""
    user = get_object_or_404(User, calendar_key=key, is_active=True)
    calendar = Calendar()
    calendar.add("prodid", "-//Hyboria//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Hyboria")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    seats: Any = seats_of(user).filter(game__status=Game.Status.RUNNING, fallen=False, away=False)
    for seat in seats.exclude(deadline=None):
        summary = f"{seat.game}: turn {seat.number} is due"
        calendar.add_component(_event(request, seat.game, seat.number, seat.deadline, summary))
    seated, waiting = (
        user.seats.values("game").order_by(),
        user.candidacies.values("game").order_by(),
    )
    joined = Game.objects.filter(pk__in=seated.union(waiting))
    for game in joined.filter(status=Game.Status.FORMING):
        if game.starts_at:
            calendar.add_component(_event(request, game, 0, game.starts_at, f"{game} starts"))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, game: Game, number: int, at: datetime, summary: str) -> Event:
    """A turn keeps its UID, so a deadline that moves is moved in the calendar and not doubled."""
    address = full_address(request, "lobby:game", game.pk)
    event = Event()
    event.add("uid", f"game-{game.pk}-turn-{number}@{urlsplit(address).hostname}")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", at.astimezone(UTC))
    event.add("summary", summary)
    event.add("url", address)
    event.add("transp", "TRANSPARENT")
    return event
