"""The published standings of a game. They name kingdoms, and never their players."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from engine.world.terms import KingdomCode
from games.access import games_visible_to
from games.models import Game
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.published import standings_table
from kingdoms.reporting.standing import final_table
from kingdoms.reporting.team_standings import teams_tables
from kingdoms.storage import report_of, report_turns, scenario_of, tuning_of


@require_safe
def standings(request: HttpRequest, game_id: int, turn: int | None = None) -> HttpResponse:
    """As they were known after a turn, or now. Whoever may open the game's page may read them."""
    begun = games_visible_to(request).exclude(status=Game.Status.FORMING)
    game = get_object_or_404(begun.select_related("setting"), pk=game_id)
    seat = game.seats.filter(player=request.user.pk or 0).first()
    scenario = scenario_of(game)
    witness = scenario.recommended  # every kingdom is told the same table
    turns = report_turns(game, witness)
    if turn is not None and turn not in turns:
        raise Http404("That turn has not been played.")
    view = report_of(game, witness, turns[-1] if turn is None else turn).view
    reader = KingdomCode(seat.kingdom) if seat else None
    writer = ProseWriter(scenario, reader, game.pk if seat else None)
    table, earlier, published = None, None, view.standing.published
    if view.ending:
        table, earlier = final_table(writer, view.ending, view), published and published.turn
    elif published:
        table, earlier = standings_table(writer, published, view), published.since
    calendar = tuning_of(game).calendar
    context = {
        "game": game,
        "seat": seat,
        "table": table,
        "cut_short": game.is_finished and not view.ending and turn is None,
        "team_tables": teams_tables(writer, view),
        "earlier": earlier,
        "past": turn not in (None, turns[-1]),
        "secret": not calendar.publish_standings,
        "calendar": calendar,
        "scenario": scenario,
    }
    return render(request, "kingdoms/standings.html", context)
