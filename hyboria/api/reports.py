"""What a player reads: the View, reports, the chronicle and notices."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from msgspec import Meta, Struct, defstruct
from rest_framework.request import Request

from engine.catalogue.events import event_kinds
from engine.events import Event
from engine.notation.report_data import WORDED
from engine.view import View
from engine.world.calendar import Date
from games.access import seat_or_404
from games.models import Notice
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.paging import Page, Paging, paged
from kingdoms.notice_words import notice_text
from kingdoms.reporting.document import chronicle_sentences
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.stored import report_text, stored_report_data
from kingdoms.storage import NoReport, chronicle_of, report_turns, scenario_of, view_of


def _published(kind: type[Event]) -> type[Struct]:
    """An event's shape as it is sent, under the event's own name in the schema."""
    if shape := WORDED.get(kind):
        return defstruct(kind.__name__, [], bases=(shape,), namespace={"__doc__": shape.__doc__})
    return kind


if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = reduce(or_, map(_published, event_kinds().values()))


class ReportLink(Struct):
    turn: int
    url: str
    text_url: str


class TurnReport(Struct):
    """What a kingdom knew after a turn, and what it was told. Turn 0 opens the game."""

    game: int
    kingdom: str
    turn: int
    view: View
    played: Date | None
    events: tuple[AnyEvent, ...]
    edited_after: Annotated[
        bool, Meta(description="The GM edited the world after this report was written.")
    ]


class ChronicleTurn(Struct):
    """A turn's public events, and each one in words."""

    turn: int
    events: tuple[AnyEvent, ...]
    told: list[str]


class MyNotice(Struct):
    id: int
    game: int | None
    kind: str
    text: str
    created_at: datetime
    read: bool


class Seen(RequestBody):
    up_to: Annotated[int, Meta(ge=1, lt=2**53, description="The newest notice's id.")]


class ChroniclePaging(Paging):
    # Each turn is put into words, which is slow beside the rows of other lists.
    size: Annotated[int, Meta(ge=1, le=100, description="Turns a page.")] = 5


class Unread(Struct):
    unread: int


class CurrentView(Endpoint):
    @operation("getView")
    def get(self, request: Request, game_id: int) -> View:
        """All that your kingdom knows as it writes the open sheet, a GM's edits included."""
        seat = seat_or_404(request, game_id)
        return view_of(seat.game, seat.kingdom)


class Reports(Endpoint):
    @operation("listReports")
    def get(self, request: Request, game_id: int, query: Paging) -> Page[ReportLink]:
        """Your reports, latest first."""
        seat = seat_or_404(request, game_id)

        def link(turn: int) -> ReportLink:
            paths = (reverse(f"api:{name}", args=[game_id, turn]) for name in ("report", "text"))
            return ReportLink(turn, *map(request.build_absolute_uri, paths))

        turns = report_turns(seat.game, seat.kingdom)[::-1]
        return paged(request, query, turns, lambda shown: map(link, shown))


class OneReport(Endpoint):
    @operation("getReport", returns=TurnReport)
    def get(self, request: Request, game_id: int, turn: int) -> dict[str, Any]:
        """The report that tells of a turn."""
        seat = seat_or_404(request, game_id)
        with report_found(turn):
            return stored_report_data(seat.game, seat.kingdom, turn)


class ReportText(Endpoint):
    @operation("getReportText")
    def get(self, request: Request, game_id: int, turn: int) -> str:
        """The report that tells of a turn, as plain text."""
        seat = seat_or_404(request, game_id)
        with report_found(turn):
            return report_text(seat.game, seat.kingdom, turn)


class GameChronicle(Endpoint):
    @operation("listChronicle")
    def get(self, request: Request, game_id: int, query: ChroniclePaging) -> Page[ChronicleTurn]:
        """What all the world has heard, a turn to each result, latest first."""
        game = seat_or_404(request, game_id).game

        def chronicle_turns(turns: list[int]) -> Iterator[ChronicleTurn]:
            for turn, events in chronicle_of(game, turns).items():
                writer = ProseWriter(scenario_of(game), None, plain=True, variant=turn)
                yield ChronicleTurn(turn, events, chronicle_sentences(writer, events))

        turns = game.chronicles.order_by("-turn").values_list("turn", flat=True)
        return paged(request, query, turns, chronicle_turns)


class Notices(Endpoint):
    @operation("listNotices")
    def get(self, request: Request, query: Paging) -> Page[MyNotice]:
        """Word of new reports, deadlines and letters in all your games, newest first."""

        def show(row: Notice) -> MyNotice:
            read = row.read_at is not None
            return MyNotice(row.pk, row.game_id, row.kind, notice_text(row), row.created_at, read)

        notices = request.user.notices.select_related("game__setting")
        return paged(request, query, notices, lambda rows: map(show, rows))


class NoticesRead(Endpoint):
    @operation("markNoticesRead")
    def put(self, request: Request, body: Seen) -> Unread:
        """Mark a notice read, with all those before it."""
        unread = Notice.objects.filter(user=request.user, read_at=None)
        unread.filter(pk__lte=body.up_to).update(read_at=timezone.now())
        return Unread(unread.count())


@contextmanager
def report_found(turn: int) -> Iterator[None]:
    try:
        yield
    except NoReport:
        raise Http404(
            f"You have no report of turn {turn}. The latest is of the turn before the open one."
        ) from None
