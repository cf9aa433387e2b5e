"""Putting the orders of a message on a sheet."""

from dataclasses import dataclass, field
from datetime import datetime

from engine.notation.binding import Binding, bind
from engine.orders.diplomacy.reminders import reminders
from engine.orders.sheet.review import Review, review
from games.models import Seat
from games.refusal import Refusal
from hyboria.mail.contents import MailedText
from orders.campaigns import keep_campaigns
from orders.sheets import last_change
from orders.standing import carry_over, with_the_gift
from orders.working_sheet import SheetEntry, WorkingSheet
from orders.writing import OpenSheet, sheet_for_orders, write_orders

LABEL = "the mailed orders"  # finishes "Undo …"


@dataclass(frozen=True)
class Delivery:
    sheet: OpenSheet
    binding: Binding
    saved: bool = False
    sound: bool = False  # nothing in it needs mending
    overtaken: bool = False  # the sheet was changed after the message arrived
    verdict: Review = field(default_factory=Review)
    replaced: list[SheetEntry] = field(default_factory=list)  # all that the sheet held before
    reminders: list[str] = field(default_factory=list)  # of promises that it leaves unkept


def deliver(seat: Seat, number: int, contents: MailedText, arrived: datetime) -> Delivery:
    """Replace the sheet's orders, as one step that can be undone on the site. Raises `Refusal`.

    The sheet is marked ready only if all is well, or the turn might run before it was mended.
    """
    sheet = sheet_for_orders(seat, number)
    binding = bind(sheet.context(), contents.reading)
    doubts, game = list(binding.doubts), contents.reading.header.game
    if game not in (None, seat.game_id):
        doubts.append(f"These orders are headed game {game}, but the code is of {seat.game_id}.")
    if doubts:
        raise Refusal(" ".join([*doubts, "Mend the heading, or use the right code."]))
    if not any(line.orders or line.idle for line in binding.lines):
        return Delivery(sheet, binding)
    changed = last_change(seat, sheet.turn)
    if changed and arrived < changed:
        return Delivery(sheet, binding, overtaken=True)
    before = dict(sheet.working.entries)
    cleared: dict[str, SheetEntry | None] = dict.fromkeys(before)
    sheet.working.rewrite(LABEL, cleared | _fresh_working_sheet(sheet, binding).entries)
    context = sheet.context()
    verdict = review(context, sheet.working.orders, warn=True)
    sound = contents.is_whole and not (binding.unreadable or verdict.refused)
    unready_since = sheet.turn.hand_ins.filter(seat=seat, ready=False, saved_at__gt=arrived)
    sheet.save(ready=sound and not unready_since.exists())
    replaced = list(before.values())
    return Delivery(
        sheet,
        binding,
        saved=True,
        sound=sound,
        verdict=verdict,
        replaced=replaced,
        reminders=reminders(context),
    )


def _fresh_working_sheet(sheet: OpenSheet, binding: Binding) -> WorkingSheet:
    """Standing commands, campaigns and the gift hold where the message says nothing of them."""
    idle = {subject for line in binding.lines for subject in line.idle}
    standing = sheet.working.standing
    working = WorkingSheet(
        standing={key: each for key, each in standing.items() if each.subject not in idle}
    )
    carry_over(working, sheet.context())
    write_orders(working, with_the_gift(binding.orders, sheet.working), label=LABEL)
    keep_campaigns(working, sheet.working, sheet.context())
    return working
