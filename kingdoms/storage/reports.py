"""Stored reports, the Views in them, and the public chronicle."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from django.db.models import Q, QuerySet

from engine.events import Event
from engine.notation.report_loading import load_events, load_report
from engine.view import View
from engine.view.report import Report
from engine.world.terms import KingdomCode
from games.models import Act, Game
from kingdoms import models
from kingdoms.storage.packing import Packed, pack, unpack
from kingdoms.storage.setting import scenario_of

KEPT_FOR_MINORS = 2  # reports: enough to take one turn back


class NoReport(LookupError):
    """The kingdom has no report of that turn."""


class _OnlyView(msgspec.Struct):
    """Reads a stored report without decoding its events."""

    view: View


def report_of(game: Game, kingdom: str, turn: int | None = None) -> Report:
    """The report that tells of `turn`, or the latest. Turn 0 opens the game. Raises `NoReport`."""
    reports = _latest_first(game, kingdom)
    if turn is not None:
        reports = reports.filter(turn=turn)
    data = reports.values_list("data", flat=True).first()
    if data is None:
        raise NoReport(kingdom, turn)
    return load_report(msgspec.json.decode(unpack(data)))


def report_turns(game: Game, kingdom: str) -> list[int]:
    """The turns of which the kingdom has a report, earliest first."""
    return sorted(_latest_first(game, kingdom).values_list("turn", flat=True))


def edited_after(game: Game, turn: int) -> bool:
    """Whether the GM edited the world between the report of this turn and the next turn's run.

    Taking the turn back undid any edits that were made after an earlier run of it.
    """
    edit, undoing = Q(kind=Act.Kind.EDIT, turn=turn + 1), Q(kind=Act.Kind.TAKE_BACK, turn=turn)
    latest = game.acts.filter(edit | undoing).order_by("-id").values_list("kind", flat=True)
    return latest.first() == Act.Kind.EDIT


def can_take_back(game: Game, number: int) -> bool:
    """Minor kingdoms keep only two reports, so the game can go back one turn and no further."""
    if number < 2 or game.is_finished:
        return False
    return game.reports.filter(turn=number - 2).count() == len(scenario_of(game).realms)


def view_of(game: Game, kingdom: str, number: int | None = None) -> View:
    """What the kingdom knows as it writes its open sheet, a GM's edits included.

    Give the `number` of a turn that was read as open, since it may have been run meanwhile.
    """
    reports = _latest_first(game, kingdom)
    if number is not None:
        reports = reports.filter(turn__lt=number)
    row = reports.values_list("data", "amended_view").first()
    if row is None:
        raise NoReport(kingdom, None)
    return _view(*row)


def view_after(game: Game, kingdom: str, turn: int) -> View | None:
    """The View in the report of a turn, if the kingdom has that report."""
    data = _latest_first(game, kingdom).filter(turn=turn).values_list("data", flat=True).first()
    return None if data is None else _view(data, None)


def views_for_turn(
    game: Game, number: int, kingdoms: Iterable[str] | None = None
) -> dict[KingdomCode, View]:
    """The View of every kingdom, or of those named, as it writes its sheet for this turn."""
    reports = game.reports.all() if kingdoms is None else game.reports.filter(kingdom__in=kingdoms)
    rows = reports.filter(turn=number - 1).values_list("kingdom", "data", "amended_view")
    views = {KingdomCode(code): _view(data, amended) for code, data, amended in rows}
    return dict(sorted(views.items()))


def chronicle_of(game: Game, turns: Iterable[int] | None = None) -> dict[int, tuple[Event, ...]]:
    """The public events of some turns or of all, by turn, latest first."""
    pages = game.chronicles.all() if turns is None else game.chronicles.filter(turn__in=turns)
    return {
        number: load_events(msgspec.json.decode(unpack(data)))
        for number, data in pages.order_by("-turn").values_list("turn", "data")
    }


def report_rows(game: Game, reports: Mapping[KingdomCode, Report]) -> list[models.Report]:
    """Packing takes time, so it is done before the transaction that saves them."""
    return [
        models.Report(game=game, kingdom=code, turn=report.turn, data=pack(report))
        for code, report in reports.items()
    ]


def save_reports(game: Game, turn: int, rows: Sequence[models.Report]) -> None:
    models.Report.objects.bulk_create(rows)
    minors = [code for code, realm in scenario_of(game).realms.items() if not realm.playable]
    game.reports.filter(kingdom__in=minors, turn__lte=turn - KEPT_FOR_MINORS).delete()


def save_chronicle(game: Game, turn: int, events: Sequence[Event]) -> None:
    game.chronicles.create(turn=turn, data=pack(events))


def amend_views(game: Game, number: int, views: Mapping[KingdomCode, View]) -> None:
    """Give kingdoms other Views for this turn's sheets, leaving their reports as they were."""
    rows = list(game.reports.filter(turn=number - 1, kingdom__in=views).only("game", "kingdom"))
    for row in rows:
        row.amended_view = pack(views[KingdomCode(row.kingdom)])
    models.Report.objects.bulk_update(rows, ["amended_view"])


def _latest_first(game: Game, kingdom: str) -> QuerySet[models.Report]:
    return game.reports.filter(kingdom=kingdom).order_by("-turn")


def _view(report: Packed, amended: Packed | None) -> View:
    if amended is not None:
        return msgspec.json.decode(unpack(amended), type=View)
    return msgspec.json.decode(unpack(report), type=_OnlyView).view
