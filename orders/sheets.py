"""Loading and saving command sheets. What is saved by the deadline counts, ready or not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from engine.catalogue.orders import decode_orders, encode_orders
from engine.orders.sheet.order import Order, WarForm
from games.dormancy import wake
from games.locking import lock_turn_for_orders, mail_arrival
from games.models import HandIn, Seat, Turn
from games.organiser.office import pass_on_if_gone
from games.refusal import Refusal
from kingdoms.models.records import FORMAT
from orders.models import Sheet
from orders.working_sheet import campaigns_in


class StaleSheet(Refusal):
    """The sheet has been saved from somewhere else since it was loaded."""


@dataclass(frozen=True)
class SavedSheet:
    turn: Turn
    revision: int = 0  # 0 until the first save
    orders: list[Order] = field(default_factory=list)
    page_state: dict[str, Any] = field(default_factory=dict)
    handed_in: bool = False  # saved by whoever holds the seat
    ready: bool = False


def load_sheet(seat: Seat, number: int | None = None) -> SavedSheet:
    """The seat's sheet for the current turn, or for another. Raises `Turn.DoesNotExist`."""
    turn = seat.game.current_turn() if number is None else seat.game.turns.get(number=number)
    sheet = turn.sheets.filter(kingdom=seat.kingdom).first()
    if sheet is None:
        return SavedSheet(turn)
    ready = turn.hand_ins.filter(seat=seat).values_list("ready", flat=True).first()
    orders = orders_on(sheet)
    return SavedSheet(
        turn, sheet.revision, orders, sheet.page_state, ready is not None, bool(ready)
    )


def orders_on(sheet: Sheet) -> list[Order]:
    return decode_orders(sheet.orders)


@transaction.atomic
def save_sheet(
    seat: Seat,
    number: int,
    revision: int | None,
    orders: Sequence[Order],
    *,
    page_state: dict[str, Any] | None = None,
    ready: bool | None = None,
    replaced: Sequence[Order] | None = None,
) -> int:
    """Save over the `revision` that was loaded, and return the new one. Raises `Refusal`.

    A revision of None replaces whatever is there, as a later letter does. `page_state` and `ready`
    stay as they were unless given. A caller who has the orders of that revision passes them as
    `replaced`, so that they are not read again.
    """
    turn = _lock(seat, number)
    stored: dict[str, Any] = {"format": FORMAT, "orders": encode_orders(orders)}
    if page_state is not None:
        stored["page_state"] = page_state
    if _holds_nul(stored):
        raise Refusal(
            "This sheet holds an invisible NUL character, which cannot be stored. "
            "Type again whatever you pasted in."
        )
    last = revision
    if not last or replaced is None:
        sheet, _ = Sheet.objects.only("revision", "orders").get_or_create(
            turn=turn, kingdom=seat.kingdom
        )
        last, replaced = sheet.revision, orders_on(sheet)
    revision = last if revision is None else revision
    if mail_arrival() or _changes_orders(replaced if last else None, orders, page_state or {}):
        stored["changed_at"] = mail_arrival() or timezone.now()
    as_loaded = Sheet.objects.filter(turn=turn, kingdom=seat.kingdom, revision=revision)
    if not as_loaded.update(revision=F("revision") + 1, **stored):
        raise StaleSheet(
            "This sheet has been saved from another tab or device since you opened it, so these "
            "changes were not saved. Reload the page to see the newer sheet."
        )
    _hand_in(turn, seat, ready)
    return revision + 1


def _changes_orders(
    replaced: Sequence[Order] | None, orders: Sequence[Order], page_state: dict[str, Any]
) -> bool:
    if replaced is not None:
        return set(orders) != set(replaced)
    # The first save writes down the standing commands and the campaigns' forms, which held already.
    forms = (each.order for each in campaigns_in(page_state) if isinstance(each.order, WarForm))
    return not set(orders) <= {*decode_orders(page_state.get("standing", [])), *forms}


def last_change(seat: Seat, turn: Turn) -> datetime | None:
    """When the orders on the sheet reached us. Marking it ready is no change."""
    return turn.sheets.filter(kingdom=seat.kingdom).values_list("changed_at", flat=True).first()


@transaction.atomic
def set_ready(seat: Seat, number: int, ready: bool) -> None:
    """Set readiness, so that a repeated request changes nothing. Raises `Refusal`."""
    turn = _lock(seat, number)
    if ready:
        Sheet.objects.get_or_create(turn=turn, kingdom=seat.kingdom)
        _hand_in(turn, seat, ready)
    else:
        turn.hand_ins.filter(seat=seat).update(ready=False, saved_at=timezone.now())


def _lock(seat: Seat, number: int) -> Turn:
    turn = lock_turn_for_orders(seat.game_id, number)
    still_held = Seat.objects.held().filter(pk=seat.pk, player=seat.player_id, fallen=False)
    if not still_held.update(on_offer=False):
        raise Refusal(f"You no longer rule {seat.kingdom_name}, so nothing was saved.")
    if seat.on_offer:  # an organiser who has left may have had no heir until now
        pass_on_if_gone(turn.game)
    return turn


def _holds_nul(value: object) -> bool:
    """PostgreSQL cannot store one, and SQLite should not take what PostgreSQL would not."""
    without_backslashes = msgspec.json.encode(value).replace(rb"\\", b"")
    return rb"\u0000" in without_backslashes


def _hand_in(turn: Turn, seat: Seat, ready: bool | None) -> None:
    """The turn is locked, so nothing comes between the update and the insert."""
    changes = {"saved_at": mail_arrival() or timezone.now()} | (
        {} if ready is None else {"ready": ready}
    )
    if not HandIn.objects.filter(turn=turn, seat=seat).update(**changes):
        HandIn.objects.create(turn=turn, seat=seat, **changes)
    wake(turn)
