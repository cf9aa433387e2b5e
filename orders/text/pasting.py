"""Writing a text's orders on a sheet, with an account of what each line did."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from orders.paper import Entry, Paper, command_key
from orders.rules.sheet.order import Order
from orders.rules.sheet.review import review
from orders.rules.written.binding import Binding, BoundLine, bind
from orders.rules.written.drafts import Reading, Sense
from orders.writing import OpenSheet, write_orders

LABEL = "written orders"


@dataclass
class Verdict:
    order: Order
    refusal: str
    warnings: list[str]
    replaces: Order | None
    already_there: bool


@dataclass
class Pasted:
    binding: Binding
    rows: list[tuple[BoundLine, list[Verdict]]]
    removed: list[Order]  # from the sheet, with nothing in their place
    changed: int  # lines of the sheet

    @property
    def verdicts(self) -> list[Verdict]:
        return list({each.order: each for _, row in self.rows for each in row}.values())

    @property
    def refused(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.refusal]

    @property
    def to_confirm(self) -> list[Order]:
        return [v.order for v in self.verdicts if v.order.confirm and not v.already_there]


def paste(sheet: OpenSheet, reading: Reading, *, afresh: bool = False) -> Pasted:
    """Change the sheet's paper, as one step that can be undone. Nothing is saved.

    With `afresh`, whatever the text does not say is taken off the sheet. Raises `Refusal`.
    """
    binding, before = bind(sheet.desk(), reading), dict(sheet.paper.entries)
    earlier, wanted = sheet.paper.orders, set(binding.orders)
    idle = {command_key(subject) for line in binding.lines for subject in line.idle}
    kept = Paper({key: entry for key, entry in before.items() if not afresh and key not in idle})
    write_orders(kept, binding.orders, label=LABEL)
    changes: dict[str, Entry | None] = {key: kept.entries.get(key) for key in before | kept.entries}
    changed = sheet.paper.rewrite(LABEL, changes)
    verdict, staying = review(sheet.desk(), kept.orders, warn=True), set(kept.orders)
    gone = [order for order in earlier if order not in staying]
    ousted = {order.slot: order for order in gone}
    there, filled = set(earlier), {order.slot for order in wanted}

    def judge(order: Order) -> Verdict:
        refusal, warnings = verdict.refused.get(order, ""), verdict.warnings.get(order, [])
        return Verdict(order, refusal, warnings, ousted.get(order.slot), order in there)

    rows = [(line, [judge(order) for order in line.orders]) for line in _shown(binding.lines)]
    return Pasted(binding, rows, [order for order in gone if order.slot not in filled], changed)


def _shown(lines: list[BoundLine]) -> Iterator[BoundLine]:
    """A quoted passage, which may be a whole report, is shown by its first line."""
    for sense, run in groupby(lines, key=lambda line: line.sense):
        first, *rest = run
        if sense is Sense.QUOTED and rest:
            yield replace(first, notes=[f"The quotation runs to line {rest[-1].number}."])
        else:
            yield from (first, *rest)
