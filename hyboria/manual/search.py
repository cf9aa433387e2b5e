"""Finding the passages of the manual that answer a few words or a whole question."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from math import fsum, log

from games.wording import Wording, active_words
from hyboria.manual.chapters import chapters
from hyboria.manual.editions import Edition
from hyboria.manual.entries import entries
from hyboria.manual.rendering import render_chapter
from hyboria.manual.search_terms import is_question, terms_asked, terms_in

MOST_FOUND = 30
EXCERPT = 220  # characters
USUAL_LENGTH = 150  # words in a passage
SHORTEST_GUESS = 4  # letters of a word that may be unfinished or misspelt
LIKENESS = 0.85  # of a misspelt word to the one that was meant
# What a term counts for in a heading, where any number of mentions in the text count for 1.
IN_TITLE, IN_WHOLE_TITLE, IN_PLACE = 0.6, 0.6, 0.15
# A question is best answered by a chapter that explains, and a name by the order that has it.
REFERENCE_CHAPTERS = ("api", "tables", "written-orders")
LESS_APT = 0.75
WEAKEST = 0.25  # of the best passage's score


@dataclass(frozen=True)
class SearchPassage:
    title: str
    place: str  # the chapter, or the sort of order
    text: str
    page: tuple[str, str]  # what `Edition.url` takes
    anchor: str = ""

    def url(self, edition: Edition) -> str:
        return f"{edition.url(*self.page)}#{self.anchor}".rstrip("#")

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(terms_in(f"{self.title} {self.text}"))

    @cached_property
    def headings(self) -> tuple[set[str], set[str]]:
        return set(terms_asked(self.title)), set(terms_asked(self.place))

    def aptness(self, *, question: bool) -> float:
        kind, name = self.page
        if kind == "order":
            return LESS_APT if question else 1 / LESS_APT
        return LESS_APT if name in REFERENCE_CHAPTERS else 1

    def score(self, weights: dict[str, float]) -> float:
        """Like BM25: each further mention adds less, and least in a long passage."""
        title, place = self.headings
        damping = 0.6 + 0.6 * self.counts.total() / USUAL_LENGTH
        share_of_title = len(title & weights.keys()) / (len(title) or 1)
        in_title = IN_TITLE + IN_WHOLE_TITLE * share_of_title**2
        found = {term: weight for term, weight in weights.items() if term in self.counts}
        points = fsum(
            weight
            * (
                self.counts[term] / (self.counts[term] + damping)
                + in_title * (term in title)
                + IN_PLACE * (term in place)
            )
            for term, weight in found.items()
        )
        return points * len(found) / len(weights)


def search(edition: Edition, query: str) -> list[tuple[SearchPassage, str]]:
    """The best first, with excerpts. A rare word counts for more than a common one."""
    passages, spread = _index(edition.of_any_game, active_words())
    terms = [known for term in terms_asked(query) if (known := _nearest(term, spread))]
    if not terms:
        return []
    weights = {term: log(1 + len(passages) / spread[term]) for term in terms}
    question = is_question(query)
    scored = [(each.score(weights) * each.aptness(question=question), each) for each in passages]
    scored.sort(key=lambda pair: -pair[0])
    found = [each for score, each in scored[:MOST_FOUND] if score >= WEAKEST * scored[0][0]]
    return [(each, _excerpt(each.text, weights)) for each in found]


def _nearest(term: str, spread: Counter[str]) -> str | None:
    """The term, or else the commonest that begins with it, or one that is spelt nearly so."""
    if term in spread:
        return term
    if len(term) < SHORTEST_GUESS:
        return None
    if longer := [each for each in spread if each.startswith(term)]:
        return max(longer, key=spread.__getitem__)
    return next(iter(get_close_matches(term, spread, 1, LIKENESS)), None)


def _excerpt(text: str, weights: dict[str, float]) -> str:
    """From the first of the sentences that have most of what was asked."""
    sentences = list(re.finditer(r"\S.*?(?:[.?!](?=\s)|$)", text, re.DOTALL))
    if len(text) <= EXCERPT or not sentences:
        return text
    best = max(sentences, key=lambda each: fsum(weights.get(t, 0) for t in set(terms_in(each[0]))))
    start = best.start()
    excerpt = text[start : start + EXCERPT]
    if start + EXCERPT < len(text):
        excerpt = excerpt.rpartition(" ")[0] + " …"
    return f"… {excerpt}" if start else excerpt


@lru_cache(maxsize=16)
def _index(edition: Edition, words: Wording | None) -> tuple[list[SearchPassage], Counter[str]]:
    """Every passage, and in how many of them each term stands."""
    passages = [
        SearchPassage(e.title, e.sort, " ".join(e.paragraphs), ("order", e.name))
        for e in entries(edition)
    ] + [
        SearchPassage(part.title, chapter.title, part.text, ("chapter", chapter.slug), part.anchor)
        for chapter in chapters(edition).values()
        if chapter.slug != "orders"  # it only lists the entries
        for part in render_chapter(chapter)
    ]
    return passages, Counter(term for passage in passages for term in passage.counts)
