"""Finding the kinds of event or of reason that some modules declare."""

from collections.abc import Iterable
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def kinds_in(modules: Iterable[ModuleType], base: type[T]) -> list[type[T]]:
    """The subclasses of `base` in these modules, less those that are bases of others."""
    declared = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, base)
    ]
    bases = {parent for kind in declared for parent in kind.__bases__}
    return [kind for kind in declared if kind not in bases]
