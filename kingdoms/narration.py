"""From an event to its prose."""

from collections.abc import Mapping
from html import unescape

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from kingdoms.rules.events import Event
from kingdoms.rules.scenario import Scenario
from kingdoms.rules.terms import KingdomCode

PARAGRAPH = "\f"


def narrate(
    event: Event,
    scenario: Scenario,
    reader: KingdomCode | None,
    *,
    plain: bool = False,
    telling: int = 0,
    game_id: int | None = None,
) -> str:
    """An event as HTML, or as text if `plain`. The chronicle has no `reader`."""
    context = {
        "e": event,
        "scenario": scenario,
        "reader": reader,
        "plain": plain,
        "telling": telling,
        "game_id": game_id,
    }
    return speak(f"events/{event.kind()}.html", context)


def speak(template: str, context: Mapping[str, object]) -> str:
    """Render a template that uses the tags of `story`: as text if the context is `plain`."""
    told = render_to_string(template, context).strip()
    if not context.get("plain"):
        return mark_safe(told)
    # A template's own line breaks are layout; a paragraph of plain text ends with a form feed.
    paragraphs = (" ".join(part.split()) for part in unescape(told).split(PARAGRAPH))
    return "\n\n".join(filter(None, paragraphs))
