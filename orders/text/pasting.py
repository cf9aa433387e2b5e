"""Writing a text's orders on a sheet, with an account of what each line did."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from engine.notation.binding import Binding, BoundLine, bind
from engine.notation.parsed import LineKind, ParsedText
from engine.notation.parsing import IN_A_REPORT
from engine.notation.printing import names_in
from engine.orders.diplomacy.reminders import reminders
from engine.orders.sheet.order import Order
from engine.orders.sheet.review import review
from orders.working_sheet import SheetEntry, WorkingSheet, command_key, home_of
from orders.writing import OpenSheet, write_orders

LABEL = "written orders"


@dataclass
class PastedOrder:
    order: Order
    refusal: str
    warnings: list[str]
    notes: list[str]
    replaces: list[Order]
    already_there: bool
    names: list[str]  # of what its numbers and codes stand for


@dataclass
class Pasted:
    binding: Binding
    rows: list[tuple[BoundLine, list[PastedOrder]]]
    removed: list[tuple[Order, list[str]]]  # with nothing in their place; and the names in each
    changed: int  # lines of the sheet
    reminders: list[str]  # of promises that the sheet would leave unkept

    @property
    def verdicts(self) -> list[PastedOrder]:
        return list({each.order: each for _, row in self.rows for each in row}.values())

    @property
    def refused(self) -> list[PastedOrder]:
        return [each for each in self.verdicts if each.refusal]

    @property
    def to_confirm(self) -> list[Order]:
        return [v.order for v in self.verdicts if v.order.confirm and not v.already_there]


def paste(sheet: OpenSheet, reading: ParsedText, *, afresh: bool = False) -> Pasted:
    """Change `sheet.working`, as one step that can be undone. Nothing is saved.

    With `afresh`, whatever the text does not say is taken off the sheet. Raises `Refusal`.
    """
    context = sheet.context()
    binding, before = bind(context, reading), dict(sheet.working.entries)
    earlier, wanted = sheet.working.orders, set(binding.orders)
    idle = {command_key(subject) for line in binding.lines for subject in line.idle}
    kept = WorkingSheet(
        {
            key: entry
            for key, entry in before.items()
            if entry.order in wanted or not (afresh or _line_of(key, entry) in idle)
        }
    )
    write_orders(kept, binding.orders, label=LABEL)
    changes: dict[str, SheetEntry | None] = {
        key: kept.entries.get(key) for key in before | kept.entries
    }
    changed = sheet.working.rewrite(LABEL, changes)
    checked = sheet.context()
    verdict, staying = review(checked, kept.orders, warn=True), set(kept.orders)
    gone = [order for order in earlier if order not in staying]
    ousted: dict[Hashable, list[Order]] = {}
    for order in gone:
        ousted.setdefault(order.slot, []).append(order)
    there, filled = set(earlier), {order.slot for order in wanted}

    def judge(order: Order) -> PastedOrder:
        refusal, warnings = verdict.refused.get(order, ""), verdict.warnings.get(order, [])
        notes, names = verdict.notes.get(order, []), names_in(context, order)
        return PastedOrder(
            order, refusal, warnings, notes, ousted.get(order.slot, []), order in there, names
        )

    rows = [(line, [judge(order) for order in line.orders]) for line in _shown(binding.lines)]
    removed = [(order, names_in(context, order)) for order in gone if order.slot not in filled]
    return Pasted(binding, rows, removed, changed, reminders(checked))


def _line_of(key: str, entry: SheetEntry) -> str:
    """The second of two clashing commands stands on a spare line, but belongs on its subject's."""
    return home_of(entry.order) if entry.order else key


def _shown(lines: list[BoundLine]) -> Iterator[BoundLine]:
    """A quoted passage, or a report pasted by mistake, is shown by its first line."""
    for (sense, problem), run in groupby(lines, key=lambda line: (line.sense, line.problem)):
        first, *rest = run
        if sense is LineKind.QUOTED and rest:
            yield replace(first, notes=[f"The quotation runs to line {rest[-1].number}."])
        elif problem == IN_A_REPORT and rest:
            yield replace(first, notes=[f"The report runs to line {rest[-1].number}."])
        else:
            yield from (first, *rest)
