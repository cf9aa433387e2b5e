"""Reading an offer: a court, and a list of pledges on each side.

Small words carry meaning here, since "for" may part the two sides, so none is skipped between
pledges as it would be between the words of another order.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from engine.notation import phrasings
from engine.notation.cleanup import any_case
from engine.notation.grammar import Slot, Word, stems
from engine.notation.spelling import stem
from engine.notation.tokens import PUNCTUATION, TokenKind, Tokens
from engine.notation.values import SLIP, ValueMatch, read_value, read_word
from engine.orders.diplomacy.pledges import PLEDGE_FIELDS
from engine.orders.sheet.fields import KINGDOM
from engine.world.bargains import AlliancePledge, Pledge, TrucePledge

_OFFERING, _DEMANDING = stems("o offer propose"), stems("ask demand")
_ARTICLES = stems("a an the to")
_NOTHING = stems("nothing none")
_RETURN = stems("return exchange")
_PROVISO, _WANTING = stems("if provided providing"), stems("ask demand want")
_US, _THEM = stems("i we"), stems("you they")
_TRUCE = stems("truce peace ceasefire cease armistice nap aggression")
_OF_PLEDGES = _TRUCE | stems(phrasings.PLEDGE_WORDS) - stems("turn")  # which heads a sheet too
_DEEDS = stems("attack stay free")
_WORDS_BEFORE = 5  # tokens before the word that names a pledge, as in "4-turn non-aggression"
_MOST_PLEDGES = 12  # on a side, that are read; the rules allow fewer
_BULLET = any_case(r"[-*+] |\d{1,3}[.)] ")
_OPENING = any_case(r"(?:please )?(?:(?:i|we) (?:(?:would like|want) to )?)?(?:make (?:an )?)?")
_BEGINS = any_case(
    rf"(?:{_BULLET.pattern})?{_OPENING.pattern}"
    r"(?:offer|propose|ask|demand|o(?= [a-z]{4}\b))\b(?!.*ransom)"
)
_OTHER_SIDE = any_case(r"(?:and )?(?:in |for |/)?(?:return|exchange)\b")
# The start of a line, or of the words after a semicolon, that can only be more of an offer.
_CONTINUES = any_case(
    rf"{_OTHER_SIDE.pattern}|(?:for|and|to|plus|so that|you|they) |/"
    r"|(?:(?:i|we) )?(?:ask|demand|want)(?::| them| you| for (?!.* from ))"
    r"|(?:but |only )*(?:if|unless|provided|providing|on condition|(?:as|so) long as)\b"
)
_UNFINISHED = any_case(r"(?:[,:/]|\b(?:and|for|in|return|exchange|by|of|on|if|you|they))$")
_SHAPES = {
    **dict.fromkeys(_TRUCE, "Write a truce with its length: “truce for 4 turns”."),
    "war": "Write a war with its kingdom and its last turn: “war on <kingdom> by turn 12”.",
    "keep": "Write it with its province and its length: “keep out of <province> for 4 turns”.",
    "gift": "Write a gift with its level, from Poor to Superior: “Good gift”.",
    "releas": "Write a release with the captive's name or code: “release <character>”.",
}
_HOW = (
    "Write “Offer <kingdom>: <pledges> in return for <pledges>”, with commas between pledges. "
    "These are the pledges: alliance, truce for 4 turns, war on <kingdom> by turn 12, keep out of "
    "<province> for 4 turns, Good gift, release <character>."
)


def begins_an_offer(text: str) -> bool:
    return bool(_BEGINS.match(text))


def runs_on(text: str, following: str) -> bool:
    """Whether an offer plainly goes on in the following words, readable or not."""
    return bool(_UNFINISHED.search(text) or _CONTINUES.match(following))


def begins_another_offer(following: str) -> bool:
    """“Ask Koth for” does, but “Ask for” is the other side of the offer above it."""
    return begins_an_offer(following) and not _CONTINUES.match(following)


def is_the_other_side(text: str) -> bool:
    """Whether these words belong to an offer even if a blank line comes before them."""
    return bool(_OTHER_SIDE.match(text))


def as_listed(text: str, following: str) -> str:
    """The following line without its bullet, which stands for a comma between pledges."""
    if not (bullet := _BULLET.match(following)):
        return following
    item = following[bullet.end() :]
    return item if runs_on(text, item) else f", {item}"


def speaks_of_a_truce(line: Tokens) -> bool:
    """An envoy negotiates peace, so that word alone does not say so."""
    return not line.keys.isdisjoint(_TRUCE - stems("peace cease"))


def has_a_pledge_word(line: Tokens) -> bool:
    return not line.keys.isdisjoint(_OF_PLEDGES)


def begins_with_a_pledge(line: Tokens) -> bool:
    return any(_key(line, at) in _OF_PLEDGES | _DEEDS for at in range(2))  # as in "Good gift"


def read_offer(line: Tokens) -> Iterator[ValueMatch]:
    """Each way to read a whole line as an offer. The value holds the order's fields."""
    verb = _verb(line)
    if verb is None:
        return
    demands = _key(line, verb.end - 1) in _DEMANDING
    for first in _court_and_side(line, verb, demands=demands):
        court, side = first.value
        for second in _other_side(line, first.end, demands=demands):
            if all(token.kind in PUNCTUATION for token in line.all[second.end :]):
                gives, asks = (second.value, side) if demands else (side, second.value)
                sides = {name: v for name, v in (("gives", gives), ("asks", asks)) if v}
                yield first.then(second, {"kingdom": court, **sides})


