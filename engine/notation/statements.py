"""What the words of one line say: orders, the clauses of a war form, or nothing that is known.

Nothing here remembers anything, so a line can be tried alone and joined to the next.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from engine.catalogue.orders import order_kinds
from engine.notation.brackets import (
    Ticks,
    Unbracketed,
    is_description,
    notes_on,
    read_ticks,
    unbracketed,
    without_printed_notes,
)
from engine.notation.canonical import UnreadableError, read_order
from engine.notation.cleanup import QUOTATION, any_case, split_at_semicolons
from engine.notation.matching import ContradictionError, Match, match_clauses, match_orders
from engine.notation.offers import begins_an_offer, runs_on
from engine.notation.parsed import Clause, Name
from engine.notation.step_limit import StepLimit
from engine.notation.tokens import Tokens
from engine.notation.war_forms import clause_begun_by, may_be_a_heading
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Command, Family, Order, WarForm
from engine.orders.war.intents import IntentToRaid

_PREAMBLE = any_case(r"(?:[-*+] )?(?:i (?:hereby )?(?:command|declare|order)(?![a-z]):?)?")
_NUMBERING = any_case(r"\d{1,3}[.)] |\(\d{1,3}\) (?=[a-z])")
_BIDDING = any_case(r"(?:please )?(?:send|have|tell|let|command) ")
_SHORTHAND = [
    (any_case(r"^(?:cancel|call off) (?:the |my )?((?:invasion|raid) .*)"), r"\1: Cancel"),
    (
        any_case(r"^invade (.+?) with (?:arm(?:y|ies) )?(i[an] ?-?\d.*)"),
        r"Invasion of \1: Armies \2",
    ),
    (any_case(r"^(i[an] ?-?\d+) (?:to|->|→) (?!move|march)"), r"\1 Move to "),
]
_REPEATED = any_case(
    r",? ?[(\[]? ?(?:(?:(?<![a-z])x|\*) ?(?P<after>[1-9])|"
    r"(?<= |\(|\[)(?P<before>[1-9]) ?(?:x|times)|\btwice) ?[)\]]?$"
)
_ORDINALS = "front|first|1st second|2nd third|3rd fourth|4th fifth|5th sixth|6th"
_ROW_LABELS = [
    any_case(rf"(?:(?:{words}) (?:line|row|rank):?|(?:(?:row|rank) )?{n}(?:[:)]|\. )) ?")
    for n, words in enumerate(_ORDINALS.split(), 1)
]
_ROW = any_case(r"(?:lines?(?: \d)?:? ?)?[-\d /,|\[\]()_]*")
_PRIVACY_BOX = any_case(r"(?: or)? ?\((?P<tick>[^()]{0,12})\) ?privacy option")
_AGAINST = any_case(r"(?<!\bwar )against")
_FIRST_PROVINCE_IN_A_TERSE_RAID = 10  # "Raid 2" may as well be the second raid's form


@dataclass
class Statement:
    """The words between two semicolons."""

    text: str
    matches: list[Match] = field(default_factory=list)  # several, if it is ambiguous
    clause: Clause | None = None
    unticked: bool = False  # it is an order whose box was left empty
    notes: list[str] = field(default_factory=list)
    problem: str = ""  # why it is not understood, where that is known

    @property
    def understood(self) -> bool:
        return bool(self.matches or self.clause or self.unticked)

    @property
    def form(self) -> type[Order] | None:
        """The kind of war form of which it is the heading."""
        kind = self.matches[0].parsed_orders[-1].kind if len(self.matches) == 1 else None
        return kind if kind and issubclass(kind, WarForm) else None


def read_statements(text: str, form: type[Order] | None, steps: StepLimit) -> list[Statement]:
    """`form` is the kind of war form that is open above this line. Raises `TooTangledError`."""
    statements = []
    for piece in _with_offers_whole(split_at_semicolons(text), steps):
        statement = _statement(piece, form, steps)
        parts = [statement] if statement.understood else _heading_and_rest(statement, steps)
        for each in parts:
            if each.matches:
                form = each.form
            elif form and not each.understood and may_be_a_heading(Tokens(each.text, steps)):
                form = None
        statements += parts
    return statements


def _with_offers_whole(pieces: list[str], steps: StepLimit) -> list[str]:
    """What follows an offer's semicolon is more of it, unless it is an order of its own.

    Otherwise the first half of a bargain would be sent as a present.
    """
    whole: list[str] = []
    for piece in pieces:
        if whole and begins_an_offer(whole[-1]):
            longer = f"{whole[-1]}, {piece}"
            own = not runs_on(whole[-1], piece) and _statement(piece, None, steps).understood
            if not own:
                whole[-1] = longer
                continue
        whole.append(piece)
    return whole


def form_with_clause(text: str, steps: StepLimit) -> type[Order] | None:
    """A kind of war form of which this text could be a part."""
    first = next(iter(split_at_semicolons(text)), "")
    for kind in order_kinds().values():
        statement = Statement(first)
        if first and issubclass(kind, WarForm) and _as_clause(statement, kind, steps):
            return kind
    return None


def without_lead_in(text: str) -> str:
    """Without the bullet or the "I command" before an order."""
    if re.fullmatch(QUOTATION, text):  # as a spreadsheet saves a cell
        text = text[1:-1]
    text = _split_privacy_box(text) if '"' not in text else text
    if re.match(r"[-\d /]*(?:;|$)", text):  # a battle line may begin with a gap
        return text
    return _PREAMBLE.sub("", text, count=1).strip()


def _split_privacy_box(line: str) -> str:
    """The paper prints two numbered address requests and the privacy option on one line."""
    if not (box := _PRIVACY_BOX.search(line)):
        return line
    label, *asked = re.split(r"\b\d\)|:", line[: box.start()].replace("_", " "))
    asked = [each.strip() for each in asked if each.strip()]
    blank = not asked and re.fullmatch(r"(?i)(?:address requests?)?\s*", label)
    orders = [] if blank else [f"{label} {', '.join(asked)}"]
    tick = box["tick"].strip(" _")
    orders += [f"Privacy Option ({tick})"] if tick else []
    return "; ".join(orders) + line[box.end() :] or "(___)"


def _heading_and_rest(whole: Statement, steps: StepLimit) -> list[Statement]:
    """A form's heading still stands if the clause after its colon cannot be read."""
    heading, _, rest = whole.text.partition(":")
    if rest.strip() and not whole.problem:
        statement = _statement(heading, None, steps)
        if statement.form:
            return [statement, _statement(rest.strip(), statement.form, steps)]
    return [whole]


