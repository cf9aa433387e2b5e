"""A report as its page shows it. Its parts take longest to render, so they are cached."""

from django.template.loader import render_to_string

from games.models import Game
from kingdoms.page_cache import cached
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.document import opening_of, parts_of


def page_context(game: Game, context: ReportContext) -> dict[str, object]:
    """The `document`, `contents` and `parts` of templates/kingdoms/report.html."""

    def render() -> dict[str, object]:
        values = {"parts": parts_of(context)}
        return {
            "contents": render_to_string("kingdoms/report_contents.html", values),
            "parts": render_to_string("kingdoms/report_parts.html", values),
        }

    links = context.writer.game_id
    setting = game.setting.scenario_id, game.setting.tuning_id
    spoken = list(context.writer.speeches.values())
    sources = setting, links, context.report, context.last, context.abroad, spoken
    return {"document": opening_of(context), **cached("report", sources, render)}
