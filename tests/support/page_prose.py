"""All that a person could read in a page or in an answer of the API."""

import json
import re

from lxml.html import fromstring

# Every other attribute is prose.
NOT_PROSE = re.compile(
    r"id|class|name|for|href|action|value|aria-(describedby|controls)|data-(seen|kingdom)"
)
CODE = re.compile(r"\S*[_/=:#]\S*|[a-z0-9-]+")  # a value that is no sentence: "ice-age"


def prose_of(response):
    kind, text = response.get("Content-Type", ""), response.getvalue().decode(errors="replace")
    if "json" in kind:
        return "\n".join(prose_in_data(json.loads(text)))
    return "\n".join(prose_in_html(text)) if "html" in kind and text else text


def prose_in_data(data):
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from prose_in_data(each)
    elif isinstance(data, str) and "</" in data:
        yield from prose_in_html(data)
    elif isinstance(data, str) and not CODE.fullmatch(data):
        yield data


def prose_in_html(html):
    page = fromstring(f"<div>{html}</div>")
    for element in page.iter("*"):
        for name, value in element.attrib.items():
            if value.startswith(("{", "[{")) and name.startswith("data-") and '"' in value:
                yield from prose_in_data(json.loads(value))
            elif not NOT_PROSE.fullmatch(name):
                yield from prose_in_data(value)
    for script in page.xpath("//script[@type='application/json']"):
        yield from prose_in_data(json.loads(script.text))
    yield " ".join(page.xpath("//text()[not(ancestor::script)]"))
