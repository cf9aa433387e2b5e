"""Reading a whole text, line by line, with no game.

A line is an order until it is positively known to be something else. What is neither read nor
known is given back as unreadable.
"""

import re
from collections.abc import Iterable

from engine.notation import headings, wrapping
from engine.notation.advice import NOT_AN_ORDER, advise, advise_by_rule, either
from engine.notation.brackets import EMPTY_BOX, FILLED_BOX, notes_on, open_parentheses
from engine.notation.canonical import UnreadableError, read_order
from engine.notation.cleanup import split_comment, tidy
from engine.notation.decoding import NotOrdersError, check_size, text_of_file
from engine.notation.greetings import Greetings
from engine.notation.headings import HeaderError
from engine.notation.matching import ContradictionError, Match
from engine.notation.no_orders import read_no_orders
from engine.notation.offer_lines import whole_offer
from engine.notation.offers import begins_an_offer
from engine.notation.parsed import LineKind, ParsedLine, ParsedOrder, ParsedText
from engine.notation.quotations import quoted_lines
from engine.notation.statements import Statement, form_with_clause, read_statements, without_lead_in
from engine.notation.step_limit import StepLimit, TooManyStepsError
from engine.notation.tokens import Tokens
from engine.notation.war_forms import AnotherFormError, OpenForm, may_be_a_heading
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Order, WarForm

MOST_LINES = 3000  # not counting blank and quoted lines
MOST_QUOTED = 10_000  # lines
LONGEST_LINE = 2000  # characters
MOST_ADVICE = 50  # unreadable lines that get a suggestion, which is slow to find
TOO_TANGLED = (
    "The text is too long or tangled to make out any further, so from here only an order in its "
    "exact words is read. Leave out everything but the orders."
)
IN_A_REPORT = "This is part of a kingdom report, which gives no orders. Leave the report out."
COMMENTED_OUT = "If this is meant as an order, take away the #."
_HALF_A_ROW = (
    "This may be the rest of the battle line above, or a new one. Put each line of the battle on "
    "a line of its own."
)
# Each may stand for another form's heading, or for the end of the orders.
_ENDING_A_FORM = (LineKind.QUOTED, LineKind.HEADER, LineKind.SIGNATURE, LineKind.BLANK_PROMPT)
_SHORT_HEADING = re.compile(r"\S+(?: \S+){1,3}")
_PROMPT_ANSWERS = ("11", "IA-1", "ABCD-1", "ABCD", "Good")


def parse(written: str | bytes, writers: Iterable[str] = ()) -> ParsedText:
    """Read a whole text, with no game.

    `writers` are names with which the text may be signed.

    Raises `NotOrdersError` if the text is too long, or is no text.
    """
    if isinstance(written, str):
        check_size(len(written))
        check_size(len(written.encode(errors="replace")))
    lines = (written if isinstance(written, str) else text_of_file(written)).splitlines()
    quoted = quoted_lines(lines)
    filled = {at for at, line in enumerate(lines) if line.strip()}
    if len(filled & quoted) > MOST_QUOTED or len(filled - quoted) > MOST_LINES:
        raise NotOrdersError(
            f"Written orders may have up to {MOST_LINES:,} lines, and quote {MOST_QUOTED:,}; "
            "this has more. Leave out everything but the orders."
        )
    return _TextReader(lines, quoted, writers).read()


