"""What to tell a player whose line could not be read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import fsum
from string import Formatter
from typing import Any

from rapidfuzz import fuzz

from engine.notation import phrasings
from engine.notation.brackets import open_parentheses
from engine.notation.grammar import (
    SMALL,
    Form,
    Word,
    optional_phrases,
    order_forms,
    order_words,
    stems,
    usual_forms,
)
from engine.notation.headings import CODE
from engine.notation.matching import match_subjects
from engine.notation.offers import (
    advise_on_offer,
    begins_an_offer,
    has_a_pledge_word,
    speaks_of_a_truce,
)
from engine.notation.parsed import Name
from engine.notation.statements import form_with_clause, read_statements
from engine.notation.step_limit import ADVICE, StepLimit
from engine.notation.tokens import LineToken, TokenKind, Tokens, candidates, known_stems
from engine.notation.values import read_value
from engine.notation.war_forms import clause_begun_by, looks_like_a_row
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.sheet.fields import AMOUNT
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Command, Order
from engine.world.terms import ArmyStatus
from engine.world.tuning.rules import OptionalRule, RuleSwitches

NOT_AN_ORDER = "This is not an order. If it is a remark, begin the line with #."
_MOST_SUGGESTIONS = 3
_MOST_WORDS = 24  # of a line, that are looked at for a suggestion
_LIKE = 0.7  # how alike two words must be, from 0 to 1, for one to be suggested
_REVERSING = stems(f"{phrasings.REVERSING} end")
_DENYING = stems("no break")  # an order with one of these undoes what the same words would do
_VAGUE = SMALL | stems("intent")
_SAYING_LITTLE = stems("troop type province kingdom make send give put add set offer")
_TANGLED_NUMBERS = re.compile(r"\d ?- ?\d|\d ?x\b", re.IGNORECASE)
_HOSTILE = stems("curse disrupt avoid decline disband detach kidnap assassinate exile")
_ASKING = stems("from demand ask request accept receive collect")
_REPLYING = stems("accept refuse reject decline")
_GIVING = stems("gift tribute")
_EXAMPLES = {
    "lines": "1 2 - 3",
    "places": "Assign <character> to troop <number>",
    "posts": "Army commander: <character>",
    "spells": "<character> casts <spell>",
    "patrols": "Patrols: 2 of type 4",
}
_TAKING_BACK = (
    "No order takes another back. To withdraw one, leave it out or remove it on the sheet. To call "
    "off an attack that is prepared, write “Cancel” on its form."
)


def either(choices: Iterable[object]) -> str:
    quoted = [f"“{each}”" for each in choices]
    return " or ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))


def advise(text: str, open_form: type[Order] | None, steps: StepLimit) -> str:
    """The message for a line that could not be read, with a correction where one can be found."""
    steps.spend(ADVICE)
    line = Tokens(open_parentheses(text).text, steps)
    is_an_offer = begins_an_offer(text) and (has_a_pledge_word(line) or ":" in text)
    if is_an_offer or (speaks_of_a_truce(line) and not line.keys & _REPLYING):
        return advise_on_offer(line)
    line = Tokens(line.line[: line[_MOST_WORDS].onward], steps)
    if bracketed := _bracket_at_fault(text, open_form, steps):
        return (
            f"“{bracketed}” may change what is ordered, and cannot be read as part of it. "
            "Write the order as you mean it; a remark may follow a #."
        )
    if open_form and (clause := _nearest_clause(line, open_form)):
        return clause
    only_numbers = line.all and all(token.kind is TokenKind.NUMBER for token in line.all)
    if only_numbers and len(line) < 3:
        return "A number alone could be a province or a troop. Write the whole order."
    if form := form_with_clause(text, steps):
        where = "the heading of another war form" if open_form else "the heading of a war form"
        return f"This belongs under {where}, such as “{_example(form)}”."
    coded = (s for s, end in match_subjects(line) if line.ends_at(end) and CODE.search(text))
    if subjects := next(coded, None):
        return f"This gives no command. If none is meant, write “{subjects[0].value} (no orders)”."
    if line.keys & _GIVING and line.keys & _ASKING:
        return "Gifts and tribute can only be given. To ask, write “Ask <kingdom> for a Good gift”."
    doubts = [
        f"“{token.text}” could be {either(each.title() for each in meant)}."
        for token in line.all
        if token.kind is TokenKind.WORD and len(meant := candidates(token.text)) > 1
    ]
    if kinds := _nearest_orders(line, usual_forms()):
        return " ".join([*doubts[:1], _did_you_mean(kinds, line)])
    return _TAKING_BACK if line.keys & _REVERSING and line.keys & order_words() else NOT_AN_ORDER


def advise_by_rule(text: str, steps: StepLimit) -> dict[OptionalRule, str]:
    """Better messages for a game with an optional rule, if the line is most like that rule's."""
    line = Tokens(open_parentheses(text).text, steps)
    if not any(words & line.keys for words in optional_phrases()):
        return {}
    steps.spend(ADVICE)
    line = Tokens(line.line[: line[_MOST_WORDS].onward], steps)
    kinds = _nearest_orders(line, order_forms())
    rules = (kind.rule for kind in kinds if kind.rule and not RuleSwitches().allow(kind.rule))
    return {
        rule: _did_you_mean([kind for kind in kinds if kind.rule in (None, rule)], line)
        for rule in rules
    }


