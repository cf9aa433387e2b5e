"""What `hyboria scenario tellings` prints: each event and passage, with its placeholders."""

from collections.abc import Mapping

from engine.events.placeholders import PASSAGES, USUAL, Placeholder, Sort, tellable


def list_tellings(word: str = "") -> str:
    """Those with this word in their names."""
    entries = (
        _entry(name, known) for name, known in tellable().items() if word.strip().lower() in name
    )
    return "\n\n".join(entries) or f"No event has “{word}” in its name. Leave it out to list all."


def _entry(name: str, known: Mapping[str, Placeholder]) -> str:
    lines = [_line(key, each) for key, each in known.items() if key != USUAL]
    return "\n".join([f"{name} (passage)" if name in PASSAGES else name, *lines])


def _line(name: str, placeholder: Placeholder) -> str:
    if placeholder.sort is Sort.FLAG:
        return f"  {name:<14} true or false, for `when` only"
    about = ", ".join(placeholder.choices) or placeholder.sort.label
    if placeholder.sort is Sort.ACCOUNT:
        about = "in the game's own words"
    return f"  {'{' + name + '}':<14} {'a list: ' * placeholder.several}{about}"
