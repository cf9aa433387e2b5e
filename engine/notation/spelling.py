"""When two words are the same word."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_VARIANTS = {
    "activate": "active",
    "alliances": "alliance",
    "armies": "army",
    "assassination": "assassinate",
    "center": "centre",
    "defense": "defence",
    "dwarves": "dwarf",
    "elves": "elf",
    "harpies": "harpy",
    "intend": "intent",
    "intention": "intent",
    "kidnapping": "kidnap",
    "cancelled": "cancel",
    "prophecy": "prophesy",
    "reincarnate": "reincarnation",
    "spies": "spy",
    "wolves": "wolf",
}
_ENDING = re.compile(r"(?<=...)(?:ely|ing|ed|es|e|(?<!s)s)$")
_SHORTEST = 4  # letters in a word whose misspelling can be recognised
_LONG = 8  # letters in a word that is still plain after two slips


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What "raise", "raised" and "raises" share. The word is already folded."""
    return _ENDING.sub("", _VARIANTS.get(word, word))


def near(typed: str, words: Sequence[str]) -> list[str]:
    """The words of which this could be a misspelling.

    A slip is a letter added, dropped or changed, or two letters swapped.
    """
    if len(typed) < _SHORTEST:
        return []
    found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=2, limit=None)
    return [word for word, slips, _ in found if len(word) >= (_LONG if slips == 2 else _SHORTEST)]
