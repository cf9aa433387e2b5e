"""What `hyboria scenario tellings` and `phrases` print: all that a world may put its own way."""

from collections.abc import Mapping

import tomli_w

from engine.catalogue.placeholders import FINDINGS, PASSAGES, USUAL, Placeholder, Sort, tellable
from engine.scenarios.phrases import BOOKS, usual_phrases


def list_tellings(word: str = "") -> str:
    """Those with this word in their names."""
    entries = (
        _entry(name, known) for name, known in tellable().items() if word.strip().lower() in name
    )
    return "\n\n".join(entries) or f"No event has “{word}” in its name. Leave it out to list all."


def list_phrases(word: str = "") -> str:
    """The usual phrases of the topics with this word in their names, as phrases.toml holds them."""
    entries = (
        tomli_w.dumps({book: {topic: lists}})
        for book in BOOKS
        for topic, lists in usual_phrases(book).items()
        if word.strip().lower() in f"{book}.{topic}".lower()
    )
    return "\n".join(entries) or f"No topic has “{word}” in its name. Leave it out to list all."


def _entry(name: str, known: Mapping[str, Placeholder]) -> str:
    lines = [_line(key, each) for key, each in known.items() if key != USUAL]
    sort = " (passage)" if name in PASSAGES else " (finding)" if name in FINDINGS else ""
    return "\n".join([name + sort, *lines])


def _line(name: str, placeholder: Placeholder) -> str:
    if placeholder.sort is Sort.FLAG:
        return f"  {name:<14} true or false, for `when` only"
    about = ", ".join(placeholder.choices) or placeholder.sort.label
    if placeholder.sort is Sort.ACCOUNT:
        about = "in the game's own words"
    return f"  {'{' + name + '}':<14} {'a list: ' * placeholder.several}{about}"
