"""Pages are compressed quickly rather than tightly.

Django's own middleware is fixed at a level that takes four times as long, to save a sixth of the
size: on a map, that is longer than drawing the page.
"""

import gzip
import secrets
from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers

from hyboria.security import Handler

LEVEL = 2
SHORTEST = 500  # bytes
MOST_PADDING = 100  # bytes, so that a page's length gives away no secret in it (BREACH)


def compression(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # The only stream is an export, which is compressed already.
        if response.streaming or len(response.content) < SHORTEST:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
            response.content = _compress(response.content)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def _compress(page: bytes) -> bytes:
    packed, padding = BytesIO(), "a" * secrets.randbelow(MOST_PADDING)
    with gzip.GzipFile(padding, "wb", LEVEL, packed, mtime=0) as file:
        file.write(page)
    return packed.getvalue()
