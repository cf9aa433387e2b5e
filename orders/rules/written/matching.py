"""Fitting a line to the forms of the grammar."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from orders.rules.sheet.fields import CHARACTER, IMPERIAL_ARMY, POOL_TROOP
from orders.rules.sheet.kinds import Noun
from orders.rules.sheet.order import Declaration, Order
from orders.rules.written.drafts import Caption, Draft, Name, Subject
from orders.rules.written.effort import DRAFT, GRAMMAR
from orders.rules.written.grammar import IGNORED, Form, Slot, Word, clause_forms, order_forms
from orders.rules.written.lists import read_field, read_several
from orders.rules.written.tokens import MARKS, Sort, Tokens
from orders.rules.written.values import Found, names, read_nothing, read_word

Clauses = list[tuple[str, Any]]
_ABBREVIATED = " abbreviated"  # kept among a match's values, under a name that no field can have


class _Each(tuple[Any, ...]):
    """Several values in one slot, each of which makes an order."""


@dataclass
class Match:
    drafts: list[Draft]
    cost: int
    slips: tuple[tuple[str, str], ...]
    abbreviated: bool

    def __str__(self) -> str:
        return "; ".join(map(str, self.drafts))


class ContradictionError(ValueError):
    """A form says two things of one matter."""


def match_orders(line: Tokens) -> list[Match]:
    """The best readings of a line as an order: none, one, or several if it is ambiguous."""
    line.effort.spend(GRAMMAR)
    matches = [match for form in _likely(line, order_forms()) for match in _orders(line, form)]
    least = min((match.cost for match in matches), default=0)
    best = sorted((m for m in matches if m.cost == least), key=lambda match: match.abbreviated)
    distinct: dict[str, Match] = {}
    for match in best:
        distinct.setdefault(str(match), match)
    return list(distinct.values())


def match_clauses(line: Tokens, at: int, kind: type[Order]) -> Found | None:
    """The rest of a line as clauses of a form. The value is a list of names and values."""
    so_far, forms = Found([], at), list(_likely(line, clause_forms(kind)))
    while so_far.end == 0 or not line.ends_at(so_far.end):
        start = so_far.end
        while line[start].sort in (Sort.PAUSE, Sort.COMMA, Sort.SEMICOLON):
            start += 1
        options = [found for form in forms for found in _clause(line, start, form)]
        options = [each for each in options if each.end > start and _at_a_break(line, each.end)]
        if not options:
            return None
        best = min(options, key=lambda each: (-line.skip(each.end), each.cost, -each.end))
        so_far = so_far.then(best, so_far.value + best.value)
    return so_far


def add_clauses(draft: Draft, clauses: Clauses) -> None:
    """A list grows, and anything else is said once. Raises `ContradictionError`."""
    values = dict(draft.values)
    for name, value in clauses:
        if name == IGNORED:  # a battle line's own number
            if value != (due := len(values.get("lines", ())) + 1):
                raise ContradictionError(f"Line {due} comes next; give the lines from the front.")
        elif isinstance(value, tuple):
            values[name] = values.get(name, ()) + value
        elif values.setdefault(name, value) != value:
            raise ContradictionError(
                f"This form gives “{name.replace('_', ' ')}” twice, in different ways; keep one."
            )
    draft.values = values


def match_subjects(line: Tokens) -> Iterator[tuple[list[Subject], int]]:
    """Each way in which a line begins by naming those it commands, and where that ends."""
    for kind in (CHARACTER, IMPERIAL_ARMY, POOL_TROOP):
        for found in _subject(line, Slot("", kind)):
            yield [Subject(kind.noun, value) for value in found.value], found.end


def _likely(line: Tokens, forms: Iterable[Form]) -> Iterator[Form]:
    keys = line.keys
    for form in forms:
        for word in form.needs:
            if word.key not in keys and not (word.initial and word.text[0] in keys):
                break
        else:
            yield form


def _orders(line: Tokens, form: Form) -> Iterator[Match]:
    for head in _fit(line, form, 0, Found({}, 0)):
        tail = Found([], head.end) if line.ends_at(head.end) else None
        if tail is None and form.kind.clauses:
            tail = match_clauses(line, head.end, form.kind)
        if tail is None:
            continue
        whole = head.then(tail, None)
        drafts = [Draft(form.kind, values, whole.captions) for values in _spread(head.value)]
        line.effort.spend(DRAFT * len(drafts))
        for draft in drafts:
            add_clauses(draft, tail.value)
        abbreviated = form.is_code and head.value.get(_ABBREVIATED, True)
        yield Match(drafts, whole.cost, whole.slips, abbreviated)


def _spread(values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    kept = {name: value for name, value in values.items() if name not in (IGNORED, _ABBREVIATED)}
    for each in product(*(v if isinstance(v, _Each) else (v,) for v in kept.values())):
        yield dict(zip(kept, each, strict=True))


def _fit(line: Tokens, form: Form, index: int, so_far: Found) -> Iterator[Found]:
    """Each way in which the form's parts, from this one on, follow what has been read."""
    if index == len(form.parts):
        yield so_far
        return
    part = form.parts[index]
    if isinstance(part, Word):
        if found := read_word(line, so_far.end, part):
            short = found.value or (form.is_code and not part.initial)
            short = short or so_far.value.get(_ABBREVIATED, False)
            more = so_far.then(found, so_far.value | {_ABBREVIATED: short})
            yield from _fit(line, form, index + 1, more)
        elif part.optional:
            yield from _fit(line, form, index + 1, so_far)
        return
    for found in _slot(line, so_far.end, form, index):
        more = so_far.then(found, so_far.value | {part.name: found.value})
        yield from _fit(line, form, index + 1, more)


