"""Writing a game to an export file."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import msgspec
from django.db import transaction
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
from kingdoms.storage.packing import Packed, unpack
from kingdoms.storage.setting import stored_tuning_of
from kingdoms.storage.world import load_world
from orders.models import Sheet
from turns.models import Snapshot

SECRETS_WARNING = (
    "This game is not over, so its export holds all its secrets: the seed, the coming calendar, "
    "the true world and every kingdom’s reports and orders. Keep it from the players."
)
COMPRESSION = 4  # of 9: a download should not keep the web server long


@dataclass(frozen=True)
class Rows:
    """A game at one moment. What is bulky stays packed until its line is written."""

    light: list[Struct]
    snapshots: list[Snapshot]
    chronicles: dict[int, Packed]
    reports: list[Report]


def export_game(game: Game, file: IO[bytes]) -> int:
    """Write the game, and return its size unpacked. Raises `Refusal`."""
    rows = _read_rows(game)
    with gzip.GzipFile("", "wb", COMPRESSION, file, mtime=0) as packed:
        return sum(packed.write(msgspec.json.encode(each) + b"\n") for each in _records(rows))


@transaction.atomic
def _read_rows(game: Game) -> Rows:
    """Under the turn's lock, so that no run, edit or save falls between two queries."""
    if not game.turns.exists():
        raise Refusal("This game has not started, so there is nothing to export.")
    game = lock_current_turn(game).game
    snapshots = Snapshot.objects.filter(turn__game=game).select_related("turn")
    return Rows(
        light=[*_game(game), *_sheets(game), *_log(game)],
        snapshots=list(snapshots.order_by("turn__number")),
        chronicles=dict(game.chronicles.values_list("turn", "data")),
        reports=list(game.reports.order_by("turn", "kingdom")),
    )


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


def _sheets(game: Game) -> Iterator[records.SheetRecord]:
    hand_ins = HandIn.objects.filter(turn__game=game).values_list("turn", "seat__kingdom", "ready")
    readiness = {(turn, kingdom): ready for turn, kingdom, ready in hand_ins}
    sheets = Sheet.objects.filter(turn__game=game).select_related("turn")
    for sheet in sheets.order_by("turn__number", "kingdom"):
        state = sheet.page_state
        yield records.SheetRecord(
            turn=sheet.turn.number,
            kingdom=sheet.kingdom,
            orders=_raw(sheet.orders),
            carried=_raw({name: state[name] for name in records.CARRIED if name in state}),
            ready=readiness.get((sheet.turn_id, sheet.kingdom)),
        )


def _log(game: Game) -> Iterator[records.ActRecord]:
    """An announcement is a letter to the players, and other acts' secrets name people."""
    for act in game.acts.exclude(kind=Act.Kind.ANNOUNCEMENT).order_by("id"):
        secret = act.secret if act.kind == Act.Kind.EDIT else ""
        yield record_of(records.ActRecord, act, secret=secret)


def _records(rows: Rows) -> Iterator[Struct]:
    yield records.Heading(hyboria_export=FORMAT, release=__version__)
    yield from rows.light
    for snapshot in rows.snapshots:
        turn = snapshot.turn
        yield record_of(
            records.TurnRecord,
            snapshot,
            number=turn.number,
            ran_at=turn.ran_at,
            world=Raw(unpack(snapshot.world)),
            sheets=Raw(unpack(snapshot.sheets)),
            chronicle=Raw(unpack(rows.chronicles[turn.number])),
        )
    for report in rows.reports:
        yield record_of(records.ReportRecord, report, report=Raw(unpack(report.data)))
        if report.amended_view is not None:
            yield record_of(records.AmendmentRecord, report, view=Raw(unpack(report.amended_view)))


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))
