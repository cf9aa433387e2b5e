"""Finding what a name stands for, among the names that a kingdom knows."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

from engine.notation.advice import either
from engine.notation.spelling import near, stem
from engine.optional.forging.fields import ARTEFACT
from engine.optional.summoning.fields import CREATURE
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import CHARACTER, KINGDOM, PROVINCE, SERVING_TYPE
from engine.orders.sheet.kinds import Kind, Noun
from engine.world.text import fold
from engine.world.words import USUAL_WORDS

Words = tuple[str, ...]
_UNSAID = frozenset(
    {"the", "lord", "lady", "king", "queen", "prince", "princess", "general", "sir", "count"}
)
_MOST_WORDS = 12  # of a text, in which a name is looked for
_SHOWN = 5  # of those that a name fits
_KINDS: dict[Noun, Kind[Any]] = {
    kind.noun: kind for kind in (CHARACTER, KINGDOM, PROVINCE, SERVING_TYPE, CREATURE, ARTEFACT)
}
_UNKNOWN = {
    Noun.CHARACTER: "You know of no character called “{}”. Give the code, such as {}-1.",
    Noun.KINGDOM: "There is no kingdom called “{}”. Give its four-letter code.",
    Noun.PROVINCE: "There is no province called “{}”. Give its number.",
    Noun.TROOP_TYPE: "You have no type of troop called “{}”. Give the type's number.",
    Noun.CREATURE: "There is no creature called “{}”. The manual lists them.",
    Noun.ARTEFACT: "There is no artefact called “{}”. Give its name as your report has it.",
}


class UnboundError(ValueError):
    """A name or other open value matches nothing, or more than one thing."""


class NameLookup:
    """Finds a province, kingdom, character, troop type, creature or artefact by its name.

    It reads only the View and the scenario, so a message gives nothing away.
    """

    def __init__(self, context: SheetContext) -> None:
        self.context = context
        self._fits: dict[tuple[Noun, str], list[list[Any]]] = {}

    def find(self, kind: Kind[Any], name: str) -> tuple[Any, bool]:
        """The one thing that a name fits, and whether it was written in full."""
        tiers = self._tiers(kind.noun, name)
        if kind.noun is Noun.ARTEFACT:
            # "Lance" means the one that can be forged, or that the court bears.
            usable = [[e for e in fits if not kind.fault(self.context, e)] for fits in tiers]
            tiers = usable if any(usable) else tiers
        for closeness, fits in enumerate(tiers):
            if len(fits) > 1 and kind.noun in (Noun.CHARACTER, Noun.TROOP_TYPE):
                # Only one of two namesakes may be of the right court, or a type that can be raised.
                fits = [each for each in fits if not kind.fault(self.context, each)] or fits
            if len(fits) > 1:
                labels = [self.label(kind.noun, each) for each in fits[:_SHOWN]]
                more = ", among others" * (len(fits) > _SHOWN)
                raise UnboundError(f"“{name}” could be {either(labels)}{more}. Say which.")
            if fits:
                return fits[0], closeness == 0
        unknown = self.context.scenario.words.say(_UNKNOWN[kind.noun])
        raise UnboundError(unknown.format(name, self.context.view.kingdom))

    def fitting(self, noun: Noun, name: str) -> list[Any]:
        """All that a name fits, in whole or in part."""
        whole, part, _ = self._tiers(noun, name)
        return whole + part

    def resembling(self, noun: Noun, name: str) -> list[Any]:
        """All that a name fits or, if it fits none, all of which it could be a misspelling."""
        return self.fitting(noun, name) or self._tiers(noun, name)[2]

    def mentioned(self, noun: Noun, text: str) -> list[Any]:
        """All whose whole name stands somewhere in a text."""
        words = re.findall(r"[^\W_]+", fold(text))[:_MOST_WORDS]
        runs = {"".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
        return _once(value for whole, _, value in self._entries[noun] if whole in runs)

    def label(self, noun: Noun, value: Any) -> str:
        if noun is Noun.KINGDOM and value in self.context.scenario.areas:
            return self.context.name(value)
        return _KINDS[noun].label(self.context, value)

    def _tiers(self, noun: Noun, name: str) -> list[list[Any]]:
        """What a name fits in whole, in part, and if it is misspelt."""
        if (noun, name) not in self._fits:
            typed, entries = _words(name), self._entries[noun]
            stems, joined = {stem(word) for word in typed}, "".join(typed)
            misspelt = set(near(joined, [whole for whole, _, _ in entries]))
            self._fits[noun, name] = [
                _once(value for whole, _, value in entries if whole == joined),
                _once(value for _, parts, value in entries if stems and stems <= parts),
                _once(value for whole, _, value in entries if whole in misspelt),
            ]
        return self._fits[noun, name]

    @cached_property
    def _entries(self) -> dict[Noun, list[tuple[str, frozenset[str], Any]]]:
        return {
            noun: [
                ("".join(words := _words(name)), frozenset(map(stem, words)), value)
                for name, value in listing(self.context)
            ]
            for noun, listing in _LISTINGS.items()
        }


def _words(name: str) -> Words:
    words = re.findall(r"[^\W_]+", fold(name))
    while len(words) > 1 and words[0] in _UNSAID:
        del words[0]
    return tuple(words)


def _once(values: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(values))


def _characters(context: SheetContext) -> Iterator[tuple[str, Any]]:
    court = context.view.court
    people = [
        *(each.person for each in court.characters.values()),
        *court.fallen,
        *(each.person for each in court.prisoners.values()),
        *(
            seen.fact.person
            for seen in context.view.intel.characters.values()
            if not seen.fact.dead
        ),
    ]
    yield from ((person.name, person.id) for person in people)
    for words in (USUAL_WORDS, context.scenario.words):
        yield words.chancellor.one, f"{context.view.kingdom}-CHA"
        yield words.adjutant.one, f"{context.view.kingdom}-ADJ"


def _kingdoms(context: SheetContext) -> Iterator[tuple[str, Any]]:
    for code, realm in context.scenario.realms.items():
        yield from ((name, code) for name in (realm.name, realm.adjective, code))
    yield from ((area.name, code) for code, area in context.scenario.areas.items())


def _provinces(context: SheetContext) -> Iterator[tuple[str, Any]]:
    return ((land.name, land.id) for land in context.scenario.lands.values())


def _troop_types(context: SheetContext) -> Iterator[tuple[str, Any]]:
    for number in SERVING_TYPE.options(context):
        troop_type = context.troop_type(number)
        yield troop_type.name, number
        # With its name, so that a class alone is never closer than a name that holds the word.
        yield f"{troop_type.name} {troop_type.troop_class.label}", number


def _creatures(context: SheetContext) -> Iterator[tuple[str, Any]]:
    return ((name, number) for number, name in enumerate(context.scenario.creatures, 1))


def _artefacts(context: SheetContext) -> Iterator[tuple[str, Any]]:
    for number, artefact in enumerate(context.scenario.artefacts, 1):
        name = re.sub(r"(?i)^an? ", "", artefact.name)
        yield from ((each, number) for each in (name, name.replace("rmour", "rmor")))


_LISTINGS = {
    Noun.CHARACTER: _characters,
    Noun.KINGDOM: _kingdoms,
    Noun.PROVINCE: _provinces,
    Noun.TROOP_TYPE: _troop_types,
    Noun.CREATURE: _creatures,
    Noun.ARTEFACT: _artefacts,
}
