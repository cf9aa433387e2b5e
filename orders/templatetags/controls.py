"""The markup of a widget. A sheet has hundreds, and a template for each takes most of its time."""

from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from orders.page.reading import LONGEST_VALUE
from orders.page.widgets import Widget, options_html

register = template.Library()


@register.filter
def control(widget: Widget, line: str) -> SafeString:
    """A widget with its label, on the line that has this key."""
    key, label = escape(f"{line}-{widget.name}{widget.suffix}"), escape(widget.label)
    named = f'id="{key}" name="{escape(widget.name)}"'
    if widget.control == "flag":
        box = f'<input {named} type="checkbox"{" checked" * bool(widget.text)}>'
        return mark_safe(f'<label id="{key}-box" class="choice">{box} {label}</label>\n')
    named += f' aria-describedby="{escape(line)}-notes"'
    if widget.control == "menu":
        field = f"<select {named}>{options_html(widget.options, widget.text)}</select>"
    else:
        named += f' value="{escape(widget.text)}" maxlength="{LONGEST_VALUE}"'
        field = _finder(widget, key, named) if widget.control == "finder" else f"<input {named}>"
    return mark_safe(
        f'<div id="{key}-box" class="blank {widget.control}">'
        f'<label for="{key}">{label}</label> {field}</div>\n'
    )


def _finder(widget: Widget, key: str, attributes: str) -> str:
    hint = "Name, or code on hearsay" if widget.hearsay else "Find by name"
    button = f'<button type="button" data-pick="{key}" aria-label="Pick on the map">Map</button>'
    return (
        f'<input {attributes} spellcheck="false" placeholder="{hint}" role="combobox" '
        f'aria-autocomplete="list" aria-expanded="false" aria-controls="{key}-list"'
        f"{' data-hearsay' * widget.hearsay}> {button * widget.on_map}"
        f'<ul id="{key}-list" role="listbox" aria-label="Choices" tabindex="-1" data-keep hidden>'
        "</ul>"
    )
