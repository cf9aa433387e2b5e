"""What is gathered from all of a kingdom's reports, or all of the chronicle, each read once."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from django.db.models import QuerySet
from django.db.models.functions import Length

from engine.events import Event
from games.models import Game
from kingdoms import page_cache
from kingdoms.models import Chronicle, Report
from kingdoms.storage import chronicle_of
from kingdoms.storage.archive import PartialReport, partial_reports_of

T = TypeVar("T")
Record = TypeVar("Record")
ChronicleTurn = tuple[int, Sequence[Event]]


def running_index(
    name: str,
    game: Game,
    kingdom: str,
    begin: Callable[[], T],
    add: Callable[[T, PartialReport], None],
) -> T:
    """What `begin` makes, with every report added to it, the earliest first."""
    key, reports = page_cache.key_of(name, (game.pk, kingdom)), game.reports.filter(kingdom=kingdom)
    return _kept_up(
        key, reports, lambda turns: partial_reports_of(game, kingdom, turns), begin, add
    )


def running_chronicle_index(
    name: str, game: Game, begin: Callable[[], T], add: Callable[[T, ChronicleTurn], None]
) -> T:
    """Likewise, with every turn of the chronicle."""
    key, pages = page_cache.key_of(name, (game.pk,)), game.chronicles.all()
    return _kept_up(key, pages, lambda turns: chronicle_of(game, turns).items(), begin, add)


def _kept_up(
    key: str,
    stored: QuerySet[Report] | QuerySet[Chronicle],
    latest_first: Callable[[list[int]], Iterable[Record]],
    begin: Callable[[], T],
    add: Callable[[T, Record], None],
) -> T:
    rows = list(stored.order_by("turn").values_list("turn", "pk", Length("data")))
    index: T
    read, index = page_cache.read(key) or ([], begin())
    if read != rows[: len(read)]:  # a turn has been taken back
        read, index = [], begin()
    if unread := [turn for turn, *_ in rows[len(read) :]]:
        for record in reversed(list(latest_first(unread))):
            add(index, record)
        page_cache.write(key, (rows, index))
    return index
