"""Writes SVG elements. A map has thousands, too many for a template to render quickly."""

from html import escape


def element(name: str, classes: str = "", /, *children: str, **attributes: object) -> str:
    """The children are markup; pass words through `escape` first."""
    pairs = [("class", classes), *attributes.items()] if classes else attributes.items()
    written = "".join(f' {key.replace("_", "-")}="{_value(value)}"' for key, value in pairs)
    return f"<{name}{written}>{''.join(children)}</{name}>"


def _value(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else escape(str(value))