def _statement(text: str, form: type[Order] | None, steps: StepLimit) -> Statement:
    statement = Statement(text)
    try:
        if not (form and _as_clause(statement, form, steps)):
            _as_orders(statement, steps)
    except ContradictionError as error:
        statement.problem = str(error)
    if form and statement.matches and _is_a_bad_clause(statement, form, steps):
        return statement if _is_exact(text) else Statement(text)
    return statement


def _is_exact(text: str) -> bool:
    """An order in its own words is no clause, though "Conscript Troops 5" speaks of troops."""
    try:
        return str(read_order(text)).lower() == text.lower()
    except UnreadableError:
        return False


def _is_a_bad_clause(statement: Statement, form: type[Order], steps: StepLimit) -> bool:
    """Under a form, "Battle: SP" is no battle at a place SP, nor "Ambush: 1" one in province 1."""
    parsed = statement.matches[0].parsed_orders[0]
    if isinstance(who := parsed.values.get("character"), Name):  # "Armies IA-m" crowns nobody
        return bool(clause_begun_by(Tokens(who.text, steps), form))
    if parsed.clauses or parsed.kind.lead or "province" not in parsed.values:
        return False
    tokens = Tokens(statement.text, steps)
    if not (clause_begun_by(tokens, form) or statement.text.lower().startswith("battle:")):
        return False
    if parsed.terse or issubclass(parsed.kind, WarForm):
        return not may_be_a_heading(tokens)
    return tokens.keys.isdisjoint(("in", "at", "for", "provinc"))


def _as_clause(statement: Statement, form: type[Order], steps: StepLimit) -> bool:
    text = without_printed_notes(statement.text)
    row = _row(text) if "lines" in form.clauses else None
    if "*" in text and _ROW.fullmatch(text.replace("*", "")):
        return False  # a star may be a gap, or mark a troop
    numbering = _NUMBERING.match(text)
    ticks = Ticks(row) if row else read_ticks(text[numbering.end() :] if numbering else text)
    if ticks is None or not all(_clause(each, form, steps) for each in ticks.unticked):
        return False
    found = _clause(ticks.chosen, form, steps) if ticks.chosen else (Clause([]), [])
    if found:
        statement.clause, statement.notes = found
        statement.clause.text = statement.text
    return bool(found)


def _row(text: str) -> str | None:
    """A battle line in plain form, if the text is one. An empty box in it is a gap."""
    for number, label in enumerate(_ROW_LABELS, 1):
        if found := label.match(text):
            text = f"Line {number}: {text[found.end() :]}"
            break
    if not _ROW.fullmatch(text):
        return None
    text = re.sub(r"[(\[][ _]*[)\]]|(?<![^ ,])_+(?![^ ,])", " [ - ] ", text)
    text = re.sub(r"(?:^|(?<=,)) ?(?=,)|(?<=\|) ?(?=\|)", " - ", text)  # a table's empty cell
    if not re.search(r"\d ?\(|\) ?\d", text):  # a number bracketed among bare ones means something
        text = text.replace("(", "[").replace(")", "]")
    return text.strip()


