"""The contents of a receipt for mailed orders. It accounts for every line of the message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from engine.notation.binding import MOST_ORDERS, BoundLine, in_own_words
from engine.notation.parsed import LineKind, ParsedLine
from engine.notation.parsing import COMMENTED_OUT
from engine.notation.printing import order_lines
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from games.news import MailReceipt
from games.wording import say
from hyboria.mail.contents import MailedText
from hyboria.mail.mailed_orders import Delivery

ON_THE_SITE = "The receipt on the site says why."
NOTE_ON_THE_SITE = "The receipt on the site has a note on this line."
_PLAINLY_NO_ORDER = (LineKind.BLANK_PROMPT, LineKind.HEADING)
_CODE = re.compile(r"\d(?:[ -]?\d){10}")  # which a receipt does not repeat
Lists = dict[str, list[str]]


def receipt(contents: MailedText, delivery: Delivery, *, trusted: bool) -> MailReceipt:
    """Unless the reader is `trusted`, it gives back their own words and nothing from the View."""
    lists = _in_full(delivery) if trusted else _guarded(contents, delivery)
    beside, struck = contents.beside, {f"# {text}" for text in contents.struck_out}
    lists["Not understood"] += [
        _item(line.text, _problem(line)) for line in beside if line.sense is LineKind.UNREADABLE
    ]
    lists["Please check"] += [_item(line.text, *line.notes) for line in beside if line.notes]
    crossed = {_item(text, COMMENTED_OUT) for text in struck}
    lists["Please check"] = [item for item in lists["Please check"] if item not in crossed]
    lists = {"Not read": [_item(*each) for each in contents.unread]} | lists
    lists["Struck out, and so left out"] = [_item(text) for text in contents.struck_out]
    lists["Passed over, as no order"] = [
        *_passed(beside),
        *_passed(line for line in delivery.binding.lines if line.text not in struck),
    ]
    if count := contents.pictures:
        lists["Passed over, as no order"].append(_item(f"({count} picture{pluralize(count)})"))
    sheet = delivery.sheet
    return MailReceipt(
        turn=sheet.turn.number,
        kingdom=sheet.seat.title,
        game=sheet.seat.game.name,
        saved=delivery.saved,
        ready=sheet.ready,
        sound=delivery.sound,
        overtaken=delivery.overtaken,
        in_full=trusted,
        lists=[(heading, _capped(items)) for heading, items in lists.items() if items],
        due=sheet.turn.due,
    )


def _in_full(delivery: Delivery) -> Lists:
    binding, verdict = delivery.binding, delivery.verdict
    written, context = set(binding.orders), delivery.sheet.context()
    return {
        "Not understood": [_item(line.text, line.problem) for line in binding.unreadable],
        "Understood, but refused": [order_item(context, *each) for each in verdict.refused.items()],
        "Please check": [_item(line.text, *line.notes) for line in binding.lines if line.notes],
        "Promises falling due": [_item(text, longest=None) for text in delivery.reminders],
        **_replaced(context, delivery),
        _understood(delivery): [
            order_item(
                context, order, *verdict.warnings.get(order, ()), *verdict.notes.get(order, ())
            )
            for order in binding.orders
            if order not in verdict.refused
        ],
        "Standing commands, kept": [
            order_item(context, o) for o in verdict.accepted if o not in written
        ],
    }


def _replaced(context: SheetContext, delivery: Delivery) -> Lists:
    now = set(delivery.sheet.working.orders)
    by_slot = {order.slot: order for order in delivery.binding.orders}
    changed, taken_off = [], []
    for entry in delivery.replaced:
        old = entry.order
        if entry.draft:
            typed = " ".join(word for words in entry.draft.typed.values() for word in words)
            taken_off.append(_item(f"An unfinished line: {entry.draft.kind} {typed}".strip()))
        if old is None or old in now:
            continue
        if old.slot in by_slot:
            new = order_lines(context, by_slot[old.slot])
            changed.append(order_item(context, old, "is now", *new))
        else:
            taken_off.append(order_item(context, old))
    return {"Taken off the sheet": taken_off, "Changed on the sheet": changed}


def _problem(line: ParsedLine) -> str:
    """As the parser found it, with nothing from the View."""
    return in_own_words(line.problem, line, say)


def _guarded(contents: MailedText, delivery: Delivery) -> Lists:
    unread, refused, noted, understood = (list[str]() for _ in range(4))
    in_a_form = understood
    for line, bound in zip(contents.reading.lines, delivery.binding.lines, strict=True):
        if bound.sense is LineKind.UNREADABLE:
            unread.append(_item(line.text, _problem(line) or ON_THE_SITE))
            if line.parsed_orders:
                understood += [_item(f"The rest of “{line.text}”")] * bool(bound.orders)
                in_a_form = understood if bound.orders else unread
        elif any(order in delivery.verdict.refused for order in bound.orders):
            refused.append(_item(line.text, ON_THE_SITE))
            in_a_form = refused
        elif bound.sense is LineKind.ORDER:
            understood.append(_item(line.text, longest=None))
            in_a_form = understood
        elif bound.sense is LineKind.CLAUSE:
            in_a_form.append(_item(f"  {line.text}", longest=None))
        if bound.notes:
            notes = [note if note in line.notes else NOTE_ON_THE_SITE for note in bound.notes]
            noted.append(_item(line.text, *dict.fromkeys(notes)))
    return {
        "Not understood": unread,
        "Understood, but refused": refused,
        "Please check": noted,
        _understood(delivery): understood,
    }


def _understood(delivery: Delivery) -> str:
    return "Your mailed orders, which were NOT saved" if delivery.overtaken else "Understood"


def _passed(lines: Iterable[ParsedLine | BoundLine]) -> Iterator[str]:
    """A quotation is given by its length and its first line, or each reply would double it."""
    for sense, run in groupby(lines, lambda line: line.sense):
        texts = [line.text for line in run]
        if sense is LineKind.QUOTED:
            first = next((text for text in texts if any(map(str.isalnum, text))), texts[0])
            count = f"{len(texts):,} quoted line{pluralize(len(texts))}"
            yield _item(f"({count}, from “{Truncator(first.lstrip('> ')).chars(40)}”)")
        elif sense.passed_over and sense not in _PLAINLY_NO_ORDER:
            shown = (
                text for text in texts if not (sense is LineKind.HEADER and _CODE.search(text))
            )
            yield from map(_item, shown)


def order_item(context: SheetContext, order: Order, *remarks: str) -> str:
    """In lines so short that no mail program wraps them."""
    return _item("\n  ".join(order_lines(context, order)), *remarks, longest=None)


def _item(text: str, *remarks: str, longest: int | None = 200) -> str:
    shown = Truncator(text).chars(longest) if longest else text
    return "\n".join([f"  {shown}", *(f"      {remark}" for remark in remarks)])


def _capped(items: Sequence[str]) -> list[str]:
    more = len(items) - MOST_ORDERS
    return [*items[:MOST_ORDERS], *([f"  … and {more:,} more"] if more > 0 else [])]
