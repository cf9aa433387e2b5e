"""“Suggest orders”: the council fills the blank lines of a player's sheet."""

from engine.advisers import counsel
from engine.optional.faith.offerings import Donate
from engine.rulers.draft import Advice
from games.models import Seat
from kingdoms.models import Guide
from orders.retrying import on_latest_sheet
from orders.working_sheet import REPEATED, command_key
from orders.writing import OpenSheet, write_orders


def begin_guiding(seat: Seat) -> None:
    """Fill in a new game's first sheet, and show its player the way to a first conquest."""
    Guide.objects.create(seat=seat)
    take_counsel(seat, 1)


def take_counsel(seat: Seat, number: int) -> int:
    """Write the council's orders as one step that can be undone, and say how many there are.

    It changes no line that the player wrote, so it can work on the latest sheet, whichever tab
    saved it. Raises `Refusal`.
    """
    return on_latest_sheet(seat, number, _write_advice)


def _write_advice(sheet: OpenSheet) -> int:
    reasons = dict(_with_a_greater_gift(sheet) or advice_on(sheet))
    written = write_orders(
        sheet.working, reasons, label="suggested orders", reasons=reasons, blanks_only=True
    )
    if written:
        sheet.save()
    return len(written)


def advice_on(sheet: OpenSheet) -> list[Advice]:
    return counsel(sheet.context(), sheet.working.orders, _begun(sheet))


def _with_a_greater_gift(sheet: OpenSheet) -> list[Advice]:
    """Advice that raises a gift which is only repeated, or it would stay the same for ever."""
    for entry in sheet.working.entries.values():
        if entry.reason == REPEATED and isinstance(gift := entry.order, Donate):
            others = [order for order in sheet.working.orders if order != gift]
            advice = counsel(sheet.context(), others, _begun(sheet))
            if any(isinstance(each, Donate) and each.amount > gift.amount for each, _ in advice):
                return advice
    return []


def _begun(sheet: OpenSheet) -> list[str]:
    """Those on whose lines something is typed, if only half an order."""
    view = sheet.view
    troops = (f"troop {number}" for number in range(1, len(view.forces.pool) + 1))
    subjects = (*view.court.characters, *view.forces.armies, *troops)
    return [subject for subject in subjects if command_key(subject) in sheet.working.entries]