def _clause(text: str, form: type[Order], steps: StepLimit) -> tuple[Clause, list[str]] | None:
    blank = None
    for plain in unbracketed(text):
        tokens = Tokens(plain.text, steps)
        found = match_clauses(tokens, 0, form) if tokens.all else None
        if found and not _may_answer(plain, found.value):
            read = Clause(found.value, found.captions, plain.remarks), _notes(found.slips, plain)
            if found.value:
                return read
            blank = blank or read  # unless the remark is the answer: "Commander: (Prospero)"
    return blank


def _may_answer(plain: Unbracketed, said: list[tuple[str, object]]) -> bool:
    """One word beside a yes-or-no clause may be its answer, in any language."""
    is_a_question = any(isinstance(value, bool) for _, value in said)
    return is_a_question and any(" " not in remark for remark in plain.remarks)


def _as_orders(statement: Statement, steps: StepLimit) -> None:
    ticks = read_ticks(re.sub(r": _+$", ":", without_printed_notes(statement.text)))
    if ticks is None:
        return
    unticked = [_orders(each, steps)[0] for each in ticks.unticked]
    matches, notes = _orders(ticks.chosen, steps)
    is_a_form = all(issubclass(each.parsed_orders[0].kind, WarForm) for each in matches)
    asks = ticks.chosen.endswith(":") and not is_a_form
    if not all(unticked):
        return
    if matches and not asks and (is_a_form or not unticked):
        statement.matches, statement.notes = matches, notes
    elif left_blank := [each[0].parsed_orders[0] for each in [*unticked, matches] if each]:
        # Whoever fills in an order's particulars may well mean it, ticked or not.
        statement.unticked = not any(parsed.values for parsed in left_blank)
        statement.problem = (
            "It is left unticked or unanswered, so it is not ordered. To order it, write it with "
            "no empty box or colon; if not, take it out."
        ) * (not statement.unticked)


def _orders(text: str, steps: StepLimit) -> tuple[list[Match], list[str]]:
    for wording, fits in _wordings(text):
        for plain in unbracketed(wording):
            matches = match_orders(Tokens(plain.text, steps)) if plain.text else []
            matches = [each for each in matches if _is_sure(each, plain, text)]
            if matches := [each for each in map(fits, matches) if each]:
                for parsed in (parsed for match in matches for parsed in match.parsed_orders):
                    parsed.remarks = plain.remarks
                return matches, _notes(matches[0].slips, plain)
    return [], []


def _is_sure(match: Match, plain: Unbracketed, text: str) -> bool:
    parsed = match.parsed_orders[0]
    if _AGAINST.search(text) and parsed.kind.family is Family.DIPLOMACY:
        return parsed.kind.kind() == "avoid-influence"  # an alliance against is none with
    if parsed.terse and parsed.kind is IntentToRaid:
        province = parsed.values["province"]
        return not isinstance(province, int) or province >= _FIRST_PROVINCE_IN_A_TERSE_RAID
    if all(map(is_description, plain.remarks)):
        return True
    if parsed.kind.confirm or parsed.kind is ChangeStatus:  # any word may turn one of these round
        return False
    nouns = [each.noun for each in parsed.kind.fields().values()]
    # Without its "(Tauran)", "AQUI-1 M (Tauran)" would crown him.
    completes_a_code = match.abbreviated and len(nouns) == 1 and text.endswith(")")
    if completes_a_code and plain.remarks[-1][0].isupper():
        return False
    said = [each for clause in parsed.clauses for each in clause.said]
    return Noun.TEXT not in nouns and not _may_answer(plain, said)


def _wordings(text: str) -> Iterator[tuple[str, Callable[[Match], Match | None]]]:
    """Each way to put the text, with what then becomes of an order that is read in it."""
    if repeated := _REPEATED.search(text):
        times = int(repeated["after"] or repeated["before"] or 2)
        yield text[: repeated.start()], lambda match: _raids(match, times)
    if numbering := _NUMBERING.match(text):
        yield without_lead_in(text[numbering.end() :]), lambda match: match
    yield text, lambda match: match
    text = without_lead_in(text[numbering.end() :]) if numbering else text
    if bidding := _BIDDING.match(text):
        yield text[bidding.end() :], _of_a_subject
    for pattern, plainly in _SHORTHAND:
        if pattern.match(text):
            yield pattern.sub(plainly, text), lambda match: match


def _raids(match: Match, times: int) -> Match | None:
    """Of all orders, only an intent to raid can be given twice over."""
    parsed, *others = match.parsed_orders
    if others or parsed.kind is not IntentToRaid or parsed.clauses:
        return None
    return replace(match, parsed_orders=[replace(parsed) for _ in range(times)])


def _of_a_subject(match: Match) -> Match | None:
    return match if issubclass(match.parsed_orders[0].kind, Command) else None


def _notes(slips: tuple[tuple[str, str], ...], plain: Unbracketed) -> list[str]:
    notes = [f"“{typed}” is read as “{meant.title()}”." for typed, meant in slips]
    return notes + notes_on(plain.remarks)
