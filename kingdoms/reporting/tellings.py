"""Chooses among a scenario's own tellings, and fills in their placeholders.

A telling is text from an untrusted folder. It is escaped, and is never run as a template or as a
format string. One that cannot be filled in is passed over, since an imported game's are unchecked.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from engine.catalogue.placeholders import (
    PODIUM,
    PRONOUNS,
    US,
    Placeholder,
    Sort,
    choice_name,
    tellable,
)
from engine.events import Event
from engine.events.realm import StandingsPublished
from engine.view.report import Report
from engine.world.scenario import Scenario
from engine.world.tellings import MOST_PLACEHOLDERS, PLACEHOLDER, Telling
from engine.world.terms import Gender, KingdomCode, Rating, Season
from engine.world.words import WorldWords
from kingdoms.reporting.mentions import other_court

_FEMININE = dict(zip(PRONOUNS, ("she", "her", "her"), strict=True))
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?][”’\"']? )[“‘\"']?$")

# Words for a placeholder, from its name, declaration and value, and whether it opens a sentence.
Show = Callable[[str, Placeholder, Any, bool], str]


def facts_of(event: Event, scenario: Scenario, reader: KingdomCode | None) -> dict[str, Any]:
    """The value of each of an event's placeholders."""
    known = tellable()[event.kind()].items()
    facts = {name: attrgetter(each.path)(event) for name, each in known if each.path}
    if (number := getattr(event, "adventure", None)) is not None:
        quest = scenario.adventures[number]
        facts |= {"adventure": quest.name, "foe": quest.foe}
    if isinstance(event, StandingsPublished):
        for place, each in zip(PODIUM, event.standings, strict=False):
            facts |= {place: each.kingdom, f"{place}_score": each.rating}
    return {"court": reader and other_court(event, reader)} | facts


def facts_of_passage(report: Report, given: Mapping[str, Any]) -> dict[str, Any]:
    """The value of each of a passage's placeholders. `given` are those of our own template."""
    view, date = report.view, report.played or report.view.today
    monarch, ending = view.court.characters.get(view.court.monarch), view.ending
    change = given.get("change", 0)
    return {
        "kingdom": view.kingdom,
        "monarch": monarch and monarch.person,
        "capital": view.capital,
        "year": date.year,
        "season": date.season,
        "money": view.treasury.talents,
        "rating": view.standing.rating,
        "rated": view.treasury.rating,
        "gain": max(0, change),
        "loss": max(0, -change),
        "first": report.played is None,
        "last": ending is not None,
        "cause": ending and ending.cause,
        "winner": ending.standings[0].kingdom if ending and ending.standings else None,
        **given,
        "owed": max(0, -view.treasury.talents),
    }


def in_plain_words(words: WorldWords, name: str, placeholder: Placeholder, value: Any) -> str:
    """One number, choice or name."""
    if isinstance(value, Season):
        return words.season(value)
    if placeholder.sort is Sort.CHOICE:
        return value.name if isinstance(value, Rating) else str(value.label)
    return f"{value:,}" if placeholder.sort is Sort.NUMBER and name != "year" else str(value)


@dataclass(frozen=True)
class Teller:
    """The tellings of one event or passage, for one reader."""

    scenario: Scenario
    reader: KingdomCode | None
    kind: str
    facts: Mapping[str, Any]

    def text(self, variant: int) -> str | None:
        """Of the first telling whose conditions hold, and whose placeholders have values."""
        for telling in self._apt():
            if texts := [text for text in telling.texts if self._can_fill(text)]:
                number = self.facts.get(telling.by)
                if isinstance(number, int):
                    return texts[min(max(number, 1), len(texts)) - 1]
                return texts[variant % len(texts)]
        return None

    def headline(self) -> str | None:
        headlines = (each.headline for each in self._apt() if each.headline)
        return next(filter(self._can_fill, headlines), None)

    def pieces(self, text: str, show: Show) -> Iterator[str]:
        """A text's own words and its placeholders' in turn, for the caller to escape and join."""
        done = 0
        for found in PLACEHOLDER.finditer(text):
            yield text[done : found.start()]
            done = found.end()
            name, _, pronoun = found[1].partition(".")
            value = self.facts.get(name)
            opens = bool(_OPENS_A_SENTENCE.search(text[: found.start()]))
            if found[2] is not None:
                yield found[2] if _how_many(value) == 1 else found[3]
            elif pronoun:
                said = _FEMININE[pronoun] if self.facts[name].gender is Gender.FEMALE else pronoun
                yield said.capitalize() if opens else said
            else:
                yield show(name, self._known[name], value, opens)
        yield text[done:]

    @property
    def _known(self) -> Mapping[str, Placeholder]:
        return tellable()[self.kind]

    def _apt(self) -> Iterator[Telling]:
        for telling in self.scenario.tellings.get(self.kind, ()):
            conditions = telling.when.items()
            if all(any(self._is(name, each) for each in wanted) for name, wanted in conditions):
                yield telling

    def _is(self, name: str, wanted: bool | int | str) -> bool:
        value = self.facts.get(name)
        if isinstance(wanted, bool):
            return bool(value) is wanted
        if value is None or name not in self._known:
            return False
        values = value if self._known[name].several else [value]
        if self._known[name].sort is Sort.CHOICE:
            return any(choice_name(each) == wanted for each in values)
        return (self.reader if wanted == US else wanted) in values

    def _can_fill(self, text: str) -> bool:
        wanted = PLACEHOLDER.findall(text)
        return len(wanted) <= MOST_PLACEHOLDERS and all(self._has(each[0]) for each in wanted)

    def _has(self, placeholder: str) -> bool:
        name, _, pronoun = placeholder.partition(".")
        if (known := self._known.get(name)) is None or known.sort is Sort.FLAG:
            return False
        if pronoun and (pronoun not in PRONOUNS or known.sort is not Sort.PERSON or known.several):
            return False
        if known.sort is Sort.ACCOUNT and not known.path:
            return True
        value = self.facts.get(name)
        return value is not None and not (isinstance(value, Sized) and len(value) == 0)


def _how_many(value: Any) -> Any:
    if isinstance(value, dict):
        return sum(value.values())
    return len(value) if isinstance(value, Sized) else value
