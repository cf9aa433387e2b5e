"""Headers, headings and comments: what surrounds the orders in a letter or on the paper sheet."""

import re
from functools import cache

from engine.notation import phrasings
from engine.notation.cleanup import any_case
from engine.notation.grammar import optional_phrases, order_words, stems, verbs
from engine.notation.parsed import Header
from engine.notation.spelling import stem
from engine.notation.step_limit import StepLimit
from engine.notation.tokens import TokenKind, Tokens, candidates

COMMENT = any_case(r"#(?!\d)|//")
RULE = any_case(r"[-=_*~+.]{3,}$|```\w*$|(?:[*=~] ?){3,}$|[,;]+$")
_TOPICS = (
    r"(?:war|raids?|invasions?|battles?|defen[cs]es?|diplomacy|magic|spells|spies|intrigue|"
    r"missions|court|economy|military|movement|moves|recruitment|rulership|other)"
)
HEADING = any_case(
    r"[*=~_\[ -]*(?:i (?:hereby )?(?:command|declare)|(?:my |the )?(?:"
    rf"(?:character |army |troop |(?:province )?{_TOPICS} )?(?:orders|commands|declarations)|"
    r"characters|(?:imperial )?(?:armies|navies|armies and navies)|(?:unassigned )?troops|"
    r"war forms|address requests?))[*=~_\]:. -]*(?:none\.?)?$"
    # A topic alone could be anything, so it must be marked as a heading.
    rf"|{_TOPICS}:$|[*=~_\[-]{{1,20}} ?{_TOPICS}:? ?[*=~_\]-]{{1,20}}$"
)
POSTSCRIPT = any_case(r"p\.? ?(?:p\.? ?)?s[.:]+ ?|ps ")
# A kingdom report's title, and what only its tables and its list of outcomes say.
REPORT = re.compile(
    r"\b(?:Report of turn \d+|The first report): |; (?:Treasury|Loyalty|Made up of|Diplomacy):|"
    r"(?:\. |^ *)(?:Carried out|Failed)\.(?: |$)"
)
CODE = any_case(r"\b(?:[a-z]{4}-(?:\d+|cha|adj)|(?:ia|pa|sn) ?-?\d+|in-?\d+)\b")

_AUTHENTICATION = any_case(
    r"\b(?:(?:here is )?(?:my|the) )?(?:auth\w*\.?(?: code| number)?|code)"
    r"(?: is)?[ :#=]*(?P<value>\d(?:[ -]?\d)*)"
    r"|(?<!\S)(?P<bare>[1-9]\d{10})(?!\S)"
)
_GAME = any_case(r"\b(?:(?:in )?(?:game(?: number)?[ :#]*)?hw|(?:in )?game(?: number)?)[ :#-]*")
_PIECES = {
    "game": any_case(_GAME.pattern + r"(?P<value>\d{1,9})\b"),
    "turn": any_case(r"\b(?:for )?turn(?: number)?[ :#]*(?P<value>\d{1,9})\b"),
}
_FREE_TEXT = any_case(
    r"(?:(?P<writer>(?:player |my )?name|player|from)|to|cc|sent|date|subject|reply-to|"
    r"e-?mail(?: address)?|mime-version|content-[\w-]+|message-id|provinces owned) ?:|"
    r"account(?: number| no)?[ .:#]*(?:\d|player name|$)|signature(?: ?:|$)"
)
_PRINTED = any_case(
    r"[a-z ]{0,30}\bcommand sheet$|(?:the last turn was|this turn is) [a-z ,]+(?:season|years)\.?$"
)
_DUE = any_case(r"\b(?:date due|due date|deadline)\b.*")
_WHOSE = any_case(
    r"(?P<said>(?:re: ?)?(?:orders (?:for|of)|kingdom ?:|orders)[ :]*)?"
    r"(?P<kingdom>[^\W\d_][^\d,:;]{0,40}?)??(?P<after>(?:'s)? orders)?"
)
_WARLIKE = stems(phrasings.WARLIKE)
_EVERYDAY = stems("name set address change no offer become send make give put add pay buy assign")
_NOT_IN_NAMES = frozenset(phrasings.NOT_IN_NAMES.split())


