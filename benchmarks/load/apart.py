"""Each part has a process of its own, because Django is set up on one database for life."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from multiprocessing import get_context
from typing import Any

from django.utils.module_loading import import_string

from benchmarks.sites import Site

Opener = Callable[[], AbstractContextManager[Site]]


def on_a_new_site(opener: Opener, work: str, *arguments: object) -> Any:
    """`work` is a function of this package, by name: its module may import models."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_work_on, opener, work, *arguments).result()


def _work_on(opener: Opener, work: str, *arguments: object) -> Any:
    with opener() as site:
        site.adopt()
        return import_string(f"benchmarks.load.{work}")(site, *arguments)
