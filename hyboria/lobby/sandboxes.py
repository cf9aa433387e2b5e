"""The battle sandbox with the troops and tuning of one world, or of a game that is in sight."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from battles.views.sandbox import sandbox_page
from games.access import games_visible_to
from kingdoms.worlds import ListedWorld
from turns.starting import scenario_to_play_by, tuning_to_play_by


@require_safe
def world_sandbox(request: HttpRequest, world: ListedWorld) -> HttpResponse:
    return sandbox_page(request, world.scenario, world.scenario.tuning)


@require_safe
def game_sandbox(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(games_visible_to(request).select_related("setting"), pk=game_id)
    return sandbox_page(request, scenario_to_play_by(game), tuning_to_play_by(game), game)
