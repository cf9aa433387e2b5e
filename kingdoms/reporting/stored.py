"""A stored report, ready to be read, printed or sent."""

from typing import Any

import msgspec

from engine.notation.report_data import report_data
from games.models import Game
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.document import compose
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.speeches import speeches_to
from kingdoms.reporting.text import as_text
from kingdoms.storage import chronicle_of, report_of, scenario_of, tuning_of, view_after
from kingdoms.storage.reports import edited_after
from kingdoms.storage.setting import in_words_of
from kingdoms.voices.utterances import utterance_in


def load_report(
    game: Game, kingdom: str, turn: int | None, *, plain: bool = False
) -> ReportContext:
    """The report of a turn, or the latest. Raises `NoReport`."""
    report = report_of(game, kingdom, turn)
    last = view_after(game, kingdom, report.turn - 1)
    reader, spoken = report.view.kingdom, any(map(utterance_in, report.events))
    speeches = speeches_to(game, reader).get(report.turn, {}) if spoken else {}
    writer = ProseWriter(
        scenario_of(game), reader, game.pk, plain, variant=report.turn, speeches=speeches
    )
    abroad = chronicle_of(game, [report.turn]).get(report.turn, ())
    edited = edited_after(game, report.turn)
    return ReportContext(report, writer, tuning_of(game), last, abroad, edited)


def report_text(game: Game, kingdom: str, turn: int | None = None) -> str:
    with in_words_of(game):
        return as_text(compose(load_report(game, kingdom, turn, plain=True)))


def stored_report_data(game: Game, kingdom: str, turn: int | None = None) -> dict[str, Any]:
    report = report_of(game, kingdom, turn)
    return report_data(
        report, scenario_of(game), game=game.pk, edited_after=edited_after(game, report.turn)
    )


def report_json(game: Game, kingdom: str, turn: int | None = None) -> str:
    return msgspec.json.encode(stored_report_data(game, kingdom, turn)).decode()