def advise_on_offer(line: Tokens) -> str:
    """What to tell a player whose offer could not be read: how to write the pledge at fault."""
    if _verb(line) is None:
        return f"This offer is not made. {_HOW}"
    if stem("years") in line.keys:
        return "This offer is not made. Count in turns, not in years."
    for at in range(len(line)):
        if (shape := _SHAPES.get(_key(line, at))) and not any(
            found.end > at
            for start in range(max(0, at - _WORDS_BEFORE), at + 1)
            for found in _pledge(line, start)
        ):
            return f"This offer is not made. {shape}"
    return f"This offer is not made. {_HOW}"


def _key(line: Tokens, at: int) -> str:
    return stem(line[at].meant) if line[at].meant else line[at].key


def _verb(line: Tokens) -> ValueMatch | None:
    opening = _OPENING.match(line.line)
    at = len(opening[0].split()) if opening else 0
    return _as_spelt(line, at) if _key(line, at) in _OFFERING | _DEMANDING else None


def _as_spelt(line: Tokens, at: int) -> ValueMatch:
    """A word that has been recognised, with its misspelling if it has one."""
    token = line[at]
    slips = ((token.text, token.meant),) if token.meant else ()
    return ValueMatch(None, at + 1, SLIP * len(slips), slips=slips)


def _court_and_side(line: Tokens, verb: ValueMatch, *, demands: bool) -> Iterator[ValueMatch]:
    """The court and the first side, either way round."""
    for court in _court(line, verb.end + (demands and line[verb.end].key == "from")):
        at = _past_marks(line, court.end)
        for side in _side(line, at + (demands and line[at].key == "for")):
            yield verb.then(court, None).then(side, (court.value, side.value))
    links = ("from", "of") if demands else ("to", "with")
    for side in _side(line, _past_marks(line, verb.end)):
        for court in _court(line, side.end + 1) if line[side.end].key in links else ():
            # "Offer an alliance to Turan", with no more said, is the intent to ally.
            is_bare = side.value == (AlliancePledge(),) and line.ends_at(court.end)
            if not (is_bare and _key(line, 0) == "offer"):
                yield verb.then(side, None).then(court, (court.value, side.value))
    for parts in _truces_with_a_court():
        for truce in _fit(line, parts, ValueMatch({}, verb.end + (line[verb.end].key == "a"))):
            pledges = (TrucePledge(truce.value["turns"]),)
            yield verb.then(truce, (truce.value["court"], pledges))


def _court(line: Tokens, at: int) -> Iterator[ValueMatch]:
    return read_value(line, at, KINGDOM) if line[at].key not in ("for", "against") else iter(())


def _other_side(line: Tokens, at: int, *, demands: bool) -> Iterator[ValueMatch]:
    """What follows "in return for" or "if you", or nothing at all."""
    if line[len(line) - 1].text not in (",", ":"):
        yield ValueMatch((), at)
    for link in _links(line, _past_marks(line, at), demands=demands):
        sides = _side(line, _past_marks(line, link.end))
        yield from (link.then(side, side.value) for side in sides)


