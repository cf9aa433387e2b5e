"""The words of the world in hand, which are made active for a request or a mail as a time zone is.

Templates follow them with no markup. In Python, pass our own literal text through `say`, before
any name or anything that a person wrote is put into it.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from django.utils.functional import lazy


class Wording(Hashable, Protocol):
    """A scenario's `words`, which can be part of a cache's key."""

    def say(self, text: str) -> str: ...


_active: ContextVar[Wording | Callable[[], Wording] | None] = ContextVar("words", default=None)


def active_words() -> Wording | None:
    words = _active.get()
    return words() if callable(words) else words


@contextmanager
def in_words(words: Wording | None) -> Iterator[None]:
    """With None, the usual words."""
    before = _active.set(words)
    try:
        yield
    finally:
        _active.reset(before)


def activate_words(words: Wording | Callable[[], Wording] | None) -> None:
    """For the rest of the request, or of the `in_words` block round this call.

    Given a function, it asks for them only when they are needed.
    """
    _active.set(words)


def say(text: str) -> str:
    words = active_words()
    return words.say(text) if words else text


say_lazily = lazy(say, str)  # for a label that is declared once and shown in every world
