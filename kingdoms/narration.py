"""Rendering prose from a template, as HTML or plain text, and wording sums and dates."""

from collections.abc import Mapping
from html import unescape
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from engine.world.calendar import Date
from engine.world.terms import Season
from engine.world.words import USUAL_WORDS, WorldWords
from games.wording import active_words, in_words, say

PLAINLY_A_YEAR = 100  # a smaller number could be taken for the turn's
PARAGRAPH = "\f"


def render_prose(template: str, context: Mapping[str, Any]) -> str:
    """Render a template that uses the tags of `story`: as text if the context is `plain`."""
    with in_words(context["scenario"].words):
        told = render_to_string(template, context).strip()
    if not context.get("plain"):
        return mark_safe(told)
    # A template's own line breaks are layout; a paragraph of plain text ends with a form feed.
    paragraphs = (" ".join(part.split()) for part in unescape(told).split(PARAGRAPH))
    return "\n\n".join(filter(None, paragraphs))


def talents(amount: int) -> str:
    return f"{amount:,} {say('talent' if amount == 1 else 'talents')}"


def season_name(season: Season) -> str:
    words = active_words()
    return (words if isinstance(words, WorldWords) else USUAL_WORDS).season(season)


def when(date: Date) -> str:
    """ "spring 1204", "the peace years from 1180" or, where turns are years, "1271"."""
    if date.whole_year:
        return str(date.year) if date.year >= PLAINLY_A_YEAR else f"year {date.year}"
    return (
        f"the peace years from {date.year}"
        if date.peace
        else f"{season_name(date.season)} {date.year}"
    )
