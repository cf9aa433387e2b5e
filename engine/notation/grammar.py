"""The forms that a line may take, derived from the orders' declarations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Any

from engine.catalogue.orders import order_kinds
from engine.notation import phrasings
from engine.notation.spelling import stem
from engine.orders.sheet.kinds import Kind, many, named, number
from engine.orders.sheet.order import Order
from engine.world.terms import ArmyStatus
from engine.world.text import fold
from engine.world.tuning.rules import RuleSwitches

# Slots that are no field of the order.
IGNORED, STATUS, RESERVES = "_", "status", "reserves"
_OTHER_SLOTS: dict[str, Kind[Any]] = {
    IGNORED: number(0, 999),
    STATUS: named(ArmyStatus),
    RESERVES: many(number(1, 999)),
}
_SAYS_LITTLE = re.compile(r"\b(from|between|type|Cast)\b|(?<=\w )(Province|Kingdom)(?= \{)")


def stems(words: str) -> frozenset[str]:
    return frozenset(stem(fold(word)) for word in words.split())


SMALL = stems(phrasings.SMALL_WORDS)
_PRINTED_SMALL = SMALL - stems("cast spell")  # these two tell some orders from others


@dataclass(frozen=True)
class Word:
    text: str  # folded
    key: str  # its stem
    optional: bool = False
    initial: bool = False  # its first letter will do


@dataclass(frozen=True)
class Slot:
    name: str
    kind: Kind[Any]
    named: bool = False  # a number will not do
    whole: bool = False  # it takes the word "all", and no value


@dataclass(frozen=True)
class Form:
    kind: type[Order]
    parts: tuple[Word | Slot, ...]
    elsewhere: tuple[Word, ...] = ()  # needed, at no fixed place
    is_code: bool = False
    terse: bool = False
    clause: str = ""  # the field that it gives, if it is a clause
    holds: bool = True  # what it says of a clause that is a flag

    @cached_property
    def needs(self) -> tuple[Word, ...]:
        words = (part for part in self.parts if isinstance(part, Word) and not part.optional)
        return (*words, *self.elsewhere)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(part for part in self.parts if isinstance(part, Slot))


@cache
def order_forms() -> tuple[Form, ...]:
    return tuple(form for kind in order_kinds().values() for form in _forms_of(kind))


@cache
def usual_forms() -> tuple[Form, ...]:
    """Those of the orders that a world has unless it says otherwise.

    Only their words are kept out of names and signatures, so that a rule which few worlds have
    costs the others nothing: "Black Dragons" are troops, and "Rob" may sign his mail.
    """
    return tuple(form for form in order_forms() if RuleSwitches().allow(form.kind.rule))


@cache
def clause_forms(kind: type[Order]) -> tuple[Form, ...]:
    forms = []
    for name, words in kind.clauses.items():
        for phrasing in _alternatives((words, *phrasings.CLAUSES.get(name, ()))):
            forms.append(_form(kind, phrasing, clause=name))
        for phrasing in phrasings.DENIALS.get(name, ()):
            forms.append(_form(kind, phrasing, clause=name, holds=False))
    return tuple(forms)


@cache
def vocabulary() -> dict[str, str]:
    """Every word of every order and closed list, with its stem."""
    return _vocabulary_of(order_forms())


def _vocabulary_of(heads: tuple[Form, ...]) -> dict[str, str]:
    kinds = dict.fromkeys(form.kind for form in heads)
    forms = [*heads, *(form for kind in kinds for form in clause_forms(kind))]
    words = [word.text for form in forms for word in _words(form)]
    for form in forms:
        for slot in form.slots:
            words += [word for text in _spellings(slot.kind) for word in fold(text).split()]
    words += " ".join(phrasings.INTRODUCTIONS.values()).split()
    words += phrasings.PLEDGE_WORDS.split()
    return {word: stem(word) for word in words if word.isalpha()}


@cache
def vocabulary_stems() -> frozenset[str]:
    """Those of the usual orders."""
    return frozenset(_vocabulary_of(usual_forms()).values())


@cache
def order_words() -> frozenset[str]:
    """The stems of the usual orders' words. A name is never made of these alone."""
    return frozenset(word.key for form in usual_forms() for word in _words(form))


@cache
def verbs() -> frozenset[str]:
    """The stems with which the usual orders begin."""
    first = (form.needs[0].key for form in usual_forms() if form.needs and not form.is_code)
    return frozenset(first) - stems(phrasings.ALSO_IN_NAMES)


@cache
def optional_phrases() -> frozenset[frozenset[str]]:
    """The stems that each form of an order outside the usual ones needs."""
    usual = {form.kind for form in usual_forms()}
    spelt_out = (form for form in order_forms() if form.kind not in usual and not form.is_code)
    return frozenset(frozenset(word.key for word in form.needs) for form in spelt_out)


def _forms_of(kind: type[Order]) -> Iterator[Form]:
    yield _form(kind, kind.lead + _SAYS_LITTLE.sub(r"\g<0>?", kind.words))
    for phrasing in _alternatives((kind.code, *phrasings.ORDERS.get(kind.kind(), ()))):
        if not re.search(r"\b[A-Z]\b", phrasing):
            if phrasing != kind.words:
                has_subject = kind.lead.strip() in phrasing
                yield _form(kind, phrasing if has_subject else kind.lead + phrasing)
            continue
        yield Form(kind, tuple(_code(kind, kind.lead + phrasing)), is_code=True)
        run_together = re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", phrasing)
        if run_together != phrasing and SMALL.isdisjoint(fold(run_together).split()):
            yield Form(kind, tuple(_code(kind, kind.lead + run_together)), is_code=True)


def _alternatives(written: Iterable[str]) -> Iterator[str]:
    for phrasing in written:
        yield from map(" ".join, product(*(piece.split("|") for piece in phrasing.split())))


def _form(kind: type[Order], phrasing: str, *, clause: str = "", holds: bool = True) -> Form:
    parts: list[Word | Slot] = []
    elsewhere = []
    for piece in phrasing.removeprefix("~").split():
        text = fold(piece.strip("+?"))
        if piece.startswith("{"):
            parts.append(_slot(kind, piece))
        elif piece.startswith("+"):
            elsewhere.append(Word(text, stem(text)))
        elif stem(text) not in _PRINTED_SMALL:
            parts.append(Word(text, stem(text), optional=piece.endswith("?")))
    terse = phrasing.startswith("~")
    return Form(kind, tuple(parts), tuple(elsewhere), terse=terse, clause=clause, holds=holds)


def _code(kind: type[Order], code: str) -> Iterator[Word | Slot]:
    """Each letter of a code may also be spelt out, as the word that it stands for."""
    words = [fold(word) for word in kind.words.split() if word[0].isupper()]
    for piece in code.split():
        if piece.startswith("{"):
            yield _slot(kind, piece)
            continue
        letters = piece.lower()
        word = next((each for each in words if each[0] == letters), None)
        if word:
            words.remove(word)
        yield Word(word, stem(word), initial=True) if word else Word(letters, stem(letters))


def _slot(kind: type[Order], piece: str) -> Slot:
    name = piece.strip("{!*}")
    held = _OTHER_SLOTS.get(name) or kind.fields()[name]
    return Slot(name, held, named="!" in piece, whole="*" in piece)


def _words(form: Form) -> Iterable[Word]:
    spelt_out = (part for part in form.parts if isinstance(part, Word) and not form.is_code)
    return (*spelt_out, *form.elsewhere)


def _spellings(kind: Kind[Any]) -> Iterator[str]:
    yield from (text for text, _ in kind.spellings)
    for part in kind.parts:
        yield from _spellings(part)
