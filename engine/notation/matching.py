"""Fitting a line to the forms of the grammar."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from engine.notation.cleanup import OPENED
from engine.notation.grammar import (
    IGNORED,
    RESERVES,
    STATUS,
    Form,
    Slot,
    Word,
    clause_forms,
    order_forms,
    stems,
)
from engine.notation.lists import read_field, read_several
from engine.notation.offers import has_a_pledge_word, read_offer
from engine.notation.parsed import Caption, Clause, IdleSubject, Name, ParsedOrder
from engine.notation.step_limit import GRAMMAR, ORDER
from engine.notation.tokens import PUNCTUATION, TokenKind, Tokens
from engine.notation.values import (
    ValueMatch,
    names,
    read_all,
    read_blank,
    read_nothing,
    read_word,
)
from engine.orders.diplomacy.offers import Offer
from engine.orders.sheet.fields import CHARACTER, IMPERIAL_ARMY, POOL_TROOP
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Declaration, Order

_YES, _NO = stems("yes y x true"), stems("n false off")
_SELF = stems("himself herself self themselves themself")
_ABBREVIATED = " abbreviated"  # kept among a match's values, under a name that no field can have


class _Each(tuple[Any, ...]):
    """Several values in one slot, each of which makes an order."""


@dataclass
class Match:
    """One reading of a line as orders."""

    parsed_orders: list[ParsedOrder]
    cost: int
    slips: tuple[tuple[str, str], ...]
    abbreviated: bool

    def __str__(self) -> str:
        return "; ".join(map(str, self.parsed_orders))


class ContradictionError(ValueError):
    """A war form gives two different values for one field."""


def match_orders(line: Tokens) -> list[Match]:
    """The best readings of a line as an order: none, one, or several if it is ambiguous."""
    line.steps.spend(GRAMMAR)
    matches = [match for form in _likely(line, order_forms()) for match in _orders(line, form)]
    matches += [
        Match([ParsedOrder(Offer, found.value, found.captions)], found.cost, found.slips, False)
        for found in read_offer(line)
    ]
    least = min((match.cost for match in matches), default=0)
    best = sorted((m for m in matches if m.cost == least), key=lambda match: match.abbreviated)
    if len(best) < 2:
        return best
    distinct: dict[str, Match] = {}
    for match in best:
        distinct.setdefault(str(match), match)
    return list(distinct.values())


def match_clauses(line: Tokens, at: int, kind: type[Order]) -> ValueMatch | None:
    """The rest of a line as clauses of a form. The value is a list of names and values."""
    so_far, forms = ValueMatch([], at), list(_likely(line, clause_forms(kind)))
    while so_far.end == 0 or not line.ends_at(so_far.end):
        start = so_far.end
        while line[start].kind in (TokenKind.PAUSE, TokenKind.COMMA):
            start += 1
        options = [found for form in forms for found in _clause(line, start, form)]
        options = [each for each in options if each.end > start and _at_a_break(line, each.end)]
        if not options:
            return None
        best = min(options, key=lambda each: (-line.skip(each.end), each.cost, -each.end))
        so_far = so_far.then(best, so_far.value + best.value)
    # "Light Losses:" asks a question, and does not answer it.
    return None if any(value for _, value in so_far.value) and line.line.endswith(":") else so_far


def add_clause(parsed: ParsedOrder, clause: Clause) -> None:
    """Add a clause to a form. Only a list may be given twice, or `ContradictionError` is raised."""
    values = dict(parsed.values)
    for name, value in clause.said:
        if name == IGNORED:  # a battle line's own number
            if value != (due := len(values.get("lines", ())) + 1):
                raise ContradictionError(f"Line {due} comes next; give the lines from the front.")
        elif name == RESERVES:
            continue
        elif isinstance(value, tuple):
            values[name] = values.get(name, ()) + value
        elif values.setdefault(name, value) != value:
            raise ContradictionError(
                f"This form gives “{name.replace('_', ' ')}” twice, in different ways; keep one."
            )
    if any(name in (RESERVES, "lines") for name, _ in clause.said):
        _check_reserves(values.get("lines", ()), [*parsed.clauses, clause])
    parsed.values = values
    parsed.clauses.append(clause)


def _check_reserves(lines: Iterable[Iterable[int | None]], clauses: list[Clause]) -> None:
    """Troops are in reserve by being left out of the lines, so naming them adds nothing."""
    placed = {troop for line in lines for troop in line}
    for troop in (t for c in clauses for name, held in c.said if name == RESERVES for t in held):
        if not placed:
            raise ContradictionError("Give the lines first; all troops left out wait in reserve.")
        if troop in placed:
            raise ContradictionError(f"Troop {troop} cannot be both in the lines and in reserve.")


def match_subjects(line: Tokens) -> Iterator[tuple[list[IdleSubject], int]]:
    """Each way in which a line begins by naming those it commands, and where that ends."""
    for kind in (CHARACTER, IMPERIAL_ARMY, POOL_TROOP):
        for found in _subject(line, 0, Slot("", kind)):
            yield (
                [IdleSubject(kind.noun, value, found.captions) for value in found.value],
                found.end,
            )


def _likely(line: Tokens, forms: Iterable[Form]) -> Iterator[Form]:
    keys = line.keys
    for form in forms:
        for word in form.needs:
            if word.key not in keys and not (word.initial and word.text[0] in keys):
                break
        else:
            yield form


def _orders(line: Tokens, form: Form) -> Iterator[Match]:
    for head in _fit(line, form, 0, ValueMatch({}, 0)):
        tail = ValueMatch([], head.end) if line.ends_at(head.end) else None
        if tail is None and form.kind.clauses and form.kind is not Offer:
            tail = match_clauses(line, head.end, form.kind)
        # What follows the court in an offer is never more of its name.
        if tail is None or (form.kind is Offer and has_a_pledge_word(line)):
            continue
        whole = head.then(tail, None)
        if form.terse and whole.slips:
            continue
        parsed_orders = [
            ParsedOrder(
                form.kind, values, head.captions, status=head.value.get(STATUS), terse=form.terse
            )
            for values in _spread(head.value)
        ]
        line.steps.spend(ORDER * len(parsed_orders))
        for parsed in parsed_orders if tail.end > head.end else ():
            said = line.line[line[line.skip(head.end)].onward :]
            add_clause(parsed, Clause(tail.value, tail.captions, text=said.replace(OPENED, "")))
        abbreviated = form.is_code and head.value.get(_ABBREVIATED, True)
        yield Match(parsed_orders, whole.cost, whole.slips, abbreviated)


def _spread(values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    kept = {name: v for name, v in values.items() if name not in (IGNORED, STATUS, _ABBREVIATED)}
    for each in product(*(v if isinstance(v, _Each) else (v,) for v in kept.values())):
        yield {name: each[0] if v is _SELF else v for name, v in zip(kept, each, strict=True)}


def _fit(line: Tokens, form: Form, index: int, so_far: ValueMatch) -> Iterator[ValueMatch]:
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


def _slot(line: Tokens, at: int, form: Form, index: int) -> Iterator[ValueMatch]:
    slot = form.parts[index]
    assert isinstance(slot, Slot)
    if form.clause:
        return read_field(line, at, slot.kind)
    if slot.whole:
        return read_all(line, at)
    if slot.name == IGNORED and form.kind.clauses and not _numbers_a_form(line, at):
        return iter(())
    listed = line[at].kind is TokenKind.COMMA and line[at + 1].kind is TokenKind.WORD
    if listed and not line[at + 1].glued and isinstance(form.parts[index - 1], Word):
        return iter(())  # "Bless, Fear" lists two spells, and blesses nothing
    if slot is form.slots[0] and slot.kind.noun in (Noun.CHARACTER, Noun.ARMY, Noun.TROOP):
        if index == 0 or form.kind.lead:
            return _subject(line, at, slot)
    elif slot.kind.noun is Noun.CHARACTER and line[line.skip(at)].key in _SELF:
        is_reflexive = form.slots[0].name == "character"
        return iter([ValueMatch(_SELF, line.skip(at) + 1)] if is_reflexive else [])
    if (
        issubclass(form.kind, Declaration)
        and form.slots == (slot,)
        and slot.kind.noun is not Noun.NUMBER
    ):
        several = read_several(line, at, slot.kind)
        return (found._replace(value=_Each(found.value)) for found in several)
    options = read_field(line, at, slot.kind)
    return (each for each in options if not slot.named or isinstance(each.value, Name))


def _numbers_a_form(line: Tokens, at: int) -> bool:
    """The 2 of "Invasion 2 of Akif" does. The 112 of "Invasion of 112: Akif" is a province."""
    plain = line[at].kind is TokenKind.NUMBER and line[at + 1].text != ":"
    return plain or line[at].kind is TokenKind.FORM_NUMBER


def _subject(line: Tokens, at: int, slot: Slot) -> Iterator[ValueMatch]:
    for found in read_several(line, at, slot.kind):
        found = found._replace(value=_Each(found.value))
        yield found
        if slot.kind.noun is Noun.ARMY:
            yield from _with_whereabouts(line, found)
        elif slot.kind.noun is Noun.CHARACTER and not isinstance(found.value[-1], Name):
            yield from _with_name_after(line, found)


def _with_whereabouts(line: Tokens, army: ValueMatch) -> Iterator[ValueMatch]:
    """The paper sheet prints "1st Imperial Army in province 11"."""
    if line[army.end].key in ("in", "at"):
        at = army.end + 1 + (line[army.end + 1].key in ("provinc", "seazon"))
        if line[at].kind is TokenKind.NUMBER:
            yield army._replace(end=at + 1)


def _with_name_after(line: Tokens, code: ValueMatch) -> Iterator[ValueMatch]:
    """A mark must close the name, or "SHEM-1 Guard Monarch" would crown him."""
    for name in names(line, code.end + (line[code.end].kind in PUNCTUATION)):
        if line[name.end].kind in PUNCTUATION:
            caption = Caption(Noun.CHARACTER, name.value.text, code.value[-1])
            yield code.then(name._replace(captions=(caption,)), code.value)


def _clause(line: Tokens, at: int, form: Form) -> Iterator[ValueMatch]:
    if not form.slots:
        yield from _flag(line, at, form)
        return
    for found in _fit(line, form, 0, ValueMatch({}, at)):
        if not _is_a_doubtful_row(line, at, found):
            said = [(key, found.value[key]) for key in found.value if key != _ABBREVIATED]
            yield found._replace(value=said)
    if isinstance(form.parts[-1], Slot) and form.needs and not form.elsewhere:
        label = Form(form.kind, form.parts[:-1], clause=form.clause)
        for found in _fit(line, label, 0, ValueMatch({}, at)):
            if blank := read_blank(line, found.end):  # "Commander:"
                yield found.then(blank, [])


def _is_a_doubtful_row(line: Tokens, at: int, found: ValueMatch) -> bool:
    """One number alone could be anything, and the 2 of "Line 2 5 6" a line or a troop."""
    if line[at].text.lower() == "line":
        marked = line[at + 2].kind is TokenKind.PAUSE or "[" in line.line
        return not (marked and IGNORED in found.value)
    alone = found.end == at + 1 and line[at].kind in (TokenKind.NUMBER, TokenKind.DASH)
    return IGNORED in found.value or (alone and "[" not in line.line)


def _flag(line: Tokens, at: int, form: Form) -> Iterator[ValueMatch]:
    """A clause that is there or not. It holds unless its answer is no, or is left blank."""
    unanswered, denied = line[at].kind is TokenKind.BLANK, line[at].key == "no"
    for found in _fit(line, form, 0, ValueMatch({}, at + denied + unanswered)):
        holds, answer = form.holds != denied, found.end
        while line[answer].kind in (TokenKind.PAUSE, TokenKind.DASH, TokenKind.BRACKET):
            answer += 1
        no = (
            ValueMatch(None, answer + 1)
            if line[answer].key in _NO
            else read_nothing(line, found.end)
        )
        if blank := found if unanswered else read_blank(line, found.end):
            yield found._replace(value=[], end=blank.end)
        elif line[answer].key in _YES:
            yield found._replace(value=[(form.clause, holds)], end=answer + 1)
        elif no:
            if line.ends_at(no.end) or line[no.end].kind is TokenKind.COMMA:
                yield found._replace(value=[(form.clause, not holds)], end=no.end)
        else:
            yield found._replace(value=[(form.clause, holds)])


def _at_a_break(line: Tokens, at: int) -> bool:
    breaks = (TokenKind.COMMA, TokenKind.SEMICOLON, TokenKind.END)
    return line[at].kind in breaks or line[at].text in (".", "and") or line.ends_at(at)
