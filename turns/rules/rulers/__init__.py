"""Computer rulers. Each reads one kingdom's View and writes an ordinary sheet."""

from collections.abc import Sequence

from orders.rules.court.rule import ActivelyRule
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Order
from orders.rules.sheet.review import legal


def rule(desk: Desk) -> list[Order]:
    """The sheet of a kingdom that has no player."""
    return [
        order for order in legal(desk, ActivelyRule) if not desk.characters[order.character].army
    ]


def caretake(desk: Desk, saved: Sequence[Order] | None) -> list[Order]:
    """What to add to a player's unfinished sheet; `saved` is None if the turn was missed."""
    return rule(desk) if saved is None else []
