"""Static files, served from where they lie: compressed, and at addresses that a browser may keep.

Django's manifest storage would need `collectstatic` and a folder to write to at every upgrade.
Here an address carries a digest of its file instead, so all the servers of a release agree on it.
"""

from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.gzip import gzip_page
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

DIGEST_LENGTH = 10  # hex digits
COMPRESSED = (".css", ".js", ".svg")


@cache
def digest_of(name: str) -> str | None:
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return None
    return sha256(Path(found).read_bytes()).hexdigest()[:DIGEST_LENGTH]


class VersionedStorage(StaticFilesStorage):
    """Gives `{% static %}` its addresses. With DEBUG on they are plain, so that an edit shows."""

    def url(self, name: str | None) -> str:
        plain = super().url(name)
        digest = digest_of(name) if name and not settings.DEBUG else None
        return f"{plain}?v={digest}" if digest else plain


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        name = request.path_info.removeprefix(self.static_prefix)
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            # Compression marks an ETag as weak, and WhiteNoise knows its own only unmarked.
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response: HttpResponseBase = super().serve(static_file, request)
        if "v" in request.GET and response.has_header("Cache-Control"):
            # During an upgrade, one server may be asked for the file that another's page names.
            is_ours = request.GET["v"] == digest_of(name)
            forever = f"max-age={self.FOREVER}, public, immutable"
            response["Cache-Control"] = forever if is_ours else "no-store"
        is_whole = request.method == "GET" and response.status_code == HTTPStatus.OK
        if is_whole and name.endswith(COMPRESSED):
            return gzip_page(lambda _: response)(request)
        return response
