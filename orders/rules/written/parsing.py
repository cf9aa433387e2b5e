"""Reading a whole text, line by line, with no game."""

import re
from collections import Counter
from collections.abc import Iterator

from orders.rules.sheet.order import WarForm
from orders.rules.written import stationery
from orders.rules.written.advice import NOT_AN_ORDER, advise, begins_a_clause, either
from orders.rules.written.canonical import UnreadableError, read_order
from orders.rules.written.decoding import NotOrdersError, check_size, text_of_file
from orders.rules.written.drafts import Draft, Line, Name, Reading, Sense, Subject
from orders.rules.written.effort import Effort, TooTangledError
from orders.rules.written.matching import (
    ContradictionError,
    Match,
    add_clauses,
    match_clauses,
    match_orders,
    match_subjects,
)
from orders.rules.written.quotations import quoted_lines
from orders.rules.written.stationery import HeaderError, might_be_an_order
from orders.rules.written.tokens import Sort, Tokens
from orders.rules.written.typography import (
    EMPTY_BOX,
    FILLED_BOX,
    QUOTATION,
    open_boxes,
    tidy,
    unbracketed,
    without_comment,
)

MOST_LINES = 3000  # not counting blank and quoted lines
MOST_QUOTED = 10_000  # lines
LONGEST_LINE = 2000  # characters
MOST_ADVICE = 50  # unreadable lines that get a suggestion, which is slow to find
TOO_TANGLED = (
    "The text is too long or tangled to make out any further, so from here only an order in its "
    "exact words is read. Leave out everything but the orders."
)
_PROMPT_ANSWERS = ("1", "IA-1", "ABCD-1", "ABCD", "Good")
_UNTICKED = re.compile(r"(?:\([ _]*\)|\[[ _]*\]) ?[A-Za-z][A-Za-z' ]*$")
_TICK = re.compile(r"^(?:\([ _]*[xX✓][ _]*\)|\[[ _]*[xX✓][ _]*\]) ?")


def parse(written: str | bytes) -> Reading:
    """Raises `NotOrdersError` if the text is too long, or is no text."""
    if isinstance(written, str):
        check_size(len(written))
        check_size(len(written.encode(errors="replace")))
    lines = (written if isinstance(written, str) else text_of_file(written)).splitlines()
    starts = Counter(line.lstrip()[:1] for line in lines)
    if starts[">"] > MOST_QUOTED or len(lines) - starts[">"] - starts[""] > MOST_LINES:
        raise NotOrdersError(
            f"Written orders may have up to {MOST_LINES:,} lines, and quote {MOST_QUOTED:,}; "
            "this has more. Leave out everything but the orders."
        )
    reader = _Reader()
    quoted = quoted_lines(lines)
    for at, text in enumerate(lines):
        if at not in quoted:
            reader.read(at + 1, text)
        elif text.strip():
            reader.reading.lines.append(Line(at + 1, text.strip(), Sense.QUOTED))
    return reader.reading


