"""`{% control widget line.key %}`: a widget with its label, on the line that has this key."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.wording import Wording, active_words
from orders.page.form_values import LONGEST_VALUE
from orders.page.widgets import Widget

register = template.Library()


@register.simple_tag
def control(widget: Widget, line: str) -> SafeString:
    return _control(widget, line, active_words())


@lru_cache(maxsize=4096)  # most are the same from turn to turn, as a province's defences are
def _control(widget: Widget, line: str, words: Wording | None) -> SafeString:
    """The active `words` are given only so that each world has its own entries."""
    own_id = f"{line}-{widget.name}{widget.suffix}"
    context = {"w": widget, "line": line, "id": own_id, "longest": str(LONGEST_VALUE)}
    return render_to_string("orders/control.html", context)
