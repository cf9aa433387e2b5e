"""Python's collector of cyclic garbage, kept out of the way of a turn."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collected_afterwards() -> Iterator[None]:
    """Search for garbage once, when a turn's work is done.

    A turn makes many objects that live until it ends. Left alone, the collector would search them
    again and again, and the more often the larger the world. Turns on two threads may overlap: the
    first to end lets the collector run again, which only slows the other.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect(generation=1)  # all that is new, but not the rest of the process
