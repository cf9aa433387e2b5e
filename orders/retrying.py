"""Making an edit again when another save comes between loading a sheet and saving it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from games.models import Seat
from orders.sheets import StaleSheet
from orders.writing import OpenSheet, sheet_for_orders

RACES = 4  # that an edit may lose and be made again

T = TypeVar("T")


def on_latest_sheet(seat: Seat, number: int, edit: Callable[[OpenSheet], T]) -> T:
    """`edit` must suit any revision, and save the sheet itself. Raises `Refusal`."""
    for _ in range(RACES):
        with suppress(StaleSheet):
            return edit(sheet_for_orders(seat, number))
    return edit(sheet_for_orders(seat, number))
