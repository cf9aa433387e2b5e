"""What an optional rule brings to the game."""

from dataclasses import dataclass
from types import ModuleType

from engine.orders.sheet.order import Order
from engine.world.tuning.rules import OptionalRule


@dataclass(frozen=True)
class RulePackage:
    rule: OptionalRule
    orders: tuple[type[Order], ...] = ()  # as the sheet's menus and the manual list them
    events: ModuleType | None = None
    reasons: tuple[ModuleType, ...] = ()
    amendments: tuple[ModuleType, ...] = ()  # the modules that amend usual rules, once imported
