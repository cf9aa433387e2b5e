"""Builds SVG elements with lxml, which escapes every text and attribute."""

import re
from typing import TypeAlias

from django.utils.safestring import SafeString
from lxml import etree

Element: TypeAlias = etree._Element

# XML has no way to write these, and a name in a scenario may hold them.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def element(
    name: str, classes: str = "", /, *children: Element, text: object = "", **attributes: object
) -> Element:
    """An underscore in an attribute's name stands for a hyphen."""
    written = {"class": classes} if classes else {}
    for key, value in attributes.items():
        written[key.replace("_", "-")] = _written(value)
    made = etree.Element(name, written)
    if text:
        made.text = _written(text)
    if children:
        made.extend(children)
    return made


def markup(root: Element) -> SafeString:
    return SafeString(etree.tostring(root, encoding="unicode"))


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", str(value))
