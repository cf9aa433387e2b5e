"""A report as its page shows it. Its parts take longest to render, so they are cached."""

import zlib

from django.template.loader import render_to_string

from games.models import Game
from kingdoms.page_cache import cached
from kingdoms.reporting import decisions, headlines
from kingdoms.reporting.blocks import Battle
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.document import opening_of, parts_of

# Compressed bytes. Beyond this the battles come in brief, which keeps the page within 40 KB.
HEAVIEST_PARTS = 20_000


def page_context(game: Game, context: ReportContext, whole_at: str = "") -> dict[str, object]:
    """The opening and the `parts` of templates/kingdoms/report.html.

    Given the address of the whole report, a heavy one leaves its battles to be fetched from there.
    """

    def render() -> dict[str, object]:
        parts = parts_of(context)
        groups = {
            "The turn in full" if context.report.played else "Our cause": [
                part for part in parts if not part.roll
            ],
            "The state of the realm": [part for part in parts if part.roll],
        }
        values = {"groups": [group for group in groups.items() if group[1]]}
        html = render_to_string("kingdoms/report_parts.html", values)
        fought = any(isinstance(block, Battle) for part in parts for block in part.blocks)
        if whole_at and fought and len(zlib.compress(html.encode())) > HEAVIEST_PARTS:
            html = render_to_string("kingdoms/report_parts.html", {**values, "whole_at": whole_at})
        return {"parts": html}

    links = context.writer.game_id
    setting = game.setting.scenario_id, game.setting.tuning_id
    spoken = list(context.writer.speeches.values())
    sources = setting, links, whole_at, context.report, context.last, context.abroad, spoken
    document = opening_of(context)
    return {
        "document": document,
        "scenario": context.writer.scenario,
        "reader": context.view.kingdom,
        "headlines": document.headlines[: headlines.SHOWN],
        "more_headlines": document.headlines[headlines.SHOWN :],
        "decisions": document.decisions[: decisions.SHOWN],
        "more_decisions": document.decisions[decisions.SHOWN :],
        **cached("report", sources, render),
    }
