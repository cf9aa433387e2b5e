"""Reads words.toml, which holds the words in which a world differs from the usual ones."""

import re
from typing import Any

from msgspec import Struct, defstruct

from engine.scenarios.conversion import convert
from engine.scenarios.faults import FileSpot
from engine.world.text import fold
from engine.world.words import LONGEST_WORD, NOUNS, PLAIN_WORD, USUAL_WORDS, WorldWord, WorldWords


class WordEntry(Struct, forbid_unknown_fields=True):
    one: str
    many: str | None = None
    article: str | None = None


class EndingEntry(Struct, forbid_unknown_fields=True):
    name: str
    short: str | None = None


_ENTRIES: dict[str, Any] = dict.fromkeys(NOUNS, WordEntry | None) | {"ending": EndingEntry | None}
_FILE = defstruct(
    "WordsFile", [(name, form, None) for name, form in _ENTRIES.items()], forbid_unknown_fields=True
)


def read_words(data: Any, spot: FileSpot) -> WorldWords:
    tables = {key: _as_table(key, entry) for key, entry in data.items()}
    file: Any = convert(tables, _FILE, spot)
    if file is None:
        return USUAL_WORDS
    own: dict[str, Any] = {
        name: _noun(entry, spot / name) for name in NOUNS if (entry := getattr(file, name))
    }
    if ending := file.ending:
        own["ending"] = own["ending_in_short"] = _checked(ending.name, spot / "ending")
        if ending.short is not None:
            own["ending_in_short"] = _checked(ending.short, spot / "ending" / "short")
    words = WorldWords(**own)
    if fold(words.chancellor.one) == fold(words.adjutant.one):
        (spot / "adjutant").fault("Orders must tell the two officers apart. Give another title.")
    return words


def _as_table(key: str, entry: object) -> object:
    """A word alone stands for a table with only its first field."""
    if not isinstance(entry, str):
        return entry
    return {"name" if key.lower() == "ending" else "one": entry}


def _noun(entry: WordEntry, spot: FileSpot) -> WorldWord:
    one = _checked(entry.one, spot)
    many = _plural(one) if entry.many is None else _checked(entry.many, spot / "many")
    if entry.article not in (None, "a", "an"):
        (spot / "article").fault('Write "a" or "an".')
    if re.match(r"(an?|the) ", one, re.IGNORECASE):
        spot.fault(f'Leave out the article, and write "{one.partition(" ")[2]}".')
    vowel = fold(one).startswith(tuple("aeiou"))
    return WorldWord(one, many, entry.article or ("an" if vowel else "a"))


def _plural(one: str) -> str:
    head, of, rest = one.partition(" of ")
    if re.search(r"[^aeiou]y$", head):
        return f"{head[:-1]}ies{of}{rest}"
    return f"{head}{'es' if head.endswith(('s', 'x', 'z', 'ch', 'sh')) else 's'}{of}{rest}"


def _checked(written: str, spot: FileSpot) -> str:
    word = re.sub("^The ", "the ", " ".join(written.replace("'", "’").split()))
    if not re.match(PLAIN_WORD, word):
        spot.fault("Write a word of letters, with spaces, hyphens or apostrophes between them.")
    elif len(word) > LONGEST_WORD:
        spot.fault(f"This has {len(word)} characters. Shorten it to {LONGEST_WORD}.")
    return word
