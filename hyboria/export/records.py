"""The export format: gzipped JSON, one record to a line.

These structs are the allow-list. A field is named as in its model, and a model's field that is not
named here never leaves the server. The rules' own data is carried as `Raw` JSON, exactly as stored.
"""

from datetime import date, datetime, time, timedelta
from typing import Annotated, TypeVar

from msgspec import Meta, Raw, Struct

from games.models.game import MOST_TURNS

MB = 1_000_000
# Unpacked, unless whoever reads the file allows more. The full map takes about 2 MB a turn.
MOST_MEGABYTES = 10 * MOST_TURNS
MOST_IN_MEMORY = 50 * MB  # all but the turns, reports and sheets, which wait on disk
LONGEST_LINE = 8 * MB
MOST_LINES = 100_000
# Of a sheet's page state; its drafts stay behind.
CARRIED = ("standing", "formations", "campaigns", "yearly")

R = TypeVar("R", bound=Struct)

Number = Annotated[int, Meta(ge=0, le=MOST_TURNS + 1)]  # of a turn
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Code = Annotated[str, Meta(max_length=8)]  # of a kingdom
Moment = Annotated[datetime, Meta(tz=True)]


class Heading(Struct, kw_only=True):
    """The first line. Every format begins so, that any release can tell what it has been given."""

    hyboria_export: int
    release: str = ""


class ExportRecord(Struct, kw_only=True, tag_field="record", forbid_unknown_fields=True):
    pass


class PlacingRecord(Struct, kw_only=True, omit_defaults=True):
    place: int
    kingdom: str
    name: str
    rating: int
    provinces: int
    crowned: bool = False


class GameRecord(ExportRecord, kw_only=True, tag="game"):
    name: str
    seed: str
    seed_hash: Digest
    solo: bool
    interval: timedelta | None
    weekdays: Annotated[list[Annotated[int, Meta(ge=0, le=6)]], Meta(max_length=7)]
    time_of_day: Annotated[time, Meta(tz=False)] | None
    time_zone: str
    run_when_ready: bool
    grace: timedelta | None
    missed_turns_allowed: int
    anonymous: bool
    contact: str
    ice_age_earliest: int | None
    ice_age_latest: int | None
    level: str = "normal"
    secret_standings: bool = True  # as they were in every game of release 1.0.0
    building: bool = False
    least_share: int = 0
    world_seed: str = ""
    peoples: str = ""
    house_rules: str
    started_at: Moment
    finished_at: Moment | None
    standings: list[PlacingRecord]


class SettingRecord(ExportRecord, kw_only=True, tag="setting"):
    scenario: Raw
    drawing: str
    tuning: Raw


class HolidayRecord(ExportRecord, kw_only=True, tag="holiday"):
    first_day: date
    last_day: date


class SeatRecord(ExportRecord, kw_only=True, tag="seat"):
    """It names no player: a username may be an address, or the secret of an anonymous game."""

    kingdom: str
    held: bool
    away: bool
    away_until: Annotated[int, Meta(ge=0, le=32_767)] | None
    in_lobby: bool
    held_from: Number = 1  # the first turn of whoever holds it
    organises: bool = False  # whoever holds it is the game's organiser


class TurnRecord(ExportRecord, kw_only=True, tag="turn"):
    """A turn that has been played."""

    number: Number
    ran_at: Moment
    rules_version: int
    digest: Digest  # of the world after it
    world: Raw  # before it
    sheets: Raw  # every kingdom's, the computer's included
    chronicle: Raw


class ReportRecord(ExportRecord, kw_only=True, tag="report"):
    turn: Number
    kingdom: Code
    report: Raw


class AmendmentRecord(ExportRecord, kw_only=True, tag="amendment"):
    """The View that took the place of a report's own when the GM edited the world."""

    turn: Number
    kingdom: Code
    view: Raw


class SheetRecord(ExportRecord, kw_only=True, tag="sheet"):
    turn: Number
    kingdom: str
    orders: Raw
    carried: Raw  # to the next sheet: standing commands and saved battle plans
    ready: bool | None  # None if whoever holds the seat has not saved it


class ActRecord(ExportRecord, kw_only=True, tag="act"):
    turn: Number
    kind: str
    text: str
    secret: str  # only the details of an edit
    at: Moment
    due_turn: Number | None = None
    due_at: Moment | None = None


class WorldRecord(ExportRecord, kw_only=True, tag="world"):
    """The world as it stands."""

    world: Raw


AnyRecord = (
    GameRecord
    | SettingRecord
    | HolidayRecord
    | SeatRecord
    | TurnRecord
    | ReportRecord
    | AmendmentRecord
    | SheetRecord
    | ActRecord
    | WorldRecord
)


def record_of(kind: type[R], row: object, **given: object) -> R:
    """Those of a row's fields that the record names, except for any that are `given`."""
    taken = {name: getattr(row, name) for name in kind.__struct_fields__ if name not in given}
    return kind(**taken, **given)
