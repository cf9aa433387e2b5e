"""Writing on a player's sheet. Advisers and written orders come in by `write_orders`."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.view import View
from games.locking import TurnNotOpen
from games.models import Seat, Turn
from kingdoms.storage import report_of, scenario_of, tuning_of, view_of
from orders.sheets import load_sheet, save_sheet
from orders.standing import inherited
from orders.working_sheet import REPEATED, SheetEntry, WorkingSheet


class OpenSheet:
    """A seat's sheet for the current turn, or another, with the View it is written from.

    Raises `Turn.DoesNotExist`. Change `working`, then `save`.
    """

    def __init__(self, seat: Seat, number: int | None = None) -> None:
        saved, game = load_sheet(seat, number), seat.game
        self.seat, self.turn = seat, saved.turn
        self.revision, self.ready = saved.revision, saved.ready
        self._saved_orders = saved.orders
        self.scenario, self.tuning = scenario_of(game), tuning_of(game)
        if self.turn.state == Turn.State.DONE:
            self.view = report_of(game, seat.kingdom, self.turn.number - 1).view
        self.working = WorkingSheet.read(saved.orders, saved.page_state)
        if not saved.page_state:
            last = inherited(seat, self.turn.number, self.context())
            self.working.standing, self.working.formations = last.standing, last.formations
            if not saved.revision:
                self.working.entries |= last.entries

    @cached_property
    def view(self) -> View:
        """That of an unplayed turn is read only if it is needed, which it is not for Ready."""
        return view_of(self.seat.game, self.seat.kingdom, self.turn.number)

    def context(self) -> SheetContext:
        """A new context in which to check orders, with none accepted yet."""
        return SheetContext(self.view, self.scenario, self.tuning)

    def save(self, revision: int | None = None, *, ready: bool | None = None) -> None:
        """Save over the revision that the player saw, or else the one loaded. Raises `Refusal`."""
        self.revision = save_sheet(
            self.seat,
            self.turn.number,
            self.revision if revision is None else revision,
            self.working.orders,
            page_state=self.working.page_state(),
            ready=ready,
            replaced=self._saved_orders if revision in (None, self.revision) else None,
        )
        self._saved_orders = self.working.orders
        self.ready = self.ready if ready is None else ready


def write_orders(
    working: WorkingSheet,
    orders: Iterable[Order],
    *,
    label: str,
    reasons: Mapping[Order, str] | None = None,
    blanks_only: bool = False,
) -> list[Order]:
    """Write orders as one step that can be undone, and return those that changed a line.

    Each order takes the line of any that it cannot stand beside, unless `blanks_only`; other lines
    are kept. An illegal order is written too, and the sheet says why it is illegal. A reason is
    shown beside its line until the player changes that line. A gift that is only repeated counts as
    a blank. `label` finishes "Undo …", as in
    "suggested orders". Raises `Refusal` if the sheet would be too long.
    """
    keys = working.keys_for(orders)
    there = {entry.order: key for key, entry in working.entries.items() if entry.order}
    taken = {there[order] for order in keys if order in there}
    slots = set() if blanks_only else {order.slot for order in keys}
    changes: dict[str, SheetEntry | None] = {
        key: None for order, key in there.items() if order.slot in slots and order not in keys
    }
    filled = {key for key, entry in working.entries.items() if entry.reason != REPEATED}
    written = []
    for order, key in keys.items():
        if order not in there and not (blanks_only and key in filled):
            # Two for one line both stay, so that the player sees the clash and chooses.
            line = working.spare_key(order) if key in taken else key
            changes[line] = SheetEntry(order, reason=(reasons or {}).get(order, ""))
            taken.add(line)
            written.append(order)
    working.rewrite(label, changes)
    return written


def sheet_for_orders(seat: Seat, number: int) -> OpenSheet:
    """The sheet of the turn that a request names. Raises `Refusal` if that turn is not current."""
    sheet = OpenSheet(seat)
    if sheet.turn.number != number:
        fate = "has already been run" if 0 < number < sheet.turn.number else "is not open"
        raise TurnNotOpen(
            f"Turn {number} {fate}, so this was not saved. "
            f"Reload the page to write your orders for turn {sheet.turn.number}."
        )
    return sheet
