"""Serves land files. An address holds the digest of its file, so a browser may keep it for good."""

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from games.access import games_visible_to
from kingdoms.atlas import LandFile
from kingdoms.reporting.maps import land_of
from kingdoms.worlds import ListedWorld, default_world

YEAR = 365 * 24 * 3600  # seconds


@require_safe
def of_world(request: HttpRequest, digest: str, world: ListedWorld | None = None) -> HttpResponse:
    return serve_land(request, (world or default_world()).land.file, digest, public=True)


@require_safe
def of_game(request: HttpRequest, game_id: int, digest: str) -> HttpResponse:
    """An uploaded world is shown only to those who may see its game."""
    games = games_visible_to(request).filter(setting__isnull=False).select_related("setting")
    game = get_object_or_404(games, pk=game_id)
    return serve_land(request, land_of(game).file, digest, private=True)


def serve_land(request: HttpRequest, file: LandFile, digest: str, **sharing: bool) -> HttpResponse:
    if digest != file.digest:
        raise Http404("There is no such map.")
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(file.gzipped, "image/svg+xml", headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(file.svg, "image/svg+xml")
    patch_cache_control(response, max_age=YEAR, immutable=True, **sharing)
    patch_vary_headers(response, ["Accept-Encoding"])
    # Or Django would add "Vary: Cookie", and a browser would fetch it again at each new cookie.
    request.session.accessed = False
    return response