class HeaderError(ValueError):
    """A header's line cannot be trusted."""


def read_header(line: str, header: Header, steps: StepLimit) -> bool:
    """Whether a line belongs to a header. Adds what it says, or raises `HeaderError`."""
    line = " ".join(line.replace("_", " ").split())
    if _PRINTED.match(line):
        return True
    free, subject = _FREE_TEXT.match(line), line.lower().startswith("subject")
    if free and not subject:
        said = line[free.end() :]
        if "@" not in line and (gives_orders(Tokens(said, steps)) or " to " in said.lower()):
            return False
        if (found := _AUTHENTICATION.search(line)) and found["value"]:
            _record(header, _authentication(found))
        return True
    if (due := _DUE.search(line)) and gives_orders(Tokens(due[0], steps)):
        return bool(free)
    facts, rest = _facts(_DUE.sub("", line.partition(":")[2] if free else line))
    whose = _WHOSE.fullmatch(rest.strip(" ,.:;-()*="))
    kingdom = whose and whose["kingdom"] and whose["kingdom"].strip(" -(")
    known = bool(whose and (facts or due))
    if whose and kingdom:
        addressed = whose["said"] or whose["after"] or "game" in facts
        known = _may_name_a_kingdom(kingdom, steps) and bool(addressed or (facts and not free))
        facts |= {"kingdom": kingdom} if known else {}
    if known or free:
        _record(header, facts)
    return known or bool(free)


def writer_named_in(line: str) -> str:
    """The name that a header's line gives for whoever wrote it."""
    found = _FREE_TEXT.match(line)
    return line[found.end() :].partition("<")[0] if found and found["writer"] else ""


def _may_name_a_kingdom(text: str, steps: StepLimit) -> bool:
    words = text.lower().split()
    plain = len(words) <= 4 and _NOT_IN_NAMES.isdisjoint(words) and words[0] not in ("same", "new")
    return plain and not might_be_an_order(Tokens(text, steps))


def _facts(line: str) -> tuple[dict[str, str | int], str]:
    facts: dict[str, str | int] = {}
    found = _AUTHENTICATION.search(line)
    if found and not re.search(r"(?i)(?:post|postal|zip|area) $", line[: found.start()]):
        facts |= _authentication(found)
        line = line.replace(found[0], " ")
    for name, pattern in _PIECES.items():
        if found := pattern.search(line):
            facts[name] = int(found["value"])
            line = line.replace(found[0], " ")
    return facts, line


def _authentication(found: re.Match[str]) -> dict[str, str | int]:
    digits = "".join(str(int(each)) for each in found["value"] or found["bare"] if each.isdigit())
    if len(digits) != 11:
        raise HeaderError(
            f"An authentication code has eleven digits, and this has {len(digits)}. "
            "Copy it again from the sheet."
        )
    return {"authentication": digits}


def _record(header: Header, facts: dict[str, str | int]) -> None:
    """The first word on each matter stands."""
    for name, value in facts.items():
        earlier = getattr(header, name)
        if earlier is None:
            setattr(header, name, value)
        elif earlier != value and name != "kingdom":  # a kingdom has a name and a code
            matter = "authentication code" if name == "authentication" else name
            raise HeaderError(f"An earlier line gives another {matter}; keep the right one.")


def gives_orders(line: Tokens) -> bool:
    """It holds a code, or a word that gives an order."""
    if CODE.search(line.line) or any(token.key in _commanding() for token in line.all):
        return True
    return any(words <= line.keys for words in optional_phrases())


def might_be_an_order(line: Tokens) -> bool:
    """It holds a code, an order's verb however spelt, or a number beside an order's words."""
    if gives_orders(line):
        return True
    words = [token.text for token in line.all if token.kind is TokenKind.WORD]
    if len(line) > 1 and any(stem(each) in _commanding() for w in words for each in candidates(w)):
        return True
    numbered = any(token.kind is TokenKind.NUMBER for token in line.all)
    return numbered and not all(map(line.keys.isdisjoint, (order_words(), *optional_phrases())))


@cache
def _commanding() -> frozenset[str]:
    return (verbs() | _WARLIKE) - _EVERYDAY