def _links(line: Tokens, at: int, *, demands: bool) -> Iterator[ValueMatch]:
    """The words between the two sides. Any that name a party must name the second side's."""
    link, party = ValueMatch(None, at), _US if demands else _THEM
    in_return = line[at].key == "in" and _key(line, at + 1) in _RETURN
    if in_return:
        link = _as_spelt(line, at + 1)
    if line[link.end].key in ("for", "/") or (in_return and line[link.end].text == ":"):
        yield link._replace(end=link.end + 1)
    if in_return or line[at].key in _PROVISO:
        who = _past_marks(line, link.end) if in_return else at + 1 + (line[at + 1].key == "that")
        if line[who].key in party:
            yield link._replace(end=who + 1 + (line[who + 1].key == "will"))
    at += line[at].key == "and"
    at += line[at].key in _US
    if line[at].key in _WANTING and not demands:
        yield ValueMatch(None, at + 1 + (line[at + 1].key == "for"))


def _past_marks(line: Tokens, at: int) -> int:
    while line[at].kind in PUNCTUATION:
        at += 1
    return at


def _side(line: Tokens, at: int) -> Iterator[ValueMatch]:
    if line[at].key in _NOTHING:
        yield ValueMatch((), at + 1)
    yield from _pledges(line, ValueMatch((), at))


def _pledges(line: Tokens, so_far: ValueMatch) -> Iterator[ValueMatch]:
    for pledge in _pledge(line, so_far.end):
        more = so_far.then(pledge, (*so_far.value, pledge.value))
        yield more
        at = more.end + (line[more.end].kind is TokenKind.COMMA)
        if line[at].key == "to":
            continue  # in "a gift, to attack Koth" there is no telling who is to attack
        at += line[at].key == "and"
        if at > more.end and len(more.value) < _MOST_PLEDGES:
            yield from _pledges(line, more._replace(end=at))


def _pledge(line: Tokens, at: int) -> Iterator[ValueMatch]:
    """The cheapest reading of one pledge for each place at which it could end."""
    best: dict[int, ValueMatch] = {}
    starts = [at, at + 1] if line[at].key in _ARTICLES else [at]
    is_code = line[0].key == "o"  # elsewhere a small "a" is the article, and no alliance
    for start in (each for each in starts if is_code or line[each].text != "a"):
        for kind, parts in () if line.is_small(start) else _forms():
            for found in _fit(line, parts, ValueMatch({}, start)):
                if found.end not in best or found.cost < best[found.end].cost:
                    best[found.end] = found._replace(value=kind(**found.value))
    return iter(best.values())


def _fit(line: Tokens, parts: tuple[Word | Slot, ...], so_far: ValueMatch) -> Iterator[ValueMatch]:
    if not parts:
        yield so_far
        return
    part, rest = parts[0], parts[1:]
    if so_far.value and line[so_far.end].kind is TokenKind.COMMA:
        if isinstance(part, Word) and part.optional:
            yield from _fit(line, rest, so_far)
    elif isinstance(part, Slot):
        for found in read_value(line, so_far.end, part.kind):
            yield from _fit(line, rest, so_far.then(found, so_far.value | {part.name: found.value}))
    elif word := read_word(line, so_far.end, part):
        yield from _fit(line, rest, so_far.then(word, so_far.value))
    elif part.optional:
        yield from _fit(line, rest, so_far)


@cache
def _forms() -> list[tuple[Any, tuple[Word | Slot, ...]]]:
    return [
        (kind, tuple(_part(kind, piece) for piece in pieces))
        for kind in PLEDGE_FIELDS
        for phrasing in phrasings.PLEDGES[kind.kind()]
        for pieces in product(*(each.split("|") for each in phrasing.split()))
    ]


@cache
def _truces_with_a_court() -> list[tuple[Word | Slot, ...]]:
    """As in "a truce with Koth for 4 turns", where the court stands inside the pledge."""
    tail = (Slot("court", KINGDOM), _part(TrucePledge, "{turns}"), _part(TrucePledge, "Turns"))
    return [
        (*(_part(TrucePledge, piece) for piece in pieces), *tail)
        for name in phrasings.TRUCES
        for pieces in product(*(each.split("|") for each in name.split()))
    ]


def _part(kind: type[Pledge], piece: str) -> Word | Slot:
    if slot := re.fullmatch(r"\{(\w+)\}", piece):
        return Slot(slot[1], PLEDGE_FIELDS[kind][slot[1]])
    text = piece.rstrip("?").lower()
    return Word(text, stem(text), optional=piece.endswith("?"))
