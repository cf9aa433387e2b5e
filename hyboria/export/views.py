"""Downloading an export: from the console, or from a finished game's record."""

from collections.abc import Iterator
from datetime import timedelta
from typing import cast

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from games import log
from games.access import games_managed_by, may_see_secrets
from games.accounts.limits import Limit
from games.models import Act, Game, User
from games.wording import say
from hyboria.archive.access import finished_or_404
from hyboria.export.writing import SECRETS_WARNING, Export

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


def _download(request: HttpRequest, game: Game) -> StreamingHttpResponse:
    EXPORTS.spend(request)
    export = Export(game)
    name = f"{slugify(game.name) or 'game'}-turn-{export.turn}.hyboria"
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        # An export is gzipped already. This header keeps GZipMiddleware from packing it again.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_at_the_clients_pace(export), headers=headers)


def _at_the_clients_pace(export: Export) -> Iterator[bytes]:
    for piece in export:
        if not connection.in_atomic_block:
            connection.close()  # or slow clients would use up the database's connections
        yield piece
