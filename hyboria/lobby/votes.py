"""The page of a game's votes, and the views for proposing, voting and withdrawing."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.access import seat_or_404
from games.models import Act, Seat
from games.models.game import MOST_TURNS
from games.motions import MotionKind
from games.refusal import Refusal
from games.votes.models import Vote
from games.votes.rules import LONGEST_SPAN
from turns import voting

LOG_LINES = 100
MOST_MINUTES = max(LONGEST_SPAN.values()) // timedelta(minutes=1)


class MotionForm(forms.Form):
    turn = forms.IntegerField(min_value=1, max_value=MOST_TURNS + 1)
    motion = forms.ChoiceField(choices=MotionKind)
    minutes = forms.IntegerField(required=False, min_value=1, max_value=MOST_MINUTES)
    kingdom = forms.CharField(required=False)
    reason = forms.CharField(required=False)

    def propose(self, seat: Seat) -> Vote:
        """Raises `Refusal`."""
        if not self.is_valid():
            faults = (f"{name.capitalize()}: {errors[0]}" for name, errors in self.errors.items())
            raise Refusal(f"Nothing was proposed. {' '.join(faults)}")
        given = self.cleaned_data
        return voting.propose(
            seat,
            given["turn"],
            MotionKind(given["motion"]),
            span=timedelta(minutes=given["minutes"]) if given["minutes"] else None,
            kingdom=given["kingdom"],
            reason=given["reason"],
        )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def votes(request: HttpRequest, game_id: int) -> HttpResponse:
    """A POST proposes. One that is refused comes back here with what was typed."""
    seat = shared_seat_or_404(request, game_id)
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            vote = MotionForm(request.POST).propose(seat)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            context["refused"] = request.POST
        else:
            return _answer(request, vote, "The vote is open, and the other players have been told.")
    game = seat.game
    context |= {
        "game": game,
        "seat": seat,
        "turn": game.current_turn(),
        "log": game.acts.filter(kind=Act.Kind.VOTE)[:LOG_LINES],
    }
    return render(request, "lobby/votes/page.html", context)


@require_POST
@login_required
def answer(request: HttpRequest, game_id: int, vote_id: int) -> HttpResponse:
    seat, said = shared_seat_or_404(request, game_id), request.POST.get("answer")
    if said not in ("yes", "no", "withdraw"):
        raise BadRequest("The answer must be yes, no or withdraw.")
    try:
        if said == "withdraw":
            vote = voting.withdraw(seat, vote_id)
        else:
            vote = voting.cast(seat, vote_id, agreed=said == "yes")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby:game", game_id)
    return _answer(request, vote, "Your vote is cast. You can change it while the vote is open.")


def shared_seat_or_404(request: HttpRequest, game_id: int) -> Seat:
    seat = seat_or_404(request, game_id)
    if seat.game.solo:
        raise Http404("A solo game has no votes.")
    return seat


def _answer(request: HttpRequest, vote: Vote, if_open: str) -> HttpResponse:
    messages.success(
        request, if_open if vote.is_open else f"The vote to {vote.motion} {vote.outcome}."
    )
    return redirect("lobby:game", vote.game_id)
