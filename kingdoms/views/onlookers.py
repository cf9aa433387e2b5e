"""A running game's map for onlookers, drawn only from what every kingdom is told."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from games.models import Game
from kingdoms.playback.time_lapse import lapse_context
from kingdoms.reporting.document import chronicle_sentences
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.storage import chronicle_of, scenario_of


@require_safe
def watch(request: HttpRequest, game_id: int) -> HttpResponse:
    """It is open to whoever may open the game's page."""
    begun = games_visible_to(request).exclude(status=Game.Status.FORMING)
    game = get_object_or_404(begun.select_related("setting"), pk=game_id)
    if game.is_finished:
        return redirect("archive:time_lapse", game.pk)
    context = lapse_context(game)
    last = context["last"]
    writer = ProseWriter(scenario_of(game), None, None, variant=last)
    context |= {
        "game": game,
        "seat": game.seats.filter(player=request.user.pk or 0).first(),
        "news": chronicle_sentences(writer, chronicle_of(game, [last]).get(last, ())),
    }
    return render(request, "kingdoms/watch.html", context)
