"""The phrases in which battles are told and rulers speak: the usual ones, and phrases.toml's."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from engine.scenarios.faults import UNPRINTABLE, FileSpot, suggestion
from engine.scenarios.limits import LONGEST_NAME
from engine.world.scenario import Scenario
from engine.world.tellings import LONGEST_PHRASE, PhraseLists

BATTLE, SPEECH = BOOKS = ("battle", "speech")
ANY = "any"  # the list that suits every setting, troop and manner
MOST_IN_A_LIST = 50
_AT_SEA = "sea"
_SIDES = frozenset(("we", "us", "our", "they", "them", "their"))
_PRONOUNS = frozenset(("he", "him", "his"))
_BRACED = re.compile(r"\{[^{}]*\}|[{}]")
_LISTED = "`hyboria scenario phrases` lists them all."

Choices = Mapping[str, Sequence[str]]  # a topic's phrases, by the name of their list


@cache
def usual_phrases(book: str) -> Mapping[str, Choices]:
    """By topic."""
    files = sorted((Path(__file__).with_name("usual-phrases") / book).glob("*.toml"))
    return {
        topic: lists
        for file in files
        for topic, lists in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def phrases_in(scenario: Scenario, book: str, topic: str) -> Choices:
    """The world's own if it has any, and each is safe to give to `str.format`.

    They are checked again here, since an imported game's have not been.
    """
    usual, own = usual_phrases(book)[topic], scenario.phrases.get(book, {}).get(topic, {})
    sound = {
        name: kept
        for name, phrases in own.items()
        if (kept := [each for each in phrases if not any(_misuses(each, book, topic))])
    }
    if not _covers_all(sound, book):
        return usual
    # Words that were written for land would not do at sea.
    return {name: usual[name] for name in usual if name == _AT_SEA} | sound


def read_phrases(data: Any, spot: FileSpot) -> dict[str, dict[str, PhraseLists]]:
    books = {}
    for written, topics in data.items():
        book = written.lower()
        if book not in BOOKS:
            (spot / written).fault("There is no such table. Put it under [battle] or [speech].")
        elif not isinstance(topics, dict):
            (spot / written).fault(f"Write a table here: [{book}], with a line for each topic.")
        else:
            books[book] = dict(_topics(topics, book, spot / written))
    return books


def _topics(topics: dict[str, Any], book: str, spot: FileSpot) -> Iterator[tuple[str, PhraseLists]]:
    known = {topic.lower(): topic for topic in usual_phrases(book)}
    for written, entry in topics.items():
        if topic := known.get(written.lower().replace(" ", "-")):
            yield topic, _lists(entry, book, topic, spot / written)
        else:
            near = suggestion(written[:LONGEST_NAME], known.values())
            advice = f"{near} {_LISTED}" if near.endswith("?") else _LISTED
            (spot / written).fault(f"There is no such topic. {advice}")


def _lists(entry: object, book: str, topic: str, spot: FileSpot) -> PhraseLists:
    """A list alone stands for a table with only `any`."""
    if not isinstance(entry, dict):
        return {ANY: _phrases(entry, book, topic, spot)}
    known, lists = _list_names(book), {}
    for name, phrases in entry.items():
        if name.lower() in known:
            lists[name.lower()] = _phrases(phrases, book, topic, spot / name)
        else:
            (spot / name).fault(f"There is no such list. {suggestion(name[:LONGEST_NAME], known)}")
    if not _covers_all(lists, book):
        (spot / ANY).fault("This list is missing. Add it, for when no other applies.")
    return lists


@cache
def _list_names(book: str) -> tuple[str, ...]:
    return tuple(sorted({name for lists in usual_phrases(book).values() for name in lists}))


def _covers_all(lists: Choices, book: str) -> bool:
    """A speech needs no `any` if every manner has a list."""
    return ANY in lists or (book == SPEECH and {ANY, *lists} >= set(_list_names(book)))


def _phrases(entry: object, book: str, topic: str, spot: FileSpot) -> tuple[str, ...]:
    listed = entry if isinstance(entry, list) else [entry]
    if not 1 <= len(listed) <= MOST_IN_A_LIST:
        spot.fault(f"This has {len(listed):,} phrases. Give from 1 to {MOST_IN_A_LIST}.")
    phrases = []
    for number, written in enumerate(listed[:MOST_IN_A_LIST], 1):
        place = spot.item(f"#{number}") if isinstance(entry, list) else spot
        phrases.append(" ".join(written.split()) if isinstance(written, str) else "")
        for problem in _misuses(phrases[-1], book, topic):
            place.fault(problem)
    return tuple(phrases)


def _misuses(phrase: str, book: str, topic: str) -> Iterator[str]:
    if not phrase:
        yield "Write some text in quotes here."
    elif len(phrase) > LONGEST_PHRASE:
        yield f"This has {len(phrase):,} characters. Shorten it to {LONGEST_PHRASE}."
    elif odd := UNPRINTABLE.search(phrase):
        yield f"Remove the invisible character U+{ord(odd[0]):04X}."
    else:
        needed, allowed = _placeholders(book, topic)
        used = _placeholders_of(phrase)
        if "" in used:
            yield "A brace stands alone or is empty. Braces may only go round a placeholder."
        elif strays := sorted(used - allowed):
            hint = suggestion(strays[0], sorted(allowed))
            yield f"There is no placeholder {{{strays[0]}}} here. {hint}"
        elif missing := sorted(needed - used):
            yield f"The reader needs {{{missing[0]}}} here. Put it in."


@cache
def _placeholders(book: str, topic: str) -> tuple[frozenset[str], frozenset[str]]:
    """Those that a phrase must have, since all the usual ones do, and those that it may."""
    lists = usual_phrases(book)[topic].values()
    used = [_placeholders_of(phrase) for phrases in lists for phrase in phrases]
    allowed = frozenset.union(*used)
    if book == BATTLE:
        allowed |= _SIDES | _PRONOUNS if "person" in allowed else _SIDES
    return frozenset.intersection(*used) - _SIDES - _PRONOUNS, allowed


def _placeholders_of(phrase: str) -> frozenset[str]:
    return frozenset(braced[1:-1] for braced in _BRACED.findall(phrase))
