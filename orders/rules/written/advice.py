"""What to tell a player whose line could not be read."""

from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import Any

from rapidfuzz import fuzz

from orders.rules.catalogue import order_kinds
from orders.rules.sheet.kinds import Kind, Noun
from orders.rules.sheet.order import Command, Order
from orders.rules.written.drafts import Name
from orders.rules.written.effort import ADVICE
from orders.rules.written.grammar import Form, Word, clause_forms, order_forms
from orders.rules.written.matching import match_clauses
from orders.rules.written.tokens import Sort, Tokens, candidates
from orders.rules.written.values import read_value

NOT_AN_ORDER = "This is not an order. If it is a remark, begin the line with #."
_MOST_SUGGESTIONS = 3
_MOST_WORDS = 24  # of a line, that are looked at for a suggestion
_LIKE = 0.7  # how alike two words must be, from 0 to 1, for one to be suggested


def either(choices: Iterable[object]) -> str:
    quoted = [f"“{each}”" for each in choices]
    return " or ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))


def advise(line: Tokens, open_form: type[Order] | None) -> str:
    line = Tokens(line.line[: line[_MOST_WORDS].onward], line.effort)
    line.effort.spend(ADVICE)
    if open_form and (clause := _nearest_clause(line, open_form)):
        return clause
    if not open_form and (form := _form_with_clause(line)):
        return f"This belongs under the heading of a war form, such as “{_example(form)}”."
    if line.all and all(token.sort is Sort.NUMBER for token in line.all):
        return "A number alone could be a province or a troop. Write the whole order."
    doubts = [
        f"“{token.text}” could be {either(each.title() for each in meant)}."
        for token in line.all
        if token.sort is Sort.WORD and len(meant := candidates(token.text)) > 1
    ]
    if kinds := _nearest_orders(line):
        guesses = either(dict.fromkeys(_example(kind, line) for kind in kinds))
        return " ".join([*doubts[:1], f"Did you mean {guesses}?"])
    return NOT_AN_ORDER


def _form_with_clause(line: Tokens) -> type[Order] | None:
    if all(token.sort is Sort.NUMBER for token in line.all) and len(line) < 3:
        return None
    forms = (kind for kind in order_kinds().values() if kind.clauses)
    return next((k for k in forms if (found := match_clauses(line, 0, k)) and found.value), None)


def begins_a_clause(line: Tokens, kind: type[Order]) -> str | None:
    """The clause whose label opens this line."""
    for form in clause_forms(kind):
        words = [part for part in form.parts if isinstance(part, Word)]
        if words and words[0].key == line[0].key and form.holds:
            return form.clause
    return None


def _nearest_clause(line: Tokens, kind: type[Order]) -> str | None:
    name = begins_a_clause(line, kind)
    if name is None:
        return None
    field = kind.fields()[name]
    shape = kind.clauses[name].format_map({name: _placeholder(name, field)})
    choices = {value: text for text, value in field.spellings}.values()
    among = f", with one of {', '.join(choices)}" if choices else ""
    return f"The form is read without this line. Write “{shape}”{among}."


def _nearest_orders(line: Tokens) -> list[type[Order]]:
    commanded = _subject_noun(line)
    scores: dict[type[Order], float] = {}
    for form in order_forms():
        if score := _likeness(line, form):
            first = form.parts[0]
            leads = None if isinstance(first, Word) else first.kind.noun
            if commanded and leads is commanded:
                score += 0.6
            elif commanded is None and not issubclass(form.kind, Command):
                score += 0.1
            scores[form.kind] = max(score, scores.get(form.kind, 0))
    ranked = sorted(scores, key=lambda kind: -scores[kind])[:_MOST_SUGGESTIONS]
    return [kind for kind in ranked if scores[kind] > scores[ranked[0]] - 0.35]


def _likeness(line: Tokens, form: Form) -> float:
    """How many of a form's words the line seems to hold, less a little for each that it lacks."""
    words = [token for token in line.all if token.sort is Sort.WORD]
    if form.is_code:
        letters = [token.key for token in words if len(token.key) == 1]
        code = [word.text[0] for word in form.needs]
        return len(code) if letters == code and all(w.initial for w in form.needs) else 0
    held = [
        1 if word.key in line.keys else max((_alike(t.key, word.key) for t in words), default=0)
        for word in form.needs
    ]
    return max(sum(held) - 0.2 * held.count(0), 0.01) if any(held) else 0


@lru_cache(maxsize=4096)
def _alike(typed: str, word: str) -> float:
    if len(typed) < 3 or typed[0] != word[0]:
        return 0
    ratio = _LIKE if word.startswith(typed) else fuzz.ratio(typed[:20], word) / 100
    return ratio if ratio >= _LIKE else 0


def _subject_noun(line: Tokens) -> Noun | None:
    for form in order_forms():
        if issubclass(form.kind, Command) and form.slots:
            kind = form.slots[0].kind
            if any(not isinstance(each.value, Name) for each in read_value(line, 0, kind)):
                return kind.noun
    return None


def _example(kind: type[Order], line: Tokens | None = None) -> str:
    """An order's words, with whatever values the line offers, and a placeholder for each other."""
    phrasing, fields = kind.lead + kind.words, kind.fields()
    wanted = [name for _, name, _, _ in Formatter().parse(phrasing) if name]
    texts = {name: _placeholder(name, fields[name]) for name in wanted}
    at = 0
    while line and at < len(line):
        step = at + 1
        for name in wanted:
            if kind.lead.strip("{} ") == name and at > 0:
                continue
            if found := _plain_value(line, at, fields[name]):
                texts[name], step = found
                wanted.remove(name)
                break
        else:
            # The number in a code that has no place here is not a province.
            step += 2 * (line[at].sort is Sort.WORD and line.after_hyphen(at + 1) > at + 1)
        at = step
    return phrasing.format_map(texts)


def _plain_value(line: Tokens, at: int, kind: Kind[Any]) -> tuple[str, int] | None:
    is_code = line[at].text.isupper() and line[at + 1].sort is not Sort.DASH
    if kind.noun is Noun.TEXT or (kind.noun is Noun.KINGDOM and not is_code):
        return None
    for found in read_value(line, at, kind):
        if not isinstance(found.value, Name) and not found.captions:
            return kind.write(found.value), found.end
    return None


def _placeholder(name: str, kind: Kind[Any]) -> str:
    named = kind.noun in (Noun.CHOICE, Noun.NUMBER, Noun.TEXT, Noun.LIST)
    return f"<{name.replace('_', ' ') if named else kind.noun.label}>"
