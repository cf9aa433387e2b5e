"""What a player may ask of a turn: advice on it, to run it, or to take it back."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.access import seat_or_404
from games.downtime import sweep_is_alive
from games.locking import TurnNotOpen
from games.models import Seat, Turn, User
from games.outages import disk_is_full
from games.refusal import Refusal
from kingdoms.storage import can_take_back
from turns import taking_back
from turns.solo import TURNS_RUN, has_run, play_solo_turn, turns_ahead
from turns.suggest import take_counsel

PATIENCE = 8  # seconds that a click waits for its turn, before a page does the waiting


@require_POST
@login_required
def run_solo(request: HttpRequest, game_id: int) -> HttpResponse:
    """Run the turn named by the form's `turn`, in its place in the queue."""
    seat, number = _solo_seat(request, game_id), _turn_named(request)
    request.session.modified = True  # a guest's only key lasts as long as they play
    TURNS_RUN.spend(request)
    try:
        if not play_solo_turn(seat.game, number, cast("User", request.user), PATIENCE):
            return _go(request, "turns:waiting", game_id)
    except TurnNotOpen as refusal:
        # A second click should end where the first does.
        state = seat.game.turns.filter(number=number).values_list("state", flat=True).first()
        if state == Turn.State.CLOSED:
            return _go(request, "turns:waiting", game_id)
        if state != Turn.State.DONE:
            messages.error(request, str(refusal))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _go(request, "kingdoms:report", game_id)


@require_safe
@login_required
def waiting(request: HttpRequest, game_id: int) -> HttpResponse:
    """A queued turn's place, asked for every second; once it has run, the report."""
    game = _solo_seat(request, game_id).game
    turn = game.current_turn()
    try:
        if turn.run_requested and not has_run(game, turn.number):
            context = {"game": game, "turn": turn, "ahead": turns_ahead(turn)}
            context |= {"is_stalled": not sweep_is_alive(), "disk_is_full": disk_is_full()}
            return render(request, "turns/waiting.html", context)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _go(request, "kingdoms:report", game_id)


@login_required
def take_back(request: HttpRequest, game_id: int) -> HttpResponse:
    """Ask, and then take back a solo game's last turn. The form's `turn` is the open one."""
    seat = _solo_seat(request, game_id)
    if request.method != "POST":
        turn = seat.game.current_turn()
        possible = can_take_back(seat.game, turn.number)
        context = {"game": seat.game, "seat": seat, "turn": turn, "possible": possible}
        return render(request, "turns/take_back.html", context)
    number = _turn_named(request)
    TURNS_RUN.spend(request)
    try:
        taking_back.take_back(seat.game, number, seat.player)
        messages.success(request, f"Turn {number - 1} is open again, with your sheet as it was.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _go(request, "orders:table", game_id)


@login_required
def consent(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if request.method != "POST":
        turn = seat.game.current_turn()
        agreed = turn.consents.filter(seat=seat).exists()
        awaited = seat.game.seats.held().exclude(consents__turn=turn).count()
        context = {"game": seat.game, "seat": seat, "turn": turn, "agreed": agreed}
        return render(request, "turns/consent.html", context | {"awaited": awaited})
    number, agreed = _turn_named(request), request.POST.get("answer") == "agree"
    try:
        if taking_back.answer_take_back(seat, number, agreed=agreed):
            messages.success(request, f"Everyone has agreed. Turn {number - 1} is open again.")
        else:
            messages.success(request, "You have agreed." if agreed else "The turn stands.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _go(request, "kingdoms:report", game_id)


@require_POST
@login_required
def suggest_orders(request: HttpRequest, game_id: int) -> HttpResponse:
    seat, number = seat_or_404(request, game_id), _turn_named(request)
    try:
        written = take_counsel(seat, number)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if written:
            messages.success(
                request,
                f"Your council has written {written} order{pluralize(written)}, with its reasons. "
                "Change any that you dislike, or undo them all.",
            )
        else:
            messages.info(request, "Your council has nothing to add to this sheet.")
    return redirect("orders:sheet" if "on_sheet" in request.POST else "orders:table", game_id)


def _solo_seat(request: HttpRequest, game_id: int) -> Seat:
    seat = seat_or_404(request, game_id)
    if not seat.game.solo:
        raise Http404("This is not a solo game.")
    return seat


def _turn_named(request: HttpRequest) -> int:
    try:
        return int(request.POST.get("turn", ""))
    except ValueError:
        raise BadRequest("The request must name its turn.") from None


def _go(request: HttpRequest, route: str, game_id: int) -> HttpResponse:
    response = redirect(route, game_id)
    return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response
