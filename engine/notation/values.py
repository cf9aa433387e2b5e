"""Reading one value, of any kind, at a place in a line."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from engine.notation import phrasings
from engine.notation.cleanup import OPENED
from engine.notation.grammar import SMALL, Word, order_words, stems, verbs
from engine.notation.parsed import AllSlaves, Caption, Name, Rest, TroopRange
from engine.notation.spelling import stem
from engine.notation.tokens import TokenKind, Tokens
from engine.orders.sheet.fields import AMOUNT
from engine.orders.sheet.kinds import Kind, Noun
from engine.world.terms import ArmyKind, Terrain
from engine.world.text import fold

# The reading that costs least is the one meant. A word is sooner a misspelling than a name.
SLIP, NAME_WORD = 1, 2
_LONGEST_NAME = 6  # words
_INSIDE_NAMES = stems("of the")
_NOT_IN_NAMES = frozenset(phrasings.NOT_IN_NAMES.split())
_INTRODUCTIONS = {Noun(noun): stems(words) for noun, words in phrasings.INTRODUCTIONS.items()}
_OFFICERS = {"cha": "CHA", "chancellor": "CHA", "adj": "ADJ", "adjutant": "ADJ"}
_THE_REST = stems("rest remaining remainder others all")
_OURS = stems("my our")
_NOTHING = stems("none nobody nothing no")
_COUNTS = {word: n for n, word in enumerate(phrasings.COUNTS.split(), 1)} | {"thirty": 30}
_MONEY = stems(phrasings.MONEY)
_LARGEST_NUMBER = 999_999_999  # that a token can be
_TERRAINS = frozenset(fold(terrain.label) for terrain in Terrain)


class ValueMatch(NamedTuple):
    """One way to read a value, and the index of the token after it."""

    value: Any
    end: int
    cost: int = 0
    captions: tuple[Caption, ...] = ()
    slips: tuple[tuple[str, str], ...] = ()  # as typed, and as meant

    def then(self, later: "ValueMatch", value: Any) -> "ValueMatch":
        return ValueMatch(
            value,
            later.end,
            self.cost + later.cost,
            self.captions + later.captions,
            self.slips + later.slips,
        )


def read_word(line: Tokens, at: int, word: Word) -> ValueMatch | None:
    """A word, after any small ones. The value says whether it was only an initial."""
    while True:
        token = line[at]
        if token.key == word.key:
            return ValueMatch(False, at + 1)
        if word.initial and token.key == word.text[0]:
            return ValueMatch(True, at + 1)
        if line.compound(at) == word.key:
            return ValueMatch(False, line.after_hyphen(at + 1) + 1)
        if token.meant and stem(token.meant) == word.key:
            return ValueMatch(False, at + 1, SLIP, slips=((token.text, token.meant),))
        if not line.is_small(at):
            return None
        at += 1


def read_value(line: Tokens, at: int, kind: Kind[Any]) -> Iterator[ValueMatch]:
    """Each way to read a value that is no list or pair."""
    if kind.noun is Noun.TEXT:
        yield from _text(line, at, kind)
    elif kind.noun is Noun.CHOICE:
        yield from _choice(line, at, kind)
    elif kind is AMOUNT:
        yield from _amount(line, line.skip(at))
    else:
        start = _introduced(line, at, kind.noun)
        for found in _READERS[kind.noun](line, start.end):
            yield start.then(found, found.value)


def read_nothing(line: Tokens, at: int) -> ValueMatch | None:
    """A dash, or a word such as "none"."""
    while line[at].kind in (TokenKind.PAUSE, TokenKind.BRACKET):
        at += 1
    at += line[at].kind is TokenKind.DASH and line[at + 1].key in _NOTHING
    if line[at].kind is TokenKind.DASH or line[at].key in _NOTHING:
        return ValueMatch(None, at + 1)
    return None


def read_all(line: Tokens, at: int) -> Iterator[ValueMatch]:
    """The "all of my" of "Sell all of my slaves"."""
    if line[at := line.skip(at)].key == "all":
        yield ValueMatch(AllSlaves(), line.skip(at + 1, _OURS))


def read_blank(line: Tokens, at: int) -> ValueMatch | None:
    """A colon or a ruled space, with no answer written after it."""
    end = at + (line[at].text == ":")
    end += line[end].kind is TokenKind.BLANK
    if end > at and line[end].kind in (TokenKind.END, TokenKind.COMMA):
        return ValueMatch(None, end)
    return None


def _introduced(line: Tokens, at: int, noun: Noun) -> ValueMatch:
    words = _INTRODUCTIONS[noun]
    start, at = at, line.skip(at, words)
    if noun is Noun.ARMY:  # the "IN" of a navy is also a small word
        navies = (n for n in range(start, at) if line[n].key == "in" and any(_army(line, n)))
        at = next(navies, at)
    if (token := line[at]).meant and stem(token.meant) in words:
        return ValueMatch(None, line.skip(at + 1, words), SLIP, slips=((token.text, token.meant),))
    return ValueMatch(None, at)


def _text(line: Tokens, at: int, kind: Kind[Any]) -> Iterator[ValueMatch]:
    if line[line.skip(at)].kind is TokenKind.QUOTED:
        at = line.skip(at)
        yield ValueMatch(kind.read(line[at].text), at + 1)
        return
    while line[at].kind in (TokenKind.PAUSE, TokenKind.DASH, TokenKind.BRACKET):
        at += 1
    rest = " ".join(line.line[line[at].onward :].split())
    if rest and '"' not in rest and OPENED not in rest:
        yield ValueMatch(rest, len(line), NAME_WORD)


def _choice(line: Tokens, at: int, kind: Kind[Any]) -> Iterator[ValueMatch]:
    for words, value in _spellings(kind):
        found = ValueMatch(value, at)
        for word in words:
            place = line.skip(found.end)
            if word.text.isdigit():
                step = ValueMatch(None, place + 1) if line[place].text == word.text else None
            else:
                step = read_word(line, found.end, word)
            if step is None:
                break
            found = found.then(step, value)
        else:
            yield found


@cache
def _spellings(kind: Kind[Any]) -> list[tuple[list[Word], Any]]:
    return [
        ([Word(word, stem(word)) for word in fold(text).split()], value)
        for text, value in kind.spellings
    ]


def _number(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if line[at].kind in (TokenKind.NUMBER, TokenKind.FORM_NUMBER):
        yield ValueMatch(int(line[at].text), at + 1)
    elif line[line.after_hyphen(at + 1)].text.lower() in _COUNTS:
        return  # in "twenty five" the five is no troop's name
    elif count := _COUNTS.get(line[at].text.lower()):
        yield ValueMatch(count, at + 1)


def _amount(line: Tokens, at: int) -> Iterator[ValueMatch]:
    """A number that may have commas between its thousands, and the money's name after it."""
    for found in _number(line, at):
        amount, end = found.value, found.end
        while len(line[at].text) <= 3 and _is_a_thousands_comma(line, end):
            amount, end = 1000 * amount + int(line[end + 1].text), end + 2
        if amount <= _LARGEST_NUMBER:
            yield ValueMatch(amount, end + (line[end].key in _MONEY))