def _slot(line: Tokens, at: int, form: Form, index: int) -> Iterator[Found]:
    slot = form.parts[index]
    assert isinstance(slot, Slot)
    if form.clause:
        return read_field(line, at, slot.kind)
    if index == 0 and slot.kind.noun in (Noun.CHARACTER, Noun.ARMY, Noun.TROOP):
        return _subject(line, slot)
    if issubclass(form.kind, Declaration) and form.slots == (slot,):
        several = read_several(line, at, slot.kind)
        return (found._replace(value=_Each(found.value)) for found in several)
    return read_field(line, at, slot.kind)


def _subject(line: Tokens, slot: Slot) -> Iterator[Found]:
    for found in read_several(line, 0, slot.kind):
        found = found._replace(value=_Each(found.value))
        yield found
        if slot.kind.noun is Noun.ARMY:
            yield from _with_whereabouts(line, found)
        elif slot.kind.noun is Noun.CHARACTER and not isinstance(found.value[-1], Name):
            yield from _with_name_after(line, found)


def _with_whereabouts(line: Tokens, army: Found) -> Iterator[Found]:
    """The paper sheet prints "1st Imperial Army in province 11"."""
    if line[army.end].key in ("in", "at"):
        at = army.end + 1 + (line[army.end + 1].key in ("provinc", "seazon"))
        if line[at].sort is Sort.NUMBER:
            yield army._replace(end=at + 1)


def _with_name_after(line: Tokens, code: Found) -> Iterator[Found]:
    """A mark must close the name, or "SHEM-1 Guard Monarch" would crown him."""
    for name in names(line, code.end + (line[code.end].sort in MARKS)):
        if line[name.end].sort in MARKS:
            caption = Caption(Noun.CHARACTER, name.value.text, code.value[-1])
            yield code.then(name._replace(captions=(caption,)), code.value)


def _clause(line: Tokens, at: int, form: Form) -> Iterator[Found]:
    name = form.clause
    if not form.slots:
        yield from _flag(line, at, form)
        return
    for found in _fit(line, form, 0, Found({}, at)):
        if not _is_a_doubtful_row(line, at, found):
            said = [(key, found.value[key]) for key in (IGNORED, name) if key in found.value]
            yield found._replace(value=said)
    if isinstance(form.parts[-1], Slot) and form.needs and not form.elsewhere:
        label = Form(form.kind, form.parts[:-1], clause=name)
        for found in _fit(line, label, 0, Found({}, at)):
            if line.ends_at(found.end):  # "Commander:", left blank
                yield found._replace(value=[])


def _is_a_doubtful_row(line: Tokens, at: int, found: Found) -> bool:
    """One number alone could be anything, and the 2 of "Line 2 5 6" a line or a troop."""
    if line[at].text.lower() == "line":
        marked = line[at + 2].sort is Sort.PAUSE or "[" in line.line
        return not (marked and IGNORED in found.value)
    alone = found.end == at + 1 and line[at].sort in (Sort.NUMBER, Sort.DASH)
    return IGNORED in found.value or (alone and "[" not in line.line)


def _flag(line: Tokens, at: int, form: Form) -> Iterator[Found]:
    denied = line[at].key == "no"
    for found in _fit(line, form, 0, Found({}, at + denied)):
        holds = form.holds != denied
        yield found._replace(value=[(form.clause, holds)])
        answer = line.skip(found.end)
        if line[answer].key in ("yes", "y", "x"):
            yield found._replace(value=[(form.clause, holds)], end=answer + 1)
        elif line[answer].key == "n" or read_nothing(line, found.end):
            no = read_nothing(line, found.end) or Found(None, answer + 1)
            if line.ends_at(no.end) or line[no.end].sort in (Sort.COMMA, Sort.SEMICOLON):
                yield found._replace(value=[(form.clause, not holds)], end=no.end)


def _at_a_break(line: Tokens, at: int) -> bool:
    breaks = (Sort.COMMA, Sort.SEMICOLON, Sort.END)
    return line[at].sort in breaks or line[at].text in (".", "and") or line.ends_at(at)
