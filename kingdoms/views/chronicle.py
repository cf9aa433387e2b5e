"""A game's public history: what all the world would know."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from games.models import Game
from kingdoms.reporting.document import chronicle_sentences
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.standing import final_table
from kingdoms.storage import chronicle_of, scenario_of, view_of
from kingdoms.storage.archive import partial_reports_of

TURNS_A_PAGE = 3


@require_safe
def chronicle(request: HttpRequest, game_id: int) -> HttpResponse:
    """It is open to whoever may open the game's page."""
    begun = games_visible_to(request).exclude(status=Game.Status.FORMING)
    game = get_object_or_404(begun.select_related("setting"), pk=game_id)
    seat = game.seats.filter(player=request.user.pk or 0).first()
    scenario, links = scenario_of(game), game.pk if seat else None
    numbers = list(game.chronicles.order_by("-turn").values_list("turn", flat=True))
    pages = {str(turn): place // TURNS_A_PAGE + 1 for place, turn in enumerate(numbers)}
    asked = pages.get(request.GET.get("turn", "")) or request.GET.get("page")
    page = Paginator(numbers, TURNS_A_PAGE).get_page(asked)
    turns = list(page)
    # Past dates and the ending are the same in every kingdom's reports.
    witness = scenario.recommended
    dates = {
        report.played.turn: report.played
        for report in partial_reports_of(game, witness, turns)
        if report.played
    }
    ending = view_of(game, witness).ending if game.is_finished and page.number == 1 else None
    context = {
        "game": game,
        "seat": seat,
        "page": page,
        "standings": ending and final_table(ProseWriter(scenario, None, links), ending),
        "chronicle_turns": [
            (
                turn,
                dates.get(turn),
                chronicle_sentences(ProseWriter(scenario, None, links, variant=turn), events),
            )
            for turn, events in chronicle_of(game, turns).items()
        ],
    }
    return render(request, "kingdoms/chronicle.html", context)
