"""The page on which an organiser confirms one control."""

from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.access import games_visible_to
from games.accounts.limits import Limit, LimitReachedError
from games.models import Game, User
from games.refusal import Refusal
from hyboria.lobby.organiser.controls import CONTROLS

# Nearly every one of them sends each player a notice.
ORGANISERS_ACTS = Limit("acts as organiser", 30, timedelta(hours=1))


class NotOrganiser(Http404):
    """As in a tab that was opened before the office passed on."""

    def __init__(self, game: Game) -> None:
        super().__init__("You do not organise this game.")
        self.game = game


@never_cache
@login_required
def use_control(request: HttpRequest, game_id: int, slug: str) -> HttpResponse:
    user = cast(User, request.user)
    if slug not in CONTROLS:
        raise Http404("An organiser has no such control.")
    game = get_object_or_404(games_visible_to(request), pk=game_id)
    if game.organiser_id != user.pk:
        raise NotOrganiser(game)
    control, posted = CONTROLS[slug], request.POST if request.method == "POST" else None
    if game.is_finished or not control.applies(game, user):
        messages.error(request, f"“{control.title}” is not possible as the game now stands.")
        return redirect("lobby:game", game_id)
    with timezone.override(user.zone_for(game)):
        form = control(game, game.turns.order_by("number").last(), user, posted)
        if form.is_valid():
            try:
                if not ORGANISERS_ACTS.allows(request):
                    raise LimitReachedError(ORGANISERS_ACTS)
                messages.success(request, form.perform())
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                in_sight = games_visible_to(request).filter(pk=game_id).exists()
                return redirect("lobby:game", game_id) if in_sight else redirect("lobby:my_games")
        return render(request, "organiser/control.html", {"game": game, "form": form})
