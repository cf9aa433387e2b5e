"""What passes from one sheet to the next: standing orders, campaigns and saved battle plans."""

from collections.abc import Collection
from typing import Any

from django.db.models import OuterRef, Subquery

from engine.catalogue.orders import decode_orders
from engine.optional.faith.offerings import Donate, RobTemple
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CharacterCommand, Order, leaves_work_undone
from engine.orders.sheet.review import fault
from games.models import Seat
from orders.campaigns import fill_in_forms
from orders.models import Sheet
from orders.working_sheet import REPEATED, SheetEntry, WorkingSheet, campaigns_in, home_of

PageState = dict[str, Any]

NO_GIFT = Donate(amount=0)  # how a message ends the yearly gift


def remembered(game_id: int, number: int, kingdoms: Collection[str]) -> dict[str, PageState]:
    """The state of the last sheet that each kingdom wrote on the page before this turn.

    A campaign is good for the turn after its own, and no later one.
    """
    earlier = Sheet.objects.filter(
        turn__game=game_id, turn__number__lt=number, page_state__has_key="standing"
    )
    last = earlier.filter(kingdom=OuterRef("kingdom")).order_by("-turn__number")
    seats = Seat.objects.held().filter(game=game_id, kingdom__in=kingdoms)
    states = seats.annotate(
        state=Subquery(last.values("page_state")[:1]),
        written=Subquery(last.values("turn__number")[:1]),
    )
    return {
        kingdom: state if written == number - 1 else state | {"campaigns": []}
        for kingdom, state, written in states.values_list("kingdom", "state", "written")
        if state
    }


def inherited(seat: Seat, number: int, context: SheetContext) -> WorkingSheet:
    """The sheet with which a turn begins, from what the last one written on the page remembers."""
    return _begun(remembered(seat.game_id, number, [seat.kingdom]).get(seat.kingdom, {}), context)


def _begun(state: PageState, context: SheetContext) -> WorkingSheet:
    last = WorkingSheet.read([], {name: state.get(name, []) for name in ("standing", "formations")})
    living = {
        key: order for key, order in last.standing.items() if order.subject in context.characters
    }
    working = WorkingSheet(standing=living, formations=last.formations)
    carry_over(working, context)
    for order in decode_orders(state.get("yearly", [])):
        if not fault(context, order):
            working.write(home_of(order), SheetEntry(order, reason=REPEATED))
    fill_in_forms(working, campaigns_in(state), context)
    return working


def carry_over(working: WorkingSheet, context: SheetContext) -> None:
    """Write in the standing commands.

    One that cannot be obeyed today, or that would spoil an artefact, waits for a later turn.
    """
    working.entries |= {
        key: SheetEntry(order)
        for key, order in working.standing.items()
        if not fault(context, order)
        if not (isinstance(order, CharacterCommand) and leaves_work_undone(context, order))
    }


def with_the_gift(written: Collection[Order], before: WorkingSheet) -> list[Order]:
    """A message's orders, and the gift that was on the sheet if they say nothing of the temple."""
    spoken = any(isinstance(order, Donate | RobTemple) for order in written)
    return [order for order in written if order != NO_GIFT] + ([] if spoken else before.yearly)


def standing_orders(state: PageState, context: SheetContext) -> list[Order]:
    """The orders of a player who has saved no sheet for this turn, from what is `remembered`."""
    return _begun(state, context).orders
