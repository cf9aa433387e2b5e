"""A scripted player: the hard ruler, with some advisers added and some of its orders overruled.

Like the ruler, it sees one kingdom's View and nothing else.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.advisers import EVERY_ADVISER, Adviser
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.view import View

SCRIPTED = "The script says so"  # the reason for every order of a script's own


class Tactic(NamedTuple):
    """One way in which a script differs from the ruler."""

    adviser: Callable[["ScriptDraft"], None] | None = None
    before: Adviser | None = None  # the ruler's adviser whom it speaks before; with none, last
    overrules: Callable[["ScriptDraft", Order], bool] | None = None  # the ruler's orders
    shows: Callable[[View], View] | None = None  # what the ruler is let see of its own kingdom


class ScriptSheet(NamedTuple):
    orders: list[Order]
    own: list[Order]  # those of them that the script wrote
    overruled: list[Order]


class ScriptDraft(SheetDraft):
    def __init__(self, context: SheetContext, tactics: Sequence[Tactic]) -> None:
        super().__init__(context, Role.RULER, level=Level.HARD)
        self._vetoes = [tactic.overrules for tactic in tactics if tactic.overrules]
        self.overruled: list[Order] = []

    def offer(self, order: Order, reason: str) -> bool:
        if any(veto(self, order) for veto in self._vetoes):
            self.overruled.append(order)
            return False
        return super().offer(order, reason)

    def insist(self, order: Order) -> bool:
        """Write one of the script's own orders, if its line is blank and it passes the checks."""
        return super().offer(order, SCRIPTED)


def any_of(*kinds: type[Order]) -> Callable[[ScriptDraft, Order], bool]:
    return lambda _, order: isinstance(order, kinds)


def write_sheet(context: SheetContext, tactics: Sequence[Tactic]) -> ScriptSheet:
    view = context.view
    for tactic in tactics:
        view = tactic.shows(view) if tactic.shows else view
    draft = ScriptDraft(SheetContext(view, context.scenario, context.tuning), tactics)
    for adviser in (*EVERY_ADVISER, None):
        for tactic in tactics:
            if tactic.adviser and tactic.before is adviser:
                tactic.adviser(draft)
        if adviser:
            adviser(draft)
    advice = draft.final_advice()
    own = [each.order for each in advice if each.reason == SCRIPTED]
    return ScriptSheet([each.order for each in advice], own, draft.overruled)
