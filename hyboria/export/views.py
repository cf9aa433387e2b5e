"""Downloading an export: from the console, or from a finished game's record."""

from datetime import timedelta
from io import BytesIO
from typing import cast

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from games import log
from games.access import games_managed_by, may_see_secrets
from games.accounts.limits import Limit
from games.models import Act, Game, User
from games.wording import say
from hyboria.archive.access import finished_or_404
from hyboria.export.writing import SECRETS_WARNING, export_game

EXPORTS = Limit("exports", 10, timedelta(hours=1))
DOUBLE_CLICK = timedelta(minutes=1)  # a long game takes a while to export


def from_console(request: HttpRequest, game_id: int) -> HttpResponseBase:
    started = games_managed_by(request.user).exclude(status=Game.Status.FORMING)
    game = get_object_or_404(started, pk=game_id)
    if not may_see_secrets(request.user, game):
        raise PermissionDenied(
            "You play in this game, and its export holds every secret. "
            "You can export it once it is over."
        )
    if request.method != "POST":
        warning = "" if game.is_finished else say(SECRETS_WARNING)
        context = admin.site.each_context(request) | {"game": game, "warning": warning}
        return render(request, "export/console.html", context | {"title": "Export the game"})
    response = _download(request, game)
    if not game.is_finished:
        gm = cast(User, request.user)
        # A download cannot be kept for a second click, which therefore comes here too.
        just_now = game.acts.filter(at__gt=timezone.now() - DOUBLE_CLICK)
        if just_now.values_list("kind", "actor").first() != (Act.Kind.EXPORT, gm.pk):
            log.record(game.current_turn(), gm, Act.Kind.EXPORT, "The GM exported the game.")
    return response


@require_POST
@login_required
def from_record(request: HttpRequest, game_id: int) -> HttpResponseBase:
    return _download(request, finished_or_404(request, game_id))


def _download(request: HttpRequest, game: Game) -> FileResponse:
    EXPORTS.spend(request)
    file = BytesIO()
    export_game(game, file)
    file.seek(0)
    name = f"{slugify(game.name) or 'game'}-turn-{game.current_turn().number}.hyboria"
    # An export is gzipped already. This header keeps GZipMiddleware from packing it again.
    headers = {"Content-Encoding": "identity"}
    return FileResponse(file, as_attachment=True, filename=name, headers=headers)
