"""Writing a game to an export file."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import IO

import msgspec
from django.db import transaction
from django.db.models import Q
from msgspec import Raw, Struct

from games.locking import lock_current_turn
from games.models import Act, Game, HandIn, Tenure
from games.refusal import Refusal
from hyboria import __version__
from hyboria.export import records
from hyboria.export.records import record_of
from kingdoms.models import Report
from kingdoms.models.records import FORMAT
from kingdoms.storage import drawing_of, scenario_of
from kingdoms.storage.packing import unpack
from kingdoms.storage.setting import stored_tuning_of
from kingdoms.storage.world import load_world
from orders.models import Sheet
from turns.models import Snapshot

SECRETS_WARNING = (
    "This game is not over, so its export holds all its secrets: the seed, the coming calendar, "
    "the true world and every kingdom’s reports and orders. Keep it from the players."
)
COMPRESSION = 4  # of 9: a download should not keep the web server long
GZIP = 16 + zlib.MAX_WBITS  # how zlib is asked for gzip's header and checksum
PIECE = 2**19  # bytes

Part = Callable[[Game, int], Iterable[Struct]]  # reads one kind of record, of one turn


class Export:
    """A game as it stood when this was made. Iterate over it for the pieces of its file.

    Only what may still change is read at once, under the turn's lock. The settled past is read
    a turn at a time, with no lock or transaction, so a slow reader holds up nobody.
    Making one and iterating may both raise `Refusal`.
    """

    def __init__(self, game: Game) -> None:
        if not game.turns.exists():
            raise Refusal("This game has not started, so there is nothing to export.")
        self.unpacked_size = 0  # of the pieces so far
        with transaction.atomic():
            turn = lock_current_turn(game)
            self._game, self.turn = turn.game, turn.number
            self._head, self._log = list(_game(turn.game)), list(_log(turn.game))
            # A run drops minor kingdoms' reports of two turns ago, and the last can be taken back.
            self._settled = range(max(turn.number - 2, 0))
            recent = range(len(self._settled), turn.number + 1)
            self._recent: dict[Part, list[Iterable[Struct]]] = {
                part: [part(turn.game, number) for number in recent]
                for part in (_sheets, _played, _reports)
            }
            self._last_run = self._run_that_settled_the_past()

    def __iter__(self) -> Iterator[bytes]:
        packer, piece = zlib.compressobj(COMPRESSION, wbits=GZIP), bytearray()
        for record in self._records():
            line = msgspec.json.encode(record) + b"\n"
            self.unpacked_size += len(line)
            piece += packer.compress(line)
            if len(piece) >= PIECE:
                yield bytes(piece)
                piece.clear()
        if self._run_that_settled_the_past() != self._last_run:
            raise Refusal("The game was taken back or deleted during its export. Export it again.")
        yield bytes(piece) + packer.flush()

    def _records(self) -> Iterator[Struct]:
        yield records.Heading(hyboria_export=FORMAT, release=__version__)
        yield from self._head
        yield from self._of_every_turn(_sheets)
        yield from self._log
        yield from self._of_every_turn(_played)
        yield from self._of_every_turn(_reports)

    def _of_every_turn(self, part: Part) -> Iterator[Struct]:
        for number in self._settled:
            yield from part(self._game, number)
        yield from chain.from_iterable(self._recent[part])

    def _run_that_settled_the_past(self) -> datetime | None:
        """In a world with no minor kingdoms, turn after turn can be taken back."""
        turn = self._game.turns.filter(number=len(self._settled))
        return turn.values_list("ran_at", flat=True).first()


def export_game(game: Game, file: IO[bytes]) -> int:
    """Write the game, and return its size unpacked. Raises `Refusal`."""
    export = Export(game)
    file.writelines(export)
    return export.unpacked_size


def _game(game: Game) -> Iterator[Struct]:
    standings = msgspec.convert(game.standings, list[records.PlacingRecord])
    yield record_of(records.GameRecord, game, standings=standings)
    yield records.SettingRecord(
        scenario=_raw(scenario_of(game)),
        drawing=drawing_of(game).decode(),
        tuning=_raw(stored_tuning_of(game)),
    )
    yield records.WorldRecord(world=_raw(load_world(game)))
    for holiday in game.holidays.all():
        yield record_of(records.HolidayRecord, holiday)
    reigning = Tenure.objects.filter(seat__game=game, ended_at=None)
    since = dict(reigning.values_list("seat", "first_turn"))
    for seat in game.seats.all():
        held = seat.player_id is not None
        yield record_of(
            records.SeatRecord,
            seat,
            away=seat.handed_over,
            held=held,
            held_from=since.get(seat.pk, 1),
            organises=held and seat.player_id == game.organiser_id,
        )


def _log(game: Game) -> Iterator[records.ActRecord]:
    """An announcement is a letter to the players, and other acts' secrets name people."""
    for act in game.acts.exclude(kind=Act.Kind.ANNOUNCEMENT).order_by("id"):
        secret = act.secret if act.kind == Act.Kind.EDIT else ""
        yield record_of(records.ActRecord, act, secret=secret)


def _sheets(game: Game, number: int) -> list[records.SheetRecord]:
    of_turn = Q(turn__game=game, turn__number=number)
    readiness = dict(HandIn.objects.filter(of_turn).values_list("seat__kingdom", "ready"))
    sheets = Sheet.objects.filter(of_turn).order_by("kingdom")
    return [
        records.SheetRecord(
            turn=number,
            kingdom=kingdom,
            orders=_raw(orders),
            carried=_raw({name: state[name] for name in records.CARRIED if name in state}),
            ready=readiness.get(kingdom),
        )
        for kingdom, orders, state in sheets.values_list("kingdom", "orders", "page_state")
    ]


def _played(game: Game, number: int) -> list[records.TurnRecord]:
    snapshots = Snapshot.objects.filter(turn__game=game, turn__number=number)
    return [
        record_of(
            records.TurnRecord,
            snapshot,
            number=number,
            ran_at=snapshot.turn.ran_at,
            world=Raw(unpack(snapshot.world)),
            sheets=Raw(unpack(snapshot.sheets)),
            chronicle=Raw(unpack(chronicle.data)),
        )
        for snapshot in snapshots.select_related("turn")
        for chronicle in game.chronicles.filter(turn=number)
    ]


def _reports(game: Game, number: int) -> Iterator[Struct]:
    """The rows are read now, but each stays packed until its line is written."""
    reports = list(game.reports.filter(turn=number).order_by("kingdom"))
    return chain.from_iterable(map(_report, reports))


def _report(report: Report) -> Iterator[Struct]:
    yield record_of(records.ReportRecord, report, report=Raw(unpack(report.data)))
    if report.amended_view is not None:
        yield record_of(records.AmendmentRecord, report, view=Raw(unpack(report.amended_view)))


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))
