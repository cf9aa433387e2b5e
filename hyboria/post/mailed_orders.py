"""Finding the orders and the code in a message, and putting those orders on a sheet."""

import re
from dataclasses import dataclass

from games.mail.incoming import Incoming
from games.models import Seat
from games.refusal import Refusal
from orders.paper import Entry, Paper
from orders.rules.sheet.review import Review, review
from orders.rules.written.binding import Binding, bind
from orders.rules.written.decoding import NotOrdersError
from orders.rules.written.drafts import Reading
from orders.rules.written.parsing import parse
from orders.standing import carry_over
from orders.writing import OpenSheet, sheet_for_orders, write_orders

LABEL = "the mailed orders"  # finishes "Undo …"
_LABELLED_CODE = re.compile(r"authentication(?: code)?[:\s]{0,9}([0-9]{11})(?![0-9])", re.I)
_BARE_CODE = re.compile(r"(?<![0-9+])([1-9][0-9]{10})(?![0-9])")


@dataclass(frozen=True)
class Contents:
    reading: Reading
    code: str
    problem: str  # why nothing could be read
    other_texts: int  # those with orders in them, which are not used


def open_message(message: Incoming) -> Contents:
    """The orders are those of the body or, if it has none, of the first attachment that has any."""
    readings, problem = [], message.problem
    for text in message.texts:
        try:
            readings.append(parse(text))
        except NotOrdersError as error:
            problem = str(error)
    with_orders = [reading for reading in readings if _gives_orders(reading)]
    ranked = [*with_orders, *readings]
    # What was typed comes before what was only quoted, which may be last turn's.
    codes = [reading.header.authentication for reading in ranked]
    codes += _BARE_CODE.findall(message.subject)
    codes += _LABELLED_CODE.findall("\n".join(message.texts))
    return Contents(
        reading=ranked[0] if ranked else Reading(),
        code=next(filter(None, codes), ""),
        problem="" if with_orders else problem,
        other_texts=len(with_orders[1:]),
    )


def _gives_orders(reading: Reading) -> bool:
    return any(line.drafts or line.rivals or line.idle for line in reading.lines)


@dataclass(frozen=True)
class Delivery:
    sheet: OpenSheet
    binding: Binding
    verdict: Review
    saved: bool


def deliver(seat: Seat, number: int, reading: Reading) -> Delivery:
    """Replace the sheet's orders, as one step that can be undone on the site. Raises `Refusal`.

    The sheet is marked ready only if all is well, or the turn might run before it was mended.
    """
    sheet = sheet_for_orders(seat, number)
    binding = bind(sheet.desk(), reading)
    doubts, game = list(binding.doubts), reading.header.game
    if game not in (None, seat.game_id):
        doubts.append(f"These orders are headed game {game}, but the code is of {seat.game_id}.")
    if doubts:
        raise Refusal(" ".join([*doubts, "Mend the heading, or use the right code."]))
    if not any(line.orders or line.idle for line in binding.lines):
        return Delivery(sheet, binding, Review(), saved=False)
    cleared: dict[str, Entry | None] = dict.fromkeys(sheet.paper.entries)
    sheet.paper.rewrite(LABEL, cleared | _fresh_paper(sheet, binding).entries)
    verdict = review(sheet.desk(), sheet.paper.orders, warn=True)
    sheet.save(ready=not (binding.unreadable or verdict.refused))
    return Delivery(sheet, binding, verdict, saved=True)


def _fresh_paper(sheet: OpenSheet, binding: Binding) -> Paper:
    """Standing commands hold for those of whom the message says nothing."""
    idle = {subject for line in binding.lines for subject in line.idle}
    standing = sheet.paper.standing
    paper = Paper(
        standing={key: each for key, each in standing.items() if each.subject not in idle}
    )
    carry_over(paper, sheet.desk())
    write_orders(paper, binding.orders, label=LABEL)
    return paper
