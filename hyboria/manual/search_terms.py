"""From words as people type them to the terms by which the manual is searched."""

import re
from functools import lru_cache

from engine.world.text import fold

# They make a question, and say nothing of its subject.
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about all am an and another any anyone are as at be been best but by can cant could
        did didnt do does doesnt dont else explain first for from get gets go goes had happen
        happens has have how i if im in into is isnt it its just many me mean means more much must
        my need not of on one or other our please s should so some somebody someone tell than that
        the their them then there they this to too up us use want was way we were what whats when
        where which who why will with wont work works would you your""",
    )
)
# The manual's word for a thing, and the words that players use for it. Both sides are read alike,
# so a word here finds the others of its line.
_SAME = {
    "alliance": "ally allied",
    "armour": "armor",
    "artefact": "artifact",
    "assassinate": "assassin assassination murder kill",
    "battle": "fight",
    "begin": "start",
    "captive": "captivity prisoner captured capture",
    "centre": "center",
    "conquest": "conquer",
    "death": "die dies died dead",
    "defence": "defense defend defender",
    "expense": "upkeep",
    "invasion": "invade invader attack",
    "letter": "message chat",
    "loyalty": "loyal happy",
    "magic": "spell sorcery",
    "manoeuvre": "maneuver",
    "monarch": "king queen",
    "move": "movement march",
    "navy": "fleet ship boat",
    "raise": "recruit hire buy",
    "rebellion": "rebel revolt",
    "resign": "quit leave",
    "revenue": "income tax earn",
    "rumour": "rumor",
    "spy": "spies espionage",
    "troop": "soldier unit",
    "victory": "win winner",
    "wealth": "money gold",
}
# The manual tells how to raise troops once, and not for each kind.
_TROOPS = (
    r"(?:(?:light|medium|heavy|horse) )?(?:archer|bowm[ae]n|cavalry|chariot|flyer|horsem[ae]n"
    r"|infantry|knight|mammoth|mercenar(?:y|ie)|pikem[ae]n|ship|spearm[ae]n)s?"
)
_PHRASES = (
    (
        rf"\b(build|buy|get|hir|rais|recruit|train)(e|t?ing)? (more |new |some )?{_TROOPS}\b",
        "raise troops",
    ),
    (r"\b(get|getting|build|train) (more |new )?(?=troop|soldier|unit)", "raise "),
    (r"\b(get|make) (more )?(money|gold|talents)\b", "revenue"),
    (r"\b(run )?out of (money|gold|talents)\b|\bbankrupt\b", "debt"),
    (r"\be-mail", "email"),
)
SHORTEST_STEM = 3


def terms_in(text: str) -> list[str]:
    return [term_of(word) for word in words_in(text)]


def terms_asked(query: str) -> list[str]:
    """Those that name its subject, or all of them if none does."""
    words = words_in(query)
    subject = [word for word in words if word not in _FILLERS] or words
    return list(dict.fromkeys(map(term_of, subject)))


def words_in(text: str) -> list[str]:
    text = fold(re.sub("['’]", "", text))
    for phrase, word in _PHRASES:
        text = re.sub(phrase, word, text)
    return re.findall(r"\w+", text)


def is_question(query: str) -> bool:
    return not _FILLERS.isdisjoint(words_in(query)[:1])


@lru_cache(maxsize=8192)
def term_of(word: str) -> str:
    stem = _stem(word)
    return _USUAL.get(stem, stem)


def _stem(word: str) -> str:
    """One form for "move", "moves", "moved" and "moving"."""
    for ending, left in (("ies$", "y"), ("(?<![su])s$", ""), ("(ing|(?<!e)ed|e)$", "")):
        if len(shorter := re.sub(ending, left, word)) >= SHORTEST_STEM:
            word = shorter
    return re.sub(r"(?<=..)([gmnpt])\1$", r"\1", word)


_USUAL = {_stem(word): _stem(usual) for usual, same in _SAME.items() for word in same.split()}
