"""Splitting a line into tokens: words, numbers and punctuation."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from engine.notation import phrasings
from engine.notation.cleanup import BLANK, OPENED, QUOTATION
from engine.notation.grammar import SMALL, stems, vocabulary, vocabulary_stems
from engine.notation.spelling import near, stem
from engine.notation.step_limit import SPELLING, TOKEN, StepLimit
from engine.world.text import fold


class TokenKind(Enum):
    QUOTED = auto()
    FORM_NUMBER = auto()  # the 1 of "Invasion #1", which is no province
    NUMBER = auto()
    WORD = auto()
    MINUS = auto()
    DASH = auto()
    COMMA = auto()
    SEMICOLON = auto()
    SLASH = auto()
    PAUSE = auto()  # a colon or a full stop
    BRACKET = auto()  # what follows stood in parentheses
    BLANK = auto()  # a ruled space with nothing written on it
    OTHER = auto()
    END = auto()


class LineToken(NamedTuple):
    kind: TokenKind
    text: str
    key: str = ""  # a word's stem
    meant: str = ""  # the one word of the vocabulary of which it is a misspelling
    glued: bool = False  # no space comes before it
    onward: int = 0  # where it begins in the line


_TOKEN = re.compile(
    rf"""(?P<QUOTED>{QUOTATION})
    | (?:(?<=invasion\ \#)|(?<=battle\ \#))(?P<FORM_NUMBER>[0-9]{{1,9}}(?![0-9]))
    | (?P<BLANK>{BLANK})
    | (?P<BRACKET>{OPENED})
    | (?P<NUMBER>(?<![0-9])[0-9]{{1,9}}(?![0-9]|\.[0-9]))
    | (?P<WORD>far(?=sight)|set(?=piece)|[^\W\d_]+(?:'[^\W\d_]+)*'?)
    | (?P<MINUS>(?<![^ ])-(?=[0-9]))
    | (?P<PAUSE>[-=]+>|[:.=!→])
    | (?P<DASH>-+)
    | (?P<COMMA>[,&+])
    | (?P<SEMICOLON>;)
    | (?P<SLASH>/)
    | (?P<OTHER>[0-9]+(?:\.[0-9]+)?|[^\s_\#*\[\]|'])""",
    re.VERBOSE | re.IGNORECASE,
)
PUNCTUATION = (TokenKind.DASH, TokenKind.COMMA, TokenKind.PAUSE)
_SKIPPED = (*PUNCTUATION, TokenKind.BRACKET)


class Tokens:
    """The tokens of one line.

    Indexing past the last token gives the end of the line. Raises `TooTangledError`.
    """

    def __init__(self, line: str, steps: StepLimit) -> None:
        self.line, self.steps = line, steps
        self.all: list[LineToken] = []
        end = -1
        steps.spend(len(line) // 2)
        for found in _TOKEN.finditer(line):
            kind = TokenKind[str(found.lastgroup)]
            key, meant = _understand(found[0]) if kind is TokenKind.WORD else ("", "")
            key = "/" if kind is TokenKind.SLASH else key
            steps.spend(TOKEN + SPELLING * (len(key) > 2 and key not in known_stems()))
            self.all.append(
                LineToken(kind, found[0], key, meant, found.start() == end, found.start())
            )
            end = found.end()
        self._end = LineToken(TokenKind.END, "", onward=len(line))
        self.keys = {token.key for token in self.all} | {
            stem(token.meant) for token in self.all if token.meant
        }
        self.keys.update(filter(None, map(self.compound, range(len(self.all)))))

    def __getitem__(self, at: int) -> LineToken:
        self.steps.spend(1)
        return self.all[at] if at < len(self.all) else self._end

    def __len__(self) -> int:
        return len(self.all)

    def is_small(self, at: int) -> bool:
        token = self[at]
        return token.kind in _SKIPPED or token.key in SMALL

    def skip(self, at: int, also: frozenset[str] = frozenset()) -> int:
        """The next token that says something."""
        while self.is_small(at) or self[at].key in also:
            at += 1
        return at

    def ends_at(self, at: int) -> bool:
        at = self.skip(at)
        return at + (self[at].kind is TokenKind.SEMICOLON) >= len(self.all)

    def after_hyphen(self, at: int) -> int:
        return at + (self[at].kind is TokenKind.DASH and self[at].glued and self[at + 1].glued)

    def compound(self, at: int) -> str:
        """The stem of two words taken as one: "counter spy", "war-pact"."""
        first, second = self[at], self[self.after_hyphen(at + 1)]
        if len(first.key) < 3 or len(second.key) < 3:
            return ""
        return stem(f"{first.text}{second.text}".lower())

    def text(self, start: int, end: int) -> str:
        return "".join(" " * (not each.glued) + each.text for each in self.all[start:end]).strip()


@lru_cache(maxsize=4096)
def candidates(word: str) -> list[str]:
    """The words of the vocabulary that this could be a misspelling of, one for each stem."""
    word = fold(word)
    if stem(word) in known_stems():
        return []
    found = {stem(each): each for each in near(word, _of_length(len(word)))}
    usual = [each for key, each in found.items() if key in vocabulary_stems()]
    # A word of an optional rule is meant only if no usual one could be.
    return usual or [each for each in found.values() if each[0] == word[0] and len(found) == 1]


@lru_cache(maxsize=4096)
def _understand(text: str) -> tuple[str, str]:
    word, meant = fold(text), candidates(text)
    # A slip in the first letter too often makes another word: "evade", "attach".
    sure = len(meant) == 1 and meant[0][0] == word[0]
    return stem(word) or text, meant[0] if sure else ""


@cache
def known_stems() -> frozenset[str]:
    common = stems(f"{phrasings.NOT_IN_NAMES} {phrasings.WARLIKE} {phrasings.COUNTS}")
    return frozenset(vocabulary().values()) | SMALL | common


@lru_cache(maxsize=32)
def _of_length(letters: int) -> list[str]:
    return [word for word in vocabulary() if abs(len(word) - letters) <= 2]