class _Reader:
    """Remembers what earlier lines mean for later ones."""

    def __init__(self) -> None:
        self.reading = Reading()
        self.form: Draft | None = None  # the war form to which a clause would belong
        self.begun = self.signed = self.after_a_gap = False
        self.advised = 0
        self.effort = Effort()

    def read(self, number: int, written: str) -> None:
        text = written.strip() and tidy(written[: 4 * LONGEST_LINE])
        if not text:
            self.after_a_gap = True
            return
        line = Line(number, written.strip(), Sense.UNREADABLE)
        try:
            line.sense = self._sense(line, text)
        except (HeaderError, ContradictionError) as error:
            line.problem = str(error)
        except TooTangledError:
            self.form, line.sense = None, _exactly(line, text)
        self.reading.lines.append(line)
        self.after_a_gap = False

    def _sense(self, line: Line, text: str) -> Sense:
        if len(text) > LONGEST_LINE or len(line.text) > 4 * LONGEST_LINE:
            line.problem = f"A line may have up to {LONGEST_LINE:,} characters; break it up."
            return Sense.UNREADABLE
        if comment := stationery.COMMENT.match(text):
            return self._comment(line, text[comment.end() :].strip())
        if stationery.RULE.match(text):
            return Sense.HEADING
        if postscript := stationery.POSTSCRIPT.match(text):
            text, self.signed = text[postscript.end() :], False
        text = without_comment(text)
        if stationery.read_header(text, self.reading.header, self.effort):
            return Sense.HEADER
        if stationery.HEADING.match(text) and not EMPTY_BOX.search(text):
            return Sense.HEADING
        if _UNTICKED.match(text):
            return Sense.BLANK_PROMPT
        self.effort.spend(1)
        return self._body(line, _bare(text))

    def _body(self, line: Line, text: str) -> Sense:
        plain = Tokens(open_boxes(text), self.effort)
        if not plain.all and "(" in text:
            return Sense.BLANK_PROMPT if EMPTY_BOX.search(text) else self._comment(line, text[1:-1])
        return (
            self._clause(line, text)
            or self._orders(line, text)
            or self._idle(line, text, plain)
            or _prompt(text, self.effort)
            or self._courtesy(plain)
            or self._unreadable(line, plain)
        )

    def _comment(self, line: Line, text: str) -> Sense:
        matches = _match(text, self.effort) if self.effort.left > 0 else []
        if matches and not issubclass(matches[0].drafts[0].kind, WarForm):
            line.notes.append("If this is meant as an order, take away the # or the brackets.")
        return Sense.REMARK

    def _clause(self, line: Line, text: str) -> Sense | None:
        if self.form is None:
            return None
        for plain, _ in unbracketed(text):
            tokens = Tokens(plain, self.effort)
            if not tokens.all:
                continue
            if found := match_clauses(tokens, 0, self.form.kind):
                add_clauses(self.form, found.value)
                self.form.captions += found.captions
                line.notes += _mended(found.slips)
                return Sense.CLAUSE
        return None

    def _orders(self, line: Line, text: str) -> Sense | None:
        matches = _match(text, self.effort) or _match_each(text, self.effort)
        if not matches:
            return None
        if self.signed and not stationery.CODE.search(text) and not re.search(r"\d", text):
            line.notes.append("If this is meant as an order, move it above your signature.")
            return Sense.SIGNATURE
        self.begun, self.signed, self.form = True, False, None
        grave = [m for m in matches if any(d.kind.confirm for d in m.drafts)]
        if any(match.abbreviated or match.slips for match in grave):
            line.problem = f"This cannot be undone, so write it in full: “{grave[0]}”."
            return Sense.UNREADABLE
        if len(matches) > 1:
            line.rivals = [match.drafts for match in matches]
            line.problem = f"This could mean {either(matches[:4])}. Write the one you mean."
            return Sense.UNREADABLE
        line.drafts, line.notes = matches[0].drafts, _mended(matches[0].slips)
        if issubclass(line.drafts[-1].kind, WarForm):
            self.form = line.drafts[-1]
        return Sense.ORDER

    def _idle(self, line: Line, text: str, plain: Tokens) -> Sense | None:
        """A line that names a character, an army or troops, and gives no command."""
        whole = Tokens(open_boxes(text, remarks=True), self.effort)
        for tokens, remarked in ((whole, False), (plain, True)):
            for subjects, end in match_subjects(tokens):
                rest = tokens.line[tokens[tokens.skip(end)].onward :]
                said = any(each.isalpha() for each in rest)
                if not stationery.NO_ORDERS.match(rest) or "?" in rest:
                    continue
                if not (said or all(map(_is_coded, subjects))):
                    continue
                if remarked and _remark_gives_orders(text, self.effort):
                    continue
                line.idle, self.begun, self.form = subjects, True, None
                return Sense.NO_ORDERS
        return None

    def _courtesy(self, line: Tokens) -> Sense | None:
        text = line.line
        if might_be_an_order(line):
            numbered = any(token.sort is Sort.NUMBER for token in line.all)
            harmless = self.signed and not numbered and not stationery.CODE.search(text)
            return Sense.SIGNATURE if harmless else None
        signs = stationery.SIGN_OFF.match(text) or (
            stationery.is_a_name(line) and (self.after_a_gap or text[0] in "-~")
        )
        if self.signed or (signs and self.begun):
            self.signed, self.form = True, None
            return Sense.SIGNATURE
        if stationery.GREETING.match(text) or stationery.SIGN_OFF.match(text):
            return Sense.GREETING
        if not line.all:
            return Sense.HEADING
        return Sense.REMARK if stationery.is_chatty(line) else None

    def _unreadable(self, line: Line, plain: Tokens) -> Sense:
        kind = self.form.kind if self.form else None
        # It may be the heading of another form, whose clauses must not fall to this one.
        if kind and (not begins_a_clause(plain, kind) or "order" in plain.keys):
            self.form = kind = None
        self.advised += 1
        line.problem = advise(plain, kind) if self.advised <= MOST_ADVICE else NOT_AN_ORDER
        return Sense.UNREADABLE


