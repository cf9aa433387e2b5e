"""Checks a sheet's orders for its page, and finds the legal choices for each line."""

from functools import cache, cached_property
from hashlib import blake2b
from typing import Any

import msgspec

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CheckStage, Family, Order
from engine.orders.sheet.review import could_pass, review
from orders.working_sheet import digest
from orders.writing import OpenSheet


@cache
def kinds_of(base: type[Order]) -> list[type[Order]]:
    """The kinds of order under a base class, family by family."""
    kinds = (kind for kind in order_kinds().values() if issubclass(kind, base))
    return sorted(kinds, key=lambda kind: (list(Family).index(kind.family), kind.title))


@cache
def _checked_late(base: type[Order]) -> list[type[Order]]:
    return [kind for kind in kinds_of(base) if kind.stage > CheckStage.COMMAND]


class SheetChecker:
    def __init__(self, sheet: OpenSheet) -> None:
        self.sheet = sheet
        self.context = sheet.context()  # with every legal order on it
        self.verdict = review(self.context, sheet.working.orders, warn=True)
        self._contexts: dict[CheckStage, SheetContext] = {}
        self._bases: dict[CheckStage, str] = {}

    @cached_property
    def setting(self) -> str:
        """A digest of the game, rules and View from which lines are drawn, for cache keys."""
        game = self.sheet.seat.game
        rules = game.setting.scenario_id, game.setting.tuning_id, game.contact
        parts = game.pk, *rules, self.sheet.view
        return blake2b(msgspec.json.encode(parts), digest_size=16).hexdigest()

    def context_at(self, stage: CheckStage) -> SheetContext:
        """A context with earlier stages' orders only, so that no order narrows its own choices.

        War forms see each other, since an army can be sent on only one attack.
        """
        if stage not in self._contexts:
            context = self._contexts[stage] = self.sheet.context()
            for order in self.verdict.accepted:
                if order.stage < stage or order.stage == stage == CheckStage.FORM:
                    context.accept(order)
        return self._contexts[stage]

    def basis(self, stage: CheckStage) -> str:
        """A digest that changes whenever the choices at a stage may have."""
        if stage not in self._bases:
            self._bases[stage] = digest(self.context_at(stage).given(Order))
        return self._bases[stage]

    def possible(self, kind: type[Order], **fixed: Any) -> bool:
        return could_pass(self.context_at(kind.stage), kind, **fixed)

    def kinds(self, base: type[Order], **fixed: Any) -> list[type[Order]]:
        return [kind for kind in kinds_of(base) if self.possible(kind, **fixed)]

    def menu_basis(self, base: type[Order], **fixed: Any) -> list[bool]:
        """Which of the commands that are checked after the others, and so hang on them, will do."""
        return [self.possible(kind, **fixed) for kind in _checked_late(base)]

    def values(self, kind: type[Order], name: str, known: dict[str, Any]) -> list[Any]:
        """The legal values of one field, given those before it and, while it is blank, after it."""
        context, fields = self.context_at(kind.stage), kind.fields()
        names = list(fields)
        binding = names[: names.index(name)] if name in known else names
        fixed = {
            other: known[other]
            for other in binding
            if other in known and not fields[other].fault(context, known[other])
        }
        return [
            value
            for value in fields[name].options(context)
            if not fields[name].fault(context, value)
            and self.possible(kind, **fixed, **{name: value})
        ]
