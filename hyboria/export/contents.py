"""Opening an export and checking that it holds a whole game. No database is used."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Raw

from engine.catalogue.orders import decode_orders
from engine.notation.report_loading import load_events, load_report
from engine.realm.teams import checked_teams
from engine.turn import RULES_VERSION, Submission
from engine.view import View
from engine.view.report import Report
from engine.world.scenario import Scenario
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning
from games.models.game import MOST_TEAMS
from games.refusal import Refusal
from hyboria.export import records
from hyboria.export.reading import UNREADABLE, Damaged, brief, read_records
from hyboria.export.records import MOST_MEGABYTES, AnyRecord, ExportRecord
from hyboria.export.spool import Spool, SpooledReports, SpooledSheets, SpooledTurns
from orders.working_sheet import WorkingSheet
from turns.models import load_submissions
from turns.world_editing.invariants import faults

R = TypeVar("R", bound=ExportRecord)

# What the rules raise when their data contradicts itself.
MISFITS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError)


@contextmanager
def reading(part: str) -> Iterator[None]:
    try:
        yield
    except (*UNREADABLE, *MISFITS) as error:
        raise Damaged(f"{part} cannot be read ({brief(error)})") from None


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Damaged(fault)


def world_in(raw: Raw) -> World:
    return msgspec.json.decode(raw, type=World).copy()


def report_in(raw: Raw) -> Report:
    return load_report(msgspec.json.decode(raw))


def view_in(raw: Raw) -> View:
    return msgspec.json.decode(raw, type=View)


def submissions_in(raw: Raw) -> dict[KingdomCode, Submission]:
    return load_submissions(msgspec.json.decode(raw))


class OpenedExport:
    """Its turns, reports and sheets wait on disk, so a long game needs no more memory."""

    def __init__(self, lines: Iterable[AnyRecord]) -> None:
        spool = Spool()
        self.turns = SpooledTurns(spool)
        self.sheets = SpooledSheets(spool)
        self.reports, self.amendments = SpooledReports(spool), SpooledReports(spool)
        self._lines = list(_within_memory(self._spool(lines)))
        self.game = self._one(records.GameRecord)
        self.holidays = self._all(records.HolidayRecord)
        self.acts = self._all(records.ActRecord)
        self.seats = {each.kingdom: each for each in self._all(records.SeatRecord)}
        setting = self._one(records.SettingRecord)
        self.drawing = setting.drawing.encode()
        with reading("the scenario"):
            self.scenario = msgspec.json.decode(setting.scenario, type=Scenario)
            self.tuning = msgspec.json.decode(setting.tuning, type=Tuning)
        with reading("the world"):
            self.world = world_in(self._one(records.WorldRecord).world)

    @property
    def finished(self) -> bool:
        return self.game.finished_at is not None

    @property
    def last_turn(self) -> int:
        """The turn that is open, or on which the game ended."""
        return len(self.turns) + (self.world.ending is None)

    def _spool(self, lines: Iterable[AnyRecord]) -> Iterator[AnyRecord]:
        """Put the bulky records away, and pass on the others."""
        for line in lines:
            if isinstance(line, records.TurnRecord):
                if line.rules_version > RULES_VERSION:
                    raise Refusal("This game was played under newer rules. Upgrade Hyboria first.")
                self.turns.append(line)
            elif isinstance(line, records.SheetRecord):
                self.sheets.append(line)
            elif isinstance(line, records.ReportRecord):
                self.reports.add(line.turn, line.kingdom, line.report)
            elif isinstance(line, records.AmendmentRecord):
                self.amendments.add(line.turn, line.kingdom, line.view)
            else:
                yield line

    def _all(self, kind: type[R]) -> list[R]:
        return [line for line in self._lines if isinstance(line, kind)]

    def _one(self, kind: type[R]) -> R:
        found = self._all(kind)
        require(len(found) == 1, f"it should have one “{kind.__struct_config__.tag}” record")
        return found[0]


def _within_memory(lines: Iterable[AnyRecord]) -> Iterator[AnyRecord]:
    """Each is decoded afresh, or a `Raw` part would keep the whole of its padded line alive."""
    size, most = 0, records.MOST_IN_MEMORY
    for line in lines:
        text = msgspec.json.encode(line)
        size += len(text)
        require(size <= most, f"its options, scenario and log come to over {most // records.MB} MB")
        yield msgspec.json.decode(text, type=type(line))


def open_export(path: Path, limit: int = MOST_MEGABYTES) -> OpenedExport:
    """Raises `Refusal`, unless every part can be read and none is missing."""
    contents = OpenedExport(read_records(path, limit))
    _check_outline(contents)
    _check_turns(contents)
    _check_reports(contents)
    _check_sheets(contents)
    return contents


def _check_outline(contents: OpenedExport) -> None:
    realms, played = contents.scenario.realms, len(contents.turns)
    playable = {code for code, realm in realms.items() if realm.playable}
    numbers = [turn.number for turn in contents.turns]
    require(numbers == list(range(1, played + 1)), "its turns are not 1, 2, 3 and so on")
    _check_world(contents.world, contents.scenario, played + 1)
    require(contents.seats.keys() == playable, "its seats are not those of its scenario")
    teams = contents.world.teams
    with reading("the teams"):
        checked_teams(contents.scenario, teams)
    require(len(teams) <= MOST_TEAMS and all(teams), "its teams are too many, or one is empty")
    require(contents.scenario.recommended in playable, "it recommends a kingdom that has no seat")
    require(contents.finished or not contents.world.ending, "its world has ended, but not its game")
    placed = sorted(placing.kingdom for placing in contents.game.standings)
    expected = sorted(playable) if contents.finished else []
    require(placed == expected, "its standings are not those of its kingdoms")


def _check_world(world: World, scenario: Scenario, number: int) -> None:
    name, realms = f"the world before turn {number}", scenario.realms.keys()
    require(world.turn == number, f"{name} is dated turn {world.turn}")
    require(
        world.kingdoms.keys() == world.courts.keys() == realms
        and world.armies.keys() == realms | scenario.areas.keys()
        and world.provinces.keys() == scenario.lands.keys()
        and all(key == each.code for key, each in world.kingdoms.items())
        and all(key == each.id for key, each in world.provinces.items())
        and all(each.owner in world.armies for each in world.provinces.values()),
        f"{name} does not fit the scenario",
    )


def _check_turns(contents: OpenedExport) -> None:
    with reading("the world"):
        # A fault that can be put into words is the GM's to mend; any other is damage.
        list(faults(contents.world, contents.scenario))
    for turn in contents.turns:
        with reading(f"turn {turn.number}"):
            _check_world(world_in(turn.world), contents.scenario, turn.number)
            submissions_in(turn.sheets)
            load_events(msgspec.json.decode(turn.chronicle))


def _check_reports(contents: OpenedExport) -> None:
    """Every seat has all its reports, and a minor kingdom at least its latest."""
    played, realms = len(contents.turns), contents.scenario.realms
    needed = {(turn, code) for code in contents.seats for turn in range(played)}
    needed |= {(played, code) for code in realms}
    require(needed <= contents.reports.keys(), "some of its reports are missing")
    require(contents.amendments.keys() <= contents.reports.keys(), "it amends a missing report")
    for (turn, code), raw in contents.reports.items():
        require(code in realms and turn <= played, "it has a report that belongs to no turn")
        with reading(f"a report of turn {turn}"):
            views = [report_in(raw).view]
            if amended := contents.amendments.get((turn, code)):
                views.append(view_in(amended))
        for view in views:
            filed = (view.today.turn - 1, view.kingdom)
            require(filed == (turn, code), f"a report of turn {turn} is misfiled")


def _check_sheets(contents: OpenedExport) -> None:
    filed: set[tuple[int, str]] = set()
    for sheet in contents.sheets:
        require((sheet.turn, sheet.kingdom) not in filed, "it has a sheet twice")
        filed.add((sheet.turn, sheet.kingdom))
        belongs = sheet.kingdom in contents.seats and 1 <= sheet.turn <= contents.last_turn
        require(belongs, "it has a sheet that belongs to no seat or turn")
        with reading(f"a sheet of turn {sheet.turn}"):
            orders = decode_orders(msgspec.json.decode(sheet.orders, type=list[dict[str, object]]))
            WorkingSheet.read(orders, msgspec.json.decode(sheet.carried))
