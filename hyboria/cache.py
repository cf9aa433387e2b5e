"""The cache that holds rate limits and locks."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import OperationalError, connection, transaction


class Cache(DatabaseCache):
    def add(self, *args: Any, **kwargs: Any) -> bool:
        """Django's answers False when it cannot write, so a full disk would pass for a limit."""
        hidden: list[OperationalError] = []

        def watch(execute: Callable[..., Any], *query: Any) -> Any:
            try:
                return execute(*query)
            except OperationalError as error:
                hidden.append(error)
                raise

        # The commit may fail too, so it is made out here.
        with transaction.atomic(savepoint=False), connection.execute_wrapper(watch):
            added = super().add(*args, **kwargs)
            if hidden:
                raise hidden[0]
        return added
