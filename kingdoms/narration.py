"""From a template to its prose, as HTML or as plain text."""

from collections.abc import Mapping
from html import unescape

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

PARAGRAPH = "\f"


def speak(template: str, context: Mapping[str, object]) -> str:
    """Render a template that uses the tags of `story`: as text if the context is `plain`."""
    told = render_to_string(template, context).strip()
    if not context.get("plain"):
        return mark_safe(told)
    # A template's own line breaks are layout; a paragraph of plain text ends with a form feed.
    paragraphs = (" ".join(part.split()) for part in unescape(told).split(PARAGRAPH))
    return "\n\n".join(filter(None, paragraphs))