def _is_a_thousands_comma(line: Tokens, at: int) -> bool:
    comma, digits = line[at], line[at + 1]
    glued = line[at - 1].kind is digits.kind is TokenKind.NUMBER and comma.glued and digits.glued
    return glued and comma.text == "," and len(digits.text) == 3


def _numbered(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if line[at].kind is TokenKind.NUMBER:
        yield ValueMatch(int(line[at].text), at + 1)


def _troop(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if line[at].key in _THE_REST:
        yield ValueMatch(Rest(), line.skip(at, _THE_REST | _INTRODUCTIONS[Noun.TROOP]))
    for first in _numbered(line, at):
        link = line[at + 1]
        if link.kind in (TokenKind.DASH, TokenKind.MINUS) or link.key in ("to", "through", "thru"):
            for last in _numbered(line, at + 2):
                yield ValueMatch(TroopRange(first.value, last.value), last.end)
        yield first


def _army(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if line[at].text.upper() in tuple(ArmyKind):
        for found in _numbered(line, _past_dash(line, at + 1)):
            yield ValueMatch(ArmyKind(line[at].text.upper()).numbered(found.value), found.end)
    ordinal = line[at].kind is TokenKind.NUMBER and line[at + 1].key in ("st", "nd", "rd", "th")
    start = at + 2 * ordinal
    for kind in ArmyKind:
        if [line[start].key, line[start + 1].key] == [stem(word) for word in kind.label.split()]:
            for found in _numbered(line, at if ordinal else start + 2):
                yield ValueMatch(kind.numbered(found.value), max(found.end, start + 2))


def _past_dash(line: Tokens, at: int) -> int:
    return at + (line[at].kind in (TokenKind.DASH, TokenKind.MINUS))


def _is_code(line: Tokens, at: int) -> bool:
    text = line[at].text
    return len(text) == 4 and text.isascii() and text.isalpha()


def _is_common(line: Tokens, at: int) -> bool:
    token = line[at]
    return token.key in order_words() or token.key in SMALL or token.text.lower() in _NOT_IN_NAMES


def _character_code(line: Tokens, at: int) -> Iterator[ValueMatch]:
    place = _past_dash(line, at + 1)
    hyphenated = line.after_hyphen(at + 1) > at + 1
    if not _is_code(line, at) or (_is_common(line, at) and not hyphenated):
        return
    token = line[place]
    suffix = (
        int(token.text) if token.kind is TokenKind.NUMBER else _OFFICERS.get(token.text.lower())
    )
    if suffix is not None:
        # "Shem 9" could as well be a province's name and number.
        cost = 0 if token.glued or isinstance(suffix, str) else NAME_WORD
        yield ValueMatch(f"{line[at].text.upper()}-{suffix}", place + 1, cost)


def _kingdom_code(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if _is_code(line, at) and not _is_common(line, at):
        yield ValueMatch(line[at].text.upper(), at + 1)
    elif _is_code(line, at) and line[at].text.isupper() and not line.line.isupper():
        yield ValueMatch(line[at].text, at + 1, NAME_WORD)


def names(line: Tokens, at: int) -> Iterator[ValueMatch]:
    """A quotation, or each run of words from here that could be a name."""
    if line[at].kind is TokenKind.QUOTED:
        if text := " ".join(line[at].text[1:-1].replace("\\", " ").replace('"', " ").split()):
            yield ValueMatch(Name(text), at + 1)
        return
    end, distinctive = at, False
    for count in range(1, _LONGEST_NAME + 1):
        token = line[end]
        if not _may_be_in_a_name(line, end):
            return
        if line.after_hyphen(end + 1) > end + 1 and line[end + 2].kind is TokenKind.NUMBER:
            return  # the NEME of NEME-1 is part of a code
        if count > 1 and _is_code(line, end) and token.text.isupper() > line[at].text.isupper():
            return  # nor is the TURA of "Court of TURA" part of a name
        distinctive = distinctive or not _is_common(line, end)
        if distinctive and token.key not in _INSIDE_NAMES:
            yield ValueMatch(Name(line.text(at, end + 1)), end + 1, NAME_WORD * count)
        end = line.after_hyphen(end + 1)


def _may_be_in_a_name(line: Tokens, at: int) -> bool:
    token = line[at]
    if token.kind is not TokenKind.WORD or len(token.text) == 1 or token.key in verbs():
        return False
    if token.key in SMALL:
        return token.key in _INSIDE_NAMES or line.after_hyphen(at + 1) > at + 1  # Men-at-Arms
    return fold(token.text) not in _NOT_IN_NAMES


def _code_or_name(noun: Noun, code: "Reader") -> "Reader":
    def read(line: Tokens, at: int) -> Iterator[ValueMatch]:
        codes = list(code(line, at))
        yield from codes
        for name in names(line, at):
            unquoted = line[at].kind is TokenKind.WORD
            if noun is Noun.PROVINCE and unquoted and fold(name.value.text) in _TERRAINS:
                continue  # "Defence: Forest" gives a terrain, and no place
            if all(name.end != each.end for each in codes):
                yield name
            yield from _captioned(line, name, noun, code)

    return read


def _captioned(line: Tokens, name: ValueMatch, noun: Noun, code: "Reader") -> Iterator[ValueMatch]:
    """The code that follows a name."""
    at = name.end
    while line[at].key in _INTRODUCTIONS[noun] or line[at].kind is TokenKind.BRACKET:
        at += 1
    if noun is Noun.KINGDOM and (name.value.text.isupper() or not line[at].text.isupper()):
        return  # the "Kuru" of Uttara Kuru is no code
    for found in code(line, at):
        caption = Caption(noun, name.value.text, found.value)
        yield ValueMatch(found.value, found.end, name.cost + found.cost, (caption,))


Reader = Callable[[Tokens, int], Iterator[ValueMatch]]
_READERS: dict[Noun, Reader] = {
    Noun.NUMBER: _number,
    Noun.TROOP: _troop,
    Noun.ARMY: _army,
    Noun.PROVINCE: _code_or_name(Noun.PROVINCE, _numbered),
    Noun.TROOP_TYPE: _code_or_name(Noun.TROOP_TYPE, _numbered),
    Noun.CREATURE: _code_or_name(Noun.CREATURE, _numbered),
    Noun.ARTEFACT: _code_or_name(Noun.ARTEFACT, _numbered),
    Noun.KINGDOM: _code_or_name(Noun.KINGDOM, _kingdom_code),
    Noun.CHARACTER: _code_or_name(Noun.CHARACTER, _character_code),
}
