"""A world's own words for its money, officers, realms, armies, seasons and ending.

Our text is written in the usual words, and `say` puts a world's in their place. Give it only our
own literal text, before any name or anything that a person wrote is put in.
"""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from engine.world.terms import Season

LONGEST_WORD = 40  # characters
# It holds nothing that HTML, Markdown or a format string would read, so it needs no escaping.
PLAIN_WORD = r"^[^\W\d_](?:[^\W\d_]|[ ’-])*\Z"
PlainWord = Annotated[str, Meta(pattern=PLAIN_WORD, max_length=2 * LONGEST_WORD)]


class WorldWord(Struct, frozen=True, forbid_unknown_fields=True):
    """As it stands within a sentence."""

    one: PlainWord
    many: PlainWord
    article: PlainWord = "a"


class WorldWords(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    money: WorldWord = WorldWord("talent", "talents")
    kingdom: WorldWord = WorldWord("kingdom", "kingdoms")
    monarch: WorldWord = WorldWord("monarch", "monarchs")
    chancellor: WorldWord = WorldWord("Chancellor", "Chancellors")
    adjutant: WorldWord = WorldWord("Adjutant-General", "Adjutants-General", "an")
    capital: WorldWord = WorldWord("capital", "capitals")
    imperial: WorldWord = WorldWord("imperial", "imperials", "an")  # only of `_FORCES`
    omen: WorldWord = WorldWord("omen", "omens", "an")
    spring: WorldWord = WorldWord("spring", "springs")
    summer: WorldWord = WorldWord("summer", "summers")
    fall: WorldWord = WorldWord("fall", "falls")
    winter: WorldWord = WorldWord("winter", "winters")
    ending: PlainWord = "the Ice Age"
    ending_in_short: PlainWord = "the ice"

    def say(self, text: str) -> str:
        """Our text in these words. A placeholder such as `{kingdom}` is left as it is."""
        return text if self == USUAL_WORDS else _reworded(self, text)

    def season(self, season: Season) -> str:
        """`say` cannot tell the season from the fall of a city, so "fall" is asked for here."""
        return self.fall.one if season is Season.FALL else self.say(season.label)

    @property
    def ends_in_ice(self) -> bool:
        return self.ending == USUAL_WORDS.ending


USUAL_WORDS = WorldWords()
NOUNS = tuple(
    name for name in WorldWords.__struct_fields__ if type(getattr(USUAL_WORDS, name)) is WorldWord
)
# Goals, troops and crowns that are "imperial" are an empire's in every world.
_FORCES = (("army", "armies"), ("navy", "navies"), ("force", "forces"))


def _phrases(words: WorldWords) -> list[str]:
    """Every form in which our text may hold a word, in the same order for every world."""
    nouns: list[WorldWord] = [getattr(words, n) for n in NOUNS if n not in ("fall", "imperial")]
    sort = words.imperial
    nouns += [WorldWord(f"{sort.one} {a}", f"{sort.one} {b}", sort.article) for a, b in _FORCES]
    short = WorldWord("Adjutant", "Adjutants", "an")
    nouns.append(short if words.adjutant == USUAL_WORDS.adjutant else words.adjutant)
    phrases = [form for each in nouns for form in (each.one, each.many, _with_article(each))]
    phrases += [
        words.ending,
        words.ending.removeprefix("the ").strip() or words.ending,
        words.ending_in_short,
    ]
    return [*phrases, *(phrase[0].upper() + phrase[1:] for phrase in phrases)]


def _with_article(noun: WorldWord) -> str:
    return f"{noun.article} {noun.one}"


_LONGEST_FIRST = sorted(set(_phrases(USUAL_WORDS)), key=lambda phrase: (-len(phrase), phrase))
# What stands after one of these signs is a placeholder, a field or an address.
USUAL_PHRASE = re.compile(
    r"(?<![\w{./#=-])(?:" + "|".join(_LONGEST_FIRST).replace(" ", r"\s+") + r")\b"
)


@lru_cache(maxsize=64)
def _replacements(words: WorldWords) -> dict[str, str]:
    """A title has two entries. The later wins, whose capital lets it begin a sentence."""
    return dict(zip(_phrases(USUAL_WORDS), _phrases(words), strict=True))


@lru_cache(maxsize=8192)
def _reworded(words: WorldWords, text: str) -> str:
    own = _replacements(words)
    return USUAL_PHRASE.sub(lambda found: own[" ".join(found[0].split())], text)