def _did_you_mean(kinds: list[type[Order]], line: Tokens) -> str:
    guesses = list(dict.fromkeys(_example(kind, line) for kind in kinds))
    lacking = re.findall(r"<(.*?)>", " ".join(guesses))
    asked = f" Say which {lacking[0]}." if len(lacking) == len(guesses) == 1 else ""
    return f"Did you mean {either(guesses)}?{asked}"


def _bracket_at_fault(text: str, open_form: type[Order] | None, steps: StepLimit) -> str | None:
    """The brackets without which the text would be read."""
    for found in list(re.finditer(r"\([^()_]+\)(?![a-z])|\[[^][_]+\]", text))[-2:]:
        without = read_statements(text[: found.start()] + text[found.end() :], open_form, steps)
        if without and all(each.understood for each in without):
            return found[0]
    return None


def _nearest_clause(line: Tokens, kind: type[Order]) -> str | None:
    name = "lines" if looks_like_a_row(line, kind) else clause_begun_by(line, kind)
    if name is None:
        return None
    field = kind.fields()[name]
    shape = kind.clauses[name].format_map({name: _placeholder(name, field)})
    if field.noun is Noun.FLAG:
        return f"The form is read without this. Answer “{shape}: yes” or “{shape}: no”."
    if name in _EXAMPLES:
        return f"The form is read without this. Write it like “{_EXAMPLES[name]}”."
    choices = {value: text for text, value in field.spellings}.values()
    among = f", with one of {', '.join(choices)}" if choices else ""
    return f"The form is read without this. Write “{shape}”{among}."


def _nearest_orders(line: Tokens, forms: Iterable[Form]) -> list[type[Order]]:
    commanded = _subject_noun(line)
    scores: dict[type[Order], float] = {}
    for form in forms:
        if not _is_contrary(line, form) and (score := _likeness(line, form)):
            first = form.parts[0]
            leads = None if isinstance(first, Word) else first.kind.noun
            if commanded and leads is commanded:
                score += 0.6
            elif commanded is None and not issubclass(form.kind, Command):
                score += 0.1
            scores[form.kind] = max(score, scores.get(form.kind, 0))
    ranked = sorted(scores, key=lambda kind: -scores[kind])[:_MOST_SUGGESTIONS]
    return [kind for kind in ranked if scores[kind] > scores[ranked[0]] - 0.35]


