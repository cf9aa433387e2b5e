"""The slow parts of pages, kept in Django's file cache for all the web server's processes.

An entry's key is a digest of all that it depends on, so none is ever invalidated. Django lists the
cache's folder at every write, so keep a few large things here and not many small ones.

A disk that is full or read-only only makes pages slower: each function here passes over `OSError`.
"""

import secrets
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pickle import UnpicklingError
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from games.wording import active_words

T = TypeVar("T")

OPTIONS = {
    # New at every start, so that no markup outlives the code or template that made it.
    "KEY_PREFIX": secrets.token_hex(8),
    "TIMEOUT": None,
    "OPTIONS": {"MAX_ENTRIES": 1500},
}


def cached(kind: str, sources: object, make: Callable[[], T]) -> T:
    """What `make` returns, which must depend on `sources` alone. JSON must be able to hold them."""
    key = key_of(kind, sources)
    value: T | None = read(key)
    if value is None:
        write(key, value := make())
    return value


def key_of(kind: str, sources: object) -> str:
    """The active words are a source of every entry, since any template follows them."""
    return f"{kind}:{sha256(msgspec.json.encode((active_words(), sources))).hexdigest()}"


def read(key: str) -> Any:
    """None if there is no such entry, or only half of one."""
    try:
        return _cache().get(key)
    except (OSError, UnpicklingError, zlib.error):  # on Windows, Django rewrites a file in place
        return None


def write(key: str, value: object) -> None:
    with suppress(OSError):
        _cache().set(key, value)


def clear() -> None:
    with suppress(OSError):
        _cache().clear()


def _cache() -> FileBasedCache:
    """Django makes the folder and its files private, as kingdoms' secrets must be.

    It is not among `settings.CACHES`, or Django's checks would make a data folder for any command.
    """
    return FileBasedCache(str(settings.DATA_DIR / "cache"), OPTIONS)
