"""Writing on a player's sheet. Advisers and pasted text come in by `apply_orders`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from games.locking import TurnNotOpen
from games.models import Seat, Turn
from kingdoms.storage import report_of, scenario_of, tuning_of, view_of
from orders.paper import Entry, Paper
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Order
from orders.sheets import load_sheet, save_sheet
from orders.standing import carry_over, inherited


class OpenSheet:
    """A seat's sheet for the current turn, or another, with the View it is written from.

    Raises `Turn.DoesNotExist`. Change `paper`, then `save`.
    """

    def __init__(self, seat: Seat, number: int | None = None) -> None:
        saved, game = load_sheet(seat, number), seat.game
        self.seat, self.turn = seat, saved.turn
        self.revision, self.ready = saved.revision, saved.ready
        self.scenario, self.tuning = scenario_of(game), tuning_of(game)
        if self.turn.state == Turn.State.DONE:
            self.view = report_of(game, seat.kingdom, self.turn.number - 1).view
        else:
            self.view = view_of(game, seat.kingdom)
        self.paper = Paper.read(saved.orders, saved.page_state)
        if not saved.page_state:
            last = inherited(seat, self.turn.number, self.desk())
            self.paper.standing, self.paper.formations = last.standing, last.formations
            if not saved.revision:
                carry_over(self.paper, self.desk())

    def desk(self) -> Desk:
        """A fresh desk, with no order on it."""
        return Desk(self.view, self.scenario, self.tuning)

    def save(self, revision: int | None = None, *, ready: bool | None = None) -> None:
        """Save over the revision that the player saw, or else the one loaded. Raises `Refusal`."""
        self.revision = save_sheet(
            self.seat,
            self.turn.number,
            self.revision if revision is None else revision,
            self.paper.orders,
            page_state=self.paper.page_state(),
            ready=ready,
        )
        self.ready = self.ready if ready is None else ready


@dataclass
class Applied:
    written: list[Order] = field(default_factory=list)
    replaced: dict[Order, Order] = field(default_factory=dict)  # by each order, the one it ousted
    passed_over: list[Order] = field(default_factory=list)  # already there, or the line was taken
    revision: int = 0


def apply_orders(
    seat: Seat,
    number: int,
    revision: int | None,
    orders: Iterable[Order],
    *,
    label: str,
    reasons: Mapping[Order, str] | None = None,
    blanks_only: bool = False,
) -> Applied:
    """Write orders on the sheet for turn `number` and save it, as one step that can be undone.

    Each order takes the line of any that it cannot stand beside, unless `blanks_only`; other lines
    are kept. An illegal order is written too, and the sheet says why it is illegal. A reason is
    shown beside its line until the player changes that line. `label` finishes "Undo …", as in
    "suggested orders". `revision` is the one the player saw, or None to write on whatever is there.

    Raises `Refusal` if the sheet is stale, the turn is closed or there are too many declarations.
    To learn what would happen and save nothing, call `write_orders` on `OpenSheet(seat).paper`.
    """
    sheet = sheet_for_orders(seat, number)
    applied = write_orders(
        sheet.paper, orders, label=label, reasons=reasons, blanks_only=blanks_only
    )
    sheet.save(revision)
    applied.revision = sheet.revision
    return applied


def write_orders(
    paper: Paper,
    orders: Iterable[Order],
    *,
    label: str,
    reasons: Mapping[Order, str] | None = None,
    blanks_only: bool = False,
) -> Applied:
    applied, changes = Applied(), dict[str, Entry]()
    for order in dict.fromkeys(orders):
        key = paper.key_for(order)
        there = paper.order_on(key)
        if there == order or (blanks_only and key in paper.entries):
            applied.passed_over.append(order)
            continue
        if key in changes:
            # Two for one line both stay, so that the player sees the clash and chooses.
            key = paper.spare_key(order)
        elif there:
            applied.replaced[order] = there
        changes[key] = Entry(order, reason=(reasons or {}).get(order, ""))
        applied.written.append(order)
    paper.rewrite(label, changes)
    return applied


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