class _TextReader:
    """Remembers what earlier lines mean for later ones."""

    def __init__(self, lines: list[str], quoted: set[int], writers: Iterable[str]) -> None:
        self.written, self.quoted = lines, quoted
        self.texts = [
            "" if at in quoted or not line.strip() else tidy(line[: 4 * LONGEST_LINE])
            for at, line in enumerate(lines)
        ]
        self.last = max((at for at, text in enumerate(self.texts) if text), default=0)
        self.report_from = _start_of_report(self.texts)
        self.reading, self.steps, self.letter = ParsedText(), StepLimit(), Greetings(writers)
        self.form: OpenForm | None = None
        self.signature: list[ParsedLine] = []  # lines that are one only if no orders follow
        self.at = self.advised = 0
        self.half_a_row = -1  # the index of a line that may finish the battle line above it

    def read(self) -> ParsedText:
        while self.at < len(self.texts):
            line = ParsedLine(self.at + 1, self.written[self.at].strip(), LineKind.QUOTED)
            if text := self.texts[self.at]:
                try:
                    line.sense = self._sense(line, text)
                except HeaderError as error:
                    line.sense, line.problem = LineKind.UNREADABLE, str(error)
                except TooManyStepsError:
                    self.form, line.sense = None, _exactly(line, text, TOO_TANGLED)
            else:
                self.letter.gap()
            if text or (line.text and self.at in self.quoted):
                self.reading.lines.append(line)
                if line.sense in _ENDING_A_FORM:
                    self.form = None
            self.at += 1
        return self.reading

    @property
    def _kind(self) -> type[Order] | None:
        return self.form.parsed.kind if self.form else None

    def _sense(self, line: ParsedLine, text: str) -> LineKind:
        if len(text) > LONGEST_LINE or len(line.text) > 4 * LONGEST_LINE:
            line.problem = f"A line may have up to {LONGEST_LINE:,} characters; break it up."
            return LineKind.UNREADABLE
        if comment := headings.COMMENT.match(text):
            return self._comment(line, text[comment.end() :].strip())
        if self.at >= self.report_from:
            return _exactly(line, text, IN_A_REPORT)
        if headings.RULE.match(text):
            return LineKind.HEADING
        if postscript := headings.POSTSCRIPT.match(text):
            text, self.signature = text[postscript.end() :], []
            self.letter.resume()
        text, line.comment = split_comment(text)
        # In a signature, eleven digits alone are a telephone's number.
        in_doubt = self.letter.signed and text.isdigit()
        if not in_doubt and headings.read_header(text, self.reading.header, self.steps):
            self.letter.know(headings.writer_named_in(text))
            return LineKind.HEADER
        self.steps.spend(1)
        if headings.HEADING.match(text) and not EMPTY_BOX.search(text):
            return LineKind.HEADING
        return self._body(line, text)

    def _body(self, line: ParsedLine, whole: str) -> LineKind:
        text = without_lead_in(whole)
        plain = open_parentheses(text)
        if "(" in text and not plain.text.strip("_ "):
            return LineKind.REMARK if plain.remarks else LineKind.BLANK_PROMPT
        if re.fullmatch(r"\([^()_]*[A-Za-z][^()_]*\)", text):
            line.problem = "If this is an order, take away its brackets; if not, begin it with #."
            return LineKind.UNREADABLE
        statements = read_statements(text, self._kind, self.steps)
        if begins_an_offer(text):
            statements = read_statements(self._whole_offer(line, text), None, self.steps)
        elif statements and begins_an_offer(statements[-1].text):
            offer = self._whole_offer(line, statements.pop().text)
            statements += read_statements(offer, None, self.steps)
        elif not line.comment:
            statements = self._unwrapped(line, whole, statements)
        is_a_form = any(each.clause or each.form for each in statements)
        if statements and (is_a_form or all(each.understood for each in statements)):
            return self._take(line, statements)
        return (
            self._idle(line, text)
            or self._prompt(text)
            or self._greeting(line, whole)
            or self._unreadable(line, text, statements)
        )

    def _comment(self, line: ParsedLine, text: str) -> LineKind:
        text = text.lstrip("# ")
        statements = read_statements(text, None, self.steps) if self.steps.left > 0 else []
        if statements and self.form:
            tokens = Tokens(statements[0].text, self.steps)
            if statements[0].form or (_SHORT_HEADING.fullmatch(text) and may_be_a_heading(tokens)):
                self.form = None  # its clauses may have been left standing
        if any(each.matches and not each.form for each in statements):
            line.notes.append(COMMENTED_OUT)
        return LineKind.REMARK

    def _unwrapped(
        self, line: ParsedLine, text: str, statements: list[Statement]
    ) -> list[Statement]:
        """Those of this line and the next together, if a mail program has parted them."""
        start, whole = self.at, _all_understood(statements)
        if whole and not any(each.clause or each.form for each in statements):
            return statements
        for at in range(start + 1, min(start + wrapping.MOST_PIECES, len(self.texts))):
            following = split_comment(self.texts[at])[0]
            if not following or headings.COMMENT.match(following):
                break
            splits = wrapping.splits_a_row(text, following)
            if not wrapping.could_be_wrapped(self.written[at - 1].rstrip(), following):
                self.half_a_row = at if splits else self.half_a_row
                break
            if not splits and self._stands_alone(following, statements, whole=whole):
                break
            text = wrapping.joined(text, following)
            longer = read_statements(without_lead_in(text), self._kind, self.steps)
            whole = _all_understood(longer) and not any(map(_takes_any_words, longer))
            if whole:
                statements, self.at = longer, at
            elif not any(each.clause or each.form for each in longer):
                break
        self._note_joining(line, start)
        return statements

    def _whole_offer(self, line: ParsedLine, text: str) -> str:
        start = self.at
        text, self.at = whole_offer(text, start, self.texts, self.written, self.steps)
        self._note_joining(line, start)
        return text

    def _note_joining(self, line: ParsedLine, start: int) -> None:
        if self.at > start:
            line.text = " ".join(each.strip() for each in self.written[start : self.at + 1])
            line.notes.append(f"Lines {start + 1} to {self.at + 1} are read as one.")

    def _stands_alone(self, text: str, above: list[Statement], *, whole: bool) -> bool:
        """Whether a line is its own, and not the rest of the one above, which may read `whole`."""
        form = next((each.form for each in reversed(above) if each.matches), self._kind)
        first = read_statements(without_lead_in(text), form, self.steps)[:1]
        if any(each.matches for each in first):
            return True
        # Words that no order has would only be taken for more of a name.
        is_more = re.search(r"[\d;,]|^(?i:left|right|cent)", text)
        return whole and (_all_understood(first) or not is_more)

    def _take(self, line: ParsedLine, statements: list[Statement]) -> LineKind:
        if all(each.unticked for each in statements):
            return LineKind.BLANK_PROMPT
        has_orders = any(each.matches for each in statements)
        if self.letter.signed and has_orders and not re.search(r"\d|-(?i:cha|adj)", line.text):
            line.problem = "This stands in your signature. If it is an order, move it above."
            return LineKind.UNREADABLE
        self._resume()
        problems = []
        for statement in statements:
            if problem := self._apply(line, statement, statements):
                alone = len(statements) == 1
                problems.append(problem if alone else f"“{statement.text}”: {problem}")
            else:
                line.notes += statement.notes
        if problems:
            line.problem = " ".join(problems)
            return LineKind.UNREADABLE
        return LineKind.ORDER if has_orders else LineKind.CLAUSE

    def _apply(self, line: ParsedLine, statement: Statement, statements: list[Statement]) -> str:
        """Returns what is wrong with the statement, if anything."""
        if statement.matches:
            return self._orders(line, statement, alone=len(statements) == 1)
        if statement.clause and self.form:
            if line.number - 1 == self.half_a_row and statement is statements[0]:
                return _HALF_A_ROW
            statement.clause.line = line.number
            try:
                line.notes += self.form.add(statement.clause)
            except ContradictionError as error:
                self.form = None if isinstance(error, AnotherFormError) else self.form
                return str(error)
            return ""
        return (
            "" if statement.unticked else self._give_back(line, statement.text, statement.problem)
        )

    def _orders(self, line: ParsedLine, statement: Statement, *, alone: bool) -> str:
        matches, self.form = self._intent_or_form(statement.matches), None
        grave = [m for m in matches if any(parsed.kind.confirm for parsed in m.parsed_orders)]
        # In "Disband troop 3" the 3 may be a count, or one troop's number.
        untyped = "type" not in statement.text.lower() and any(
            not match.abbreviated
            and isinstance(match.parsed_orders[0].values.get("troop_type"), int)
            for match in grave
        )
        if untyped:
            return "This cannot be undone, so say which type: “Disband type <number> from <army>”."
        if any(match.abbreviated or match.slips for match in grave):
            return f"This cannot be undone, so write it in full: “{grave[0]}”."
        if not matches:
            return "A raid's form begins “Raid <number> on <province>”."
        if len(matches) > 1:
            line.rivals = [match.parsed_orders for match in matches] if alone else []
            return f"This could mean {either(matches[:4])}. Write the one you mean."
        line.parsed_orders += matches[0].parsed_orders
        for clause in (clause for parsed in matches[0].parsed_orders for clause in parsed.clauses):
            clause.line = line.number
        if issubclass(line.parsed_orders[-1].kind, WarForm):
            self.form = OpenForm(line.parsed_orders[-1])
        return ""

    def _intent_or_form(self, matches: list[Match]) -> list[Match]:
        """A bare "Invade 112" declares the intent, unless a form's clauses follow it."""
        forms = [each for each in matches if issubclass(each.parsed_orders[0].kind, WarForm)]
        if not all(each.parsed_orders[0].terse for each in matches) or forms == matches:
            return matches
        following = next(filter(None, self.texts[self.at + 1 : self.at + 3]), "")
        if not headings.HEADING.match(following) and form_with_clause(following, self.steps):
            return forms
        return [each for each in matches if each not in forms]

    def _resume(self) -> None:
        for line in self.signature:
            line.sense, line.problem = LineKind.UNREADABLE, NOT_AN_ORDER
        self.signature = []
        self.letter.resume()

    def _idle(self, line: ParsedLine, text: str) -> LineKind | None:
        if not (found := read_no_orders(text, self.steps)):
            return None
        line.idle, remarks = found
        line.notes += notes_on(remarks)
        self._resume()
        return LineKind.NO_ORDERS

    def _prompt(self, text: str) -> LineKind | None:
        """A printed order whose box was left empty."""
        if not EMPTY_BOX.search(text) or FILLED_BOX.search(text):
            return None
        for answer in _PROMPT_ANSWERS:
            filled = EMPTY_BOX.sub(" ", EMPTY_BOX.sub(f" {answer} ", text, count=1))
            if any(each.matches for each in read_statements(filled, self._kind, self.steps)):
                return LineKind.BLANK_PROMPT
        return None

    def _greeting(self, line: ParsedLine, text: str) -> LineKind | None:
        was_named, was_marked = self.letter.named, self.letter.marked
        sense = self.letter.sense(Tokens(text, self.steps), last=self.at == self.last)
        if sense is LineKind.SIGNATURE and (was_named or was_marked):
            self.signature.append(line)
        return sense

    def _unreadable(self, line: ParsedLine, text: str, statements: list[Statement]) -> LineKind:
        bad = next((each for each in statements if not each.understood), Statement(text))
        line.problem = self._give_back(line, bad.text, bad.problem)
        if len(statements) > 1:
            line.problem = f"“{bad.text}”: {line.problem} Nothing on this line is read."
        return LineKind.UNREADABLE

    def _give_back(self, line: ParsedLine, text: str, problem: str) -> str:
        """What to tell the player of words that cannot be read."""
        tokens = Tokens(text, self.steps)
        if self.form and may_be_a_heading(tokens):
            self.form = None
        elif self.form:
            self.form.miss(tokens, line.number)
        self.advised += 1
        if problem or self.advised > MOST_ADVICE:
            return problem or NOT_AN_ORDER
        usual = advise(text, self._kind, self.steps)
        line.advice_by_rule[usual] = advise_by_rule(text, self.steps)
        return usual


def _all_understood(statements: list[Statement]) -> bool:
    return all(each.understood for each in statements)


def _takes_any_words(statement: Statement) -> bool:
    kinds = (parsed.kind for match in statement.matches for parsed in match.parsed_orders)
    return any(each.noun is Noun.TEXT for kind in kinds for each in kind.fields().values())


def _start_of_report(texts: list[str]) -> int:
    """The index of the paragraph in which a pasted kingdom report is first known for one."""
    signs = (headings.REPORT.search(split_comment(f" {text}")[0]) for text in texts)
    start = next((at for at, sign in enumerate(signs) if sign), len(texts))
    while 0 < start < len(texts) and texts[start - 1]:
        start -= 1
    return start


def _exactly(line: ParsedLine, text: str, problem: str) -> LineKind:
    """The reading that takes an order only in its exact words, which is cheap and sure."""
    text = split_comment(text)[0]
    try:
        order = read_order(text)
    except UnreadableError:
        order = None
    if order is None or str(order).lower() != text.lower():
        line.parsed_orders, line.problem = [], problem
        return LineKind.UNREADABLE
    line.parsed_orders = [
        ParsedOrder(type(order), {name: getattr(order, name) for name in order.fields()})
    ]
    return LineKind.ORDER