def _is_contrary(line: Tokens, form: Form) -> bool:
    """Whether the order might do the opposite of what the line asks."""
    words = stems(form.kind.words)
    if line.keys & _HOSTILE - words - {word.key for word in form.needs}:
        return True  # "Avoid ambush"
    if any(key.startswith("un") and key[2:] in words for key in line.keys):
        return True
    if "cancel" in line.keys and "cancel" in form.kind.clauses:
        return form.terse or "intent" in line.keys
    if bool(words & _DENYING) != bool(line.keys & (_REVERSING | _DENYING)):
        return True
    if form.kind is ChangeStatus:  # which goes either way, as the army stands
        return bool(line.keys & stems(" ".join(ArmyStatus)))
    typed = [token for token in line.all if token.kind is TokenKind.WORD]
    if words & _DENYING and not any(_holds(line, typed, key) for key in words - _DENYING - _VAGUE):
        return True
    return not form.is_code and not all(_holds(line, typed, key) for key in words & _HOSTILE)


def _holds(line: Tokens, words: list[LineToken], key: str) -> float:
    """How surely the line has a word. One that is spelt right is not taken for another."""
    if key in line.keys:
        return 1
    is_a_code = re.compile("[A-Z]{4}").fullmatch
    unknown = (t for t in words if t.key not in known_stems() and not is_a_code(t.text))
    return max((_alike(token.key, key) for token in unknown), default=0)


def _likeness(line: Tokens, form: Form) -> float:
    """How many of a form's words the line seems to hold, less a little for each that it lacks."""
    words = [token for token in line.all if token.kind is TokenKind.WORD]
    if form.is_code:
        letters = [token.key for token in words if len(token.key) == 1]
        if letters == ["a"] and words[-1].key != "a" and len(words) > 2:
            return 0  # the article of "build a castle" is no code
        code = [word.text[0] for word in form.needs]
        return len(code) if letters == code and all(w.initial for w in form.needs) else 0
    holding = {word.key: _holds(line, words, word.key) for word in form.needs}
    if not any(surely for key, surely in holding.items() if key not in _SAYING_LITTLE):
        return 0
    held = list(holding.values())
    return max(fsum(held) - 0.2 * held.count(0), 0.01)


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
    blanks, at, stray = dict(texts), 0, False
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
            stray |= line[at].kind is TokenKind.NUMBER
            step += 2 * (line[at].kind is TokenKind.WORD and line.after_hyphen(at + 1) > at + 1)
        at = step
    # With a number left over, or one in a range or a count, there is no telling which is which.
    if stray or (line and _TANGLED_NUMBERS.search(line.line)):
        texts = blanks
    # A line that begins with the teacher would be turned into a lesson for them.
    if line and "teach" in line.keys and "teacher" in fields:
        texts |= {"character": "<pupil>", "teacher": "<teacher>"}
    cancelled = line and "cancel" in line.keys and "cancel" in kind.clauses
    return phrasing.format_map(texts) + ": Cancel" * bool(cancelled)


def _plain_value(line: Tokens, at: int, kind: Kind[Any]) -> tuple[str, int] | None:
    if kind.noun is Noun.TROOP_TYPE and "typ" not in line.keys:
        return None
    is_code = line[at].text.isupper() and line[at + 1].kind is not TokenKind.DASH
    if kind.noun is Noun.TEXT or (kind.noun is Noun.KINGDOM and not is_code):
        return None
    for found in read_value(line, at, kind):
        # The 2 of "2k" or of "-2" is not the sum that was meant.
        if kind is AMOUNT and (line[found.end].glued or line[found.end - 1].glued):
            return None
        if not isinstance(found.value, Name) and not found.captions:
            return kind.write(found.value), found.end
    return None


def _placeholder(name: str, kind: Kind[Any]) -> str:
    named = kind.noun in (Noun.CHOICE, Noun.NUMBER, Noun.TEXT, Noun.LIST)
    return f"<{name.replace('_', ' ') if named else kind.noun.label}>"
