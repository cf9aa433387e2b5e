"""The site as gunicorn and waitress serve it."""

import gc
from collections.abc import Iterable
from importlib import import_module
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

# CPython keeps frames in blocks of 16 KB, and asks the system for a block, and gives it back, at
# every call that crosses the end of one. A template's loop that happens to stand there makes its
# page a third slower. A first frame of just over 64 KB gets a block of 128 KB, with room for all.
FIRST_FRAME = 8_200  # words
SEARCH_EVERY = (3_000, 10, 100)  # new objects, then lesser searches: see `gc.set_threshold`


def make_application() -> WSGIApplication:
    site = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)  # and so every view, for which no player should wait
    # A full search for garbage holds up every request in the process for a tenth of a second. So
    # it leaves out what is loaded by now, which lives for good, and is made seldom. Searches of
    # new objects alone are made often, to keep each short.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*SEARCH_EVERY)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return site(environ, start_response)

    application.__code__ = application.__code__.replace(co_stacksize=FIRST_FRAME)
    return application
