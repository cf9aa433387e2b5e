"""What is gathered from all of a kingdom's reports, cached so that each report is read once."""

from collections.abc import Callable
from typing import TypeVar

from django.db.models.functions import Length

from games.models import Game
from kingdoms import page_cache
from kingdoms.storage.archive import PartialReport, partial_reports_of

T = TypeVar("T")


def running_index(
    name: str,
    game: Game,
    kingdom: str,
    begin: Callable[[], T],
    add: Callable[[T, PartialReport], None],
) -> T:
    """What `begin` makes, with every report added to it, the earliest first."""
    reports = game.reports.filter(kingdom=kingdom).order_by("turn")
    rows = list(reports.values_list("turn", "pk", Length("data")))
    key = page_cache.key_of(name, (game.pk, kingdom))
    index: T
    read, index = page_cache.read(key) or ([], begin())
    if read != rows[: len(read)]:  # a turn has been taken back
        read, index = [], begin()
    if unread := [turn for turn, *_ in rows[len(read) :]]:
        for report in reversed(list(partial_reports_of(game, kingdom, unread))):
            add(index, report)
        page_cache.write(key, (rows, index))
    return index
