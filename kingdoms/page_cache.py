"""The slow parts of pages, kept in Django's file cache for all the web server's processes.

An entry's key is a digest of all that it depends on, so none is ever invalidated. Each is a file,
so keep a few large things here and not many small ones.

A disk that is full or read-only only makes pages slower: each function here passes over `OSError`.
"""

import pickle
import secrets
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import IO, Any, TypeVar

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
CULLS = 30  # times that the folder is listed while it is filled once


class _PageFiles(FileBasedCache):
    """Django's own lists the whole folder and compresses hard at each write, as a reader waits."""

    writes = count()

    def _cull(self) -> None:
        if next(self.writes) % max(1, self._max_entries // CULLS) == 0:
            super()._cull()  # type: ignore[misc]

    def _write_content(self, file: IO[bytes], timeout: float | None, value: object) -> None:
        file.write(pickle.dumps(self.get_backend_timeout(timeout)))
        file.write(zlib.compress(pickle.dumps(value), zlib.Z_BEST_SPEED))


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
    except (
        OSError,
        pickle.UnpicklingError,
        zlib.error,
    ):  # on Windows, a file is rewritten in place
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
    return _PageFiles(str(settings.DATA_DIR / "cache"), OPTIONS)
