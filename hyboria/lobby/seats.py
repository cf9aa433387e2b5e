"""Views for the buttons of a game's page: take a seat, stand by, go away, resign."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import joining, seating
from games.access import games_visible_to, seat_or_404
from games.accounts.deletion import delete_solo_game
from games.accounts.limits import Limit
from games.locking import lock_between_runs
from games.models import Game, Seat, User
from games.refusal import Refusal
from games.submissions.changes import refuse_if_changed
from games.wording import say
from hyboria.lobby.game_page import wishes_as_fact
from hyboria.lobby.organiser.redrawing import world_as_fact

SEAT_CHANGES = Limit("changes of seat", 30, timedelta(minutes=10))

Deed = Callable[[HttpRequest, Game, User], str]


def button(deed: Deed) -> Callable[[HttpRequest, int], HttpResponse]:
    """Make a view of a function that returns what to tell the player or raises `Refusal`."""

    @require_POST
    @wraps(deed)
    def view(request: HttpRequest, game_id: int) -> HttpResponse:
        page = reverse("lobby:game", args=[game_id])
        if not isinstance(request.user, User):
            return redirect_to_login(page)
        game = get_object_or_404(games_visible_to(request), pk=game_id)
        SEAT_CHANGES.spend(request)
        try:
            messages.success(request, deed(request, game, request.user))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        # Whoever has left a game that is not listed may have no way in to its page.
        still_in_sight = games_visible_to(request).filter(pk=game_id).exists()
        return redirect(page if still_in_sight else "lobby:my_games")

    return view


@button
@transaction.atomic
def take(request: HttpRequest, game: Game, player: User) -> str:
    _require_same_world(request, game)
    seat = joining.take_seat(game, _code(request.POST.get("kingdom", "")), player)
    return f"{seat.title} is yours."


@button
@transaction.atomic
def wish(request: HttpRequest, game: Game, player: User) -> str:
    _require_same_world(request, game)
    wishes = [_code(text) for text in request.POST.getlist("wish") if text]
    standing = game.candidates.filter(player=player).values_list("wishes", flat=True).first()
    refuse_if_changed(request.POST, wishes_as_fact(standing or []))
    joining.enter_draw(game, player, wishes)
    return "You are in the draw. You can change your wishes until the game starts."


@button
def stand_by(request: HttpRequest, game: Game, player: User) -> str:
    joining.stand_by(game, player)
    return "You are on standby, and will get a notice when a seat comes on offer."


@button
def withdraw(request: HttpRequest, game: Game, player: User) -> str:
    joining.withdraw(game, player)
    return f"You have withdrawn from {game}."


@button
def away(request: HttpRequest, game: Game, player: User) -> str:
    number, turns = _number(request, "turn"), _number(request, "turns")
    seating.go_away(seat_or_404(request, game.pk), number, turns)
    return f"The computer rules for you until turn {number + turns - 1} has been run."


@button
def back(request: HttpRequest, game: Game, player: User) -> str:
    seating.come_back(seat_or_404(request, game.pk))
    return say("Your kingdom is in your hands again.")


@login_required
def resign(request: HttpRequest, game_id: int) -> HttpResponse:
    """Ask first."""
    seat = seat_or_404(request, game_id)
    game = seat.game
    if request.method != "POST":
        return render(request, "lobby/resign.html", {"game": game, "seat": seat})
    try:
        give_up(seat, cast(User, request.user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby:game", game_id)
    messages.success(request, f"You have given up {seat.kingdom_name}.")
    return redirect("lobby:my_games")


def give_up(seat: Seat, player: User) -> None:
    """A solo game, having no other player, is deleted. Raises `Refusal`."""
    game = seat.game
    if game.solo and game.is_finished and game.enters_hall:
        raise Refusal("A ranked game that is over stays in the hall of fame.")
    if game.solo:
        delete_solo_game(game)
    else:
        seating.leave(game, player)


def _require_same_world(request: HttpRequest, game: Game) -> None:
    """A code on a stale page may mean another kingdom now."""
    if game.world_seed:
        lock_between_runs(game)
        game.refresh_from_db()
        refuse_if_changed(request.POST, world_as_fact(game))


def _code(text: str) -> str:
    return "".join(filter(str.isprintable, text)).strip().upper()


def _number(request: HttpRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError:
        raise BadRequest(f"The request must name its {name}.") from None
