"""When two words are the same word."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import combining, normalize

_VARIANTS = {
    "alliances": "alliance",
    "armies": "army",
    "assassination": "assassinate",
    "center": "centre",
    "defense": "defence",
    "intend": "intent",
    "intention": "intent",
    "kidnapping": "kidnap",
    "cancelled": "cancel",
    "prophecy": "prophesy",
    "reincarnate": "reincarnation",
    "spies": "spy",
}
_ENDING = re.compile(r"(?<=...)(?:ely|ing|ed|es|e|(?<!s)s)$")
_SHORTEST = 4  # letters in a word whose misspelling can be recognised
_LONG = 8  # letters in a word that is still plain after two slips


def fold(text: str) -> str:
    """Without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    letters = normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not combining(each) and each not in "'’")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What "raise", "raised" and "raises" share. The word is already folded."""
    return _ENDING.sub("", _VARIANTS.get(word, word))


def near(typed: str, words: Iterable[str]) -> list[str]:
    """The words of which this could be a misspelling."""
    if len(typed) < _SHORTEST:
        return []
    letters = set(typed)
    return [
        word
        for word in words
        if len(word) >= _SHORTEST
        and len(letters.difference(word)) <= 2  # which quickly rules out nearly all
        and _within(typed, word, 2 if len(word) >= _LONG else 1)
    ]


def _within(typed: str, word: str, slips: int) -> bool:
    """A slip is a letter added, dropped or changed, or two letters swapped."""
    if abs(len(typed) - len(word)) > slips:
        return False
    same = 0
    for one, other in zip(typed, word, strict=False):
        if one != other:
            break
        same += 1
    typed, word = typed[same:], word[same:]
    if not typed or not word:
        return True
    if slips == 1:
        swapped = typed[1::-1] + typed[2:]
        return typed[1:] in (word, word[1:]) or word[1:] == typed or swapped == word
    mended = (typed[1:], word[0] + typed, word[0] + typed[1:], typed[1::-1] + typed[2:])
    return any(_within(each, word, slips - 1) for each in mended)
