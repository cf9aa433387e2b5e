"""What surrounds the orders in a letter or on the paper sheet."""

import re

from orders.rules.written import phrasings
from orders.rules.written.drafts import Header
from orders.rules.written.effort import Effort
from orders.rules.written.grammar import order_words, stems, verbs
from orders.rules.written.spelling import stem
from orders.rules.written.tokens import Sort, Tokens


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


COMMENT = _any_case(r"#(?!\d)|//")
RULE = _any_case(r"[-=_*~+.]{3,}$|```\w*$|(?:[*=~] ?){3,}$")
HEADING = _any_case(
    r"\W*(?:i (?:hereby )?(?:command|declare)|(?:my |the )?(?:"
    r"(?:character |army |troop |war )?(?:orders|commands|declarations)|characters|"
    r"(?:imperial )?(?:armies|navies|armies and navies)|(?:unassigned )?troops|war forms|"
    r"address requests?))[\W_]*(?:none\W*)?$"
)
GREETING = _any_case(
    r"(?:hi|hello|hey|hail|howdy|dear|greetings|good (?:morning|afternoon|evening|day))\b"
)
SIGN_OFF = _any_case(
    r"--$|(?:many )?thanks\b|thank you|thx\b|cheers\b|(?:best|kind|warm)\b|regards\b|sincerely\b|"
    r"yours\b|all the best|good luck|take care|bye\b|by crom|sent from\b|get outlook"
)
POSTSCRIPT = _any_case(r"p\.? ?(?:p\.? ?)?s[.:]+ ?|ps ")
PREAMBLE = _any_case(r"(?:[-*+] )?(?:i (?:hereby )?(?:command|declare|order)(?![a-z]):?)?")
NUMBERING = _any_case(r"\d{1,3}[.)] ")
NO_ORDERS = _any_case(
    r"(?:(?:has )?no (?:orders?|commands?|move)|none|n/a|idle|(?:do(?:es)? )?nothing|"
    r"(?:stays?|remains?|holds?)(?: put| with(?: the| his| her)? army)?|\W)*$"
)
CODE = _any_case(r"\b(?:[a-z]{4}-(?:\d+|cha|adj)|(?:ia|in|pa|sn)-?\d+)\b")

_PRIVACY_BOX = _any_case(r"(?: or)? ?\((?P<tick>[^()]{0,12})\) ?privacy option")
_AUTHENTICATION = _any_case(
    r"\b(?:auth\w*\.?(?: code| number)?|code)(?: is)?[ :#=]*(?P<value>\d(?:[ -]?\d)*)"
    r"|(?<!\S)(?P<bare>\d{11})(?!\S)"
)
_GAME = _any_case(r"\b(?:(?:in )?(?:game(?: number)?[ :#]*)?hw|(?:in )?game(?: number)?)[ :#-]*")
_PIECES = {
    "game": _any_case(_GAME.pattern + r"(?P<value>\d{1,9})\b"),
    "turn": _any_case(r"\b(?:for )?turn(?: number)?[ :#]*(?P<value>\d{1,9})\b"),
}
_FREE_TEXT = _any_case(
    r"(?:(?:player |my )?name|player|from|to|cc|sent|date|subject|reply-to|e-?mail(?: address)?|"
    r"phone|mime-version|content-[\w-]+|message-id|provinces owned) ?:|account\b|signature\b"
)
_PRINTED = _any_case(r".{0,30}\bcommand sheet$|the last turn was\b|this turn is\b")
_DUE = _any_case(r"\b(?:date due|due date|deadline)\b.*")
_WHOSE = _any_case(
    r"(?P<said>(?:re: ?)?(?:orders (?:for|of)|kingdom ?:|orders)[ :]*)?"
    r"(?P<kingdom>[^\W\d_][^\d,:;]{0,40}?)??(?P<after>(?:'s)? orders)?"
)
_CHATTY = stems("i im ill ive we you me my our your here hope sorry thanks attached below")
_WARLIKE = stems(phrasings.WARLIKE)
_EVERYDAY = stems("name set address change no offer become send")


class HeaderError(ValueError):
    """A header's line cannot be trusted."""


def read_header(line: str, header: Header, effort: Effort) -> bool:
    """Whether a line belongs to a header. Adds what it says, or raises `HeaderError`."""
    line = " ".join(line.replace("_", " ").split())
    if _PRINTED.match(line):
        return True
    free = bool(_FREE_TEXT.match(line)) and not (line[:4].lower() == "name" and CODE.search(line))
    if free and not line.lower().startswith("subject"):
        if (found := _AUTHENTICATION.search(line)) and found["value"]:
            _record(header, _authentication(found))
        return True
    facts, rest = _facts(_DUE.sub("", line.partition(":")[2] if free else line))
    whose = _WHOSE.fullmatch(rest.strip(" ,.:;-()*="))
    kingdom = whose["kingdom"] if whose else None
    if whose is None or (kingdom and might_be_an_order(Tokens(kingdom, effort))):
        if free:
            _record(header, facts)
        return free
    addressed = bool(kingdom and (whose["said"] or whose["after"] or "game" in facts))
    if kingdom and addressed and not is_chatty(Tokens(kingdom, effort)):
        facts["kingdom"] = kingdom.strip(" -(")
    elif not (facts or free or _DUE.match(line)):
        return False
    _record(header, facts)
    return True


def _facts(line: str) -> tuple[dict[str, str | int], str]:
    facts: dict[str, str | int] = {}
    if found := _AUTHENTICATION.search(line):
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


def split_privacy_box(line: str) -> str:
    """The paper prints two numbered address requests and the privacy option on one line."""
    if not (box := _PRIVACY_BOX.search(line)):
        return line
    requests = re.sub(r"\b\d\)", ",", line[: box.start()]).replace("_", " ")
    orders = [requests] if re.search(r",[ ,]*\w|: ?\w", requests) else []
    orders += ["Privacy Option"] if box["tick"].strip(" _") else []
    return "; ".join(orders) + line[box.end() :] or "(___)"


def is_chatty(line: Tokens) -> bool:
    return not _CHATTY.isdisjoint(line.keys)


def might_be_an_order(line: Tokens) -> bool:
    """It holds a code, a word that gives an order, or a number beside an order's words."""
    if CODE.search(line.line):
        return True
    keys = {token.key for token in line.all}
    if not keys.isdisjoint((verbs() | _WARLIKE) - _EVERYDAY):
        return True
    if any(len(token.meant) > 5 and stem(token.meant) in verbs() for token in line.all):
        return True
    numbered = any(
        token.sort is Sort.NUMBER and line[max(at - 1, 0)].key not in ("turn", "gam", "hw")
        for at, token in enumerate(line.all)
    )
    return numbered and not line.keys.isdisjoint(order_words())


def is_a_name(line: Tokens) -> bool:
    """A few capitalised words, as people sign."""
    words = [token for token in line.all if token.sort not in (Sort.DASH, Sort.PAUSE)]
    return 0 < len(words) <= 4 and all(token.text[0].isupper() for token in words)