def _exactly(line: Line, text: str) -> Sense:
    """The cheap reading that is left when the allowance is spent."""
    text = without_comment(text)
    try:
        order = read_order(text)
    except UnreadableError:
        order = None
    if order is None or str(order).lower() != text.lower():
        line.problem = TOO_TANGLED
        return Sense.UNREADABLE
    line.drafts = [Draft(type(order), {name: getattr(order, name) for name in order.fields()})]
    return Sense.ORDER


def _bare(text: str) -> str:
    """Without the bullet, the tick or the "I command" before an order."""
    if re.fullmatch(QUOTATION, text):  # as a spreadsheet saves a cell
        text = text[1:-1]
    text = stationery.split_privacy_box(text) if '"' not in text else text
    if not re.fullmatch(r"[-\d /]*", text):  # a battle line may begin with a gap
        text = stationery.PREAMBLE.sub("", text, count=1).strip()
    if text.startswith("["):
        text = re.sub(r"\[[ _]*\]", "[ - ]", text)
    return _TICK.sub("", text)


def _match(text: str, effort: Effort) -> list[Match]:
    for candidate in _unnumbered(text):
        for plain, dropped_a_value in unbracketed(candidate):
            matches = match_orders(Tokens(plain, effort))
            # Without its "(12)", "SHEM-1 M (12)" would be another order.
            if matches and not (dropped_a_value and any(each.abbreviated for each in matches)):
                return matches
    return []


def _unnumbered(text: str) -> Iterator[str]:
    if numbering := stationery.NUMBERING.match(text):
        yield _bare(text[numbering.end() :])
    yield text


def _match_each(text: str, effort: Effort) -> list[Match]:
    """Orders with semicolons between them. All are read, or none."""
    pieces = [piece.strip() for piece in text.split(";") if piece.strip()]
    if len(pieces) < 2:
        return []
    whole = Match([], 0, (), abbreviated=False)
    for piece in pieces:
        matches = _match(piece, effort)
        if len(matches) != 1:
            return []
        (match,) = matches
        whole.drafts += match.drafts
        whole.slips += match.slips
        whole.abbreviated |= match.abbreviated and bool(match.drafts[0].kind.confirm)
    return [whole]


def _prompt(text: str, effort: Effort) -> Sense | None:
    """A printed order whose box was left empty."""
    if EMPTY_BOX.search(text) and not FILLED_BOX.search(text):
        for answer in _PROMPT_ANSWERS:
            if _match(EMPTY_BOX.sub(f" {answer} ", text, count=1), effort):
                return Sense.BLANK_PROMPT
    return None


def _is_coded(subject: Subject) -> bool:
    """A name or a number alone on a line could be anything."""
    return not isinstance(subject.value, Name | int)


def _remark_gives_orders(text: str, effort: Effort) -> bool:
    remarks = re.findall(r"\(([^()]*)\)", text)
    return any(
        might_be_an_order(Tokens(stationery.CODE.sub("", remark), effort))
        for remark in remarks
        if not remark.strip().lower().startswith("no order")
    )


def _mended(slips: tuple[tuple[str, str], ...]) -> list[str]:
    return [f"“{typed}” is read as “{meant.title()}”." for typed, meant in slips]
