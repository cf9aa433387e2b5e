"""Reads tellings.toml, which holds a world's own tellings of events and passages."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from engine.catalogue.placeholders import PRONOUNS, US, Placeholder, Sort, tellable
from engine.scenarios.conversion import slug
from engine.scenarios.faults import UNPRINTABLE, FileSpot, suggestion
from engine.scenarios.limits import LARGEST_NUMBER, LONGEST_NAME
from engine.world.tellings import LONGEST_TELLING, MOST_PLACEHOLDERS, PLACEHOLDER, Telling

MOST_OF_A_KIND = 50  # tellings of one event, variants of one telling, or values of one condition
_FIELDS = ("text", "when", "by", "headline")
_BRACED = re.compile(r"\{[^{}]*\}|[{}]")
_LISTED = "`hyboria scenario tellings` lists them all."

Placeholders = Mapping[str, Placeholder]


def read_tellings(data: Any, spot: FileSpot) -> dict[str, tuple[Telling, ...]]:
    tellings = {}
    for written, entry in data.items():
        kind, place = slug(written[:LONGEST_NAME]), spot / written
        if kind not in tellable():
            near = suggestion(kind, tellable())
            advice = f"{near} {_LISTED}" if near.endswith("?") else _LISTED
            place.fault(f"There is no such event or passage. {advice}")
        elif kind in tellings:
            place.fault("This is given twice. Remove one.")
        else:
            tellings[kind] = tuple(_tellings(entry, tellable()[kind], place))
    return tellings


def _tellings(entry: object, known: Placeholders, spot: FileSpot) -> Iterator[Telling]:
    entries = _listed(entry, spot)
    if not any(isinstance(each, dict) for each in entries):
        yield Telling(texts=tuple(_text(each, known, spot) for each in entries))
        return
    settled = False
    for number, table in enumerate(entries, 1):
        place = spot.item(f"#{number}") if isinstance(entry, list) else spot
        if not isinstance(table, dict):
            place.fault('Write a table here too: { text = "..." }.')
            continue
        if settled:
            place.fault("This is never told, since one above has no condition. Put it first.")
        yield (telling := _telling(table, known, place))
        plain = any(not PLACEHOLDER.search(text) for text in telling.texts)
        settled = settled or (plain and "when" not in table)


def _telling(table: dict[str, Any], known: Placeholders, spot: FileSpot) -> Telling:
    for stray in (key for key in table if key not in _FIELDS):
        hint = suggestion(stray[:LONGEST_NAME], _FIELDS)
        if stray in tellable():
            hint = "Move this line to the top of the file, above the first [[table]]."
        (spot / stray).fault(f"There is no such field. {hint}")
    if table.keys() <= {"when", "by"}:
        (spot / "text").fault("This field is missing. Add it.")
    texts = _listed(table["text"], spot / "text") if "text" in table else []
    brief = {name: each for name, each in known.items() if each.sort is not Sort.ACCOUNT}
    headline = _text(table["headline"], brief, spot / "headline") if "headline" in table else ""
    return Telling(
        texts=tuple(_text(each, known, spot / "text") for each in texts),
        when=_conditions(table.get("when", {}), known, spot / "when"),
        by=_counter(table["by"], known, spot / "by") if "by" in table else "",
        headline=headline,
    )


def _listed(entry: object, spot: FileSpot) -> list[Any]:
    entries = entry if isinstance(entry, list) else [entry]
    if not 1 <= len(entries) <= MOST_OF_A_KIND:
        spot.fault(f"This has {len(entries):,} entries. Give from 1 to {MOST_OF_A_KIND}.")
    return entries[:MOST_OF_A_KIND]


def _text(written: object, known: Placeholders, spot: FileSpot) -> str:
    if not isinstance(written, str) or not written.strip():
        spot.fault("Write some text in quotes here.")
        return ""
    text = " ".join(written.split())
    if len(text) > LONGEST_TELLING:
        spot.fault(f"This has {len(text):,} characters. Shorten it to {LONGEST_TELLING:,}.")
    elif odd := UNPRINTABLE.search(text):
        spot.fault(f"Remove the invisible character U+{ord(odd[0]):04X}.")
    elif len(braced := _BRACED.findall(text)) > MOST_PLACEHOLDERS:
        spot.fault(f"This has {len(braced)} placeholders. The most is {MOST_PLACEHOLDERS}.")
    else:
        for each in dict.fromkeys(braced):
            if problem := _misuse(each, known):
                spot.fault(problem)
    return text


def _misuse(braced: str, known: Placeholders) -> str:
    if len(braced) == 1:
        return f"A {braced} stands alone. Braces may only go round a placeholder."
    found = PLACEHOLDER.fullmatch(braced)
    name = found[1] if found else braced[1:-1]
    if name in known and known[name].sort is Sort.FLAG:
        return f"{braced} is true or false, and has no words. Write when = {{ {name} = true }}."
    if not found or name not in shown_placeholders(known):
        hint = suggestion(name[:LONGEST_NAME], shown_placeholders(known))
        return f"There is no placeholder {braced} here. {hint}"
    if found[2] is not None and not (name in known and _can_be_counted(known[name])):
        return f"{braced} chooses by how many, but {name} is no number, list or troops."
    return ""


def shown_placeholders(known: Placeholders) -> list[str]:
    """All that may stand in braces."""
    people = (name for name, each in known.items() if each.sort is Sort.PERSON and not each.several)
    names = [name for name, each in known.items() if each.sort is not Sort.FLAG]
    return [*names, *(f"{name}.{pronoun}" for name in people for pronoun in PRONOUNS)]


def _can_be_counted(placeholder: Placeholder) -> bool:
    return placeholder.several or placeholder.sort in (Sort.NUMBER, Sort.TROOPS)


def _counter(written: object, known: Placeholders, spot: FileSpot) -> str:
    numbers = [n for n, each in known.items() if each.sort is Sort.NUMBER and not each.several]
    name = str(written)[:LONGEST_NAME]
    if name not in numbers:
        spot.fault(f'There is no number "{name}" here. {suggestion(name, numbers)}')
    return name


def _conditions(
    table: object, known: Placeholders, spot: FileSpot
) -> dict[str, tuple[bool | int | str, ...]]:
    if not isinstance(table, dict):
        spot.fault("Write a table like { liberated = true } here.")
        return {}
    facts = [name for name, each in known.items() if each.path or each.sort is not Sort.ACCOUNT]
    conditions = {}
    for name, wanted in table.items():
        if name in facts:
            values = _listed(wanted, spot / name)
            conditions[name] = tuple(_wanted(each, known[name], spot / name) for each in values)
        else:
            hint = suggestion(name[:LONGEST_NAME], facts)
            (spot / name).fault(f"There is no such condition here. {hint}")
    return conditions


def _wanted(value: object, fact: Placeholder, spot: FileSpot) -> bool | int | str:
    """Of any fact, true asks that there be some, and false that there be none."""
    if isinstance(value, bool):
        return value
    if fact.sort is Sort.NUMBER and isinstance(value, int) and abs(value) <= LARGEST_NUMBER:
        return value
    choices = (US,) if fact.sort is Sort.KINGDOM else fact.choices
    written = slug(str(value)[:LONGEST_NAME])
    for choice in choices:
        if slug(choice) == written:
            return choice
    if fact.choices:
        spot.fault(f'"{written}" is not one of its values. {suggestion(written, choices)}')
    else:
        other = {Sort.KINGDOM: f'"{US}", ', Sort.NUMBER: "a whole number, "}.get(fact.sort, "")
        spot.fault(f"Write {other}true or false here.")
    return False
