"""Unassigned troops, handled by type and number.

The sheet holds one order for each troop, as the rules and written orders do. A line stands for all
those of one type, and turns "four to this army" into orders for four of them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from engine.orders.forces.joining import AssignTroop, places_left
from engine.orders.sheet.order import Order, TroopCommand
from engine.world.scenario import TroopType
from engine.world.terms import ArmyId
from games.refusal import Refusal
from games.wording import say
from orders.page.checker import SheetChecker
from orders.page.commands import CommandLine
from orders.page.form_values import read_values
from orders.page.lines import LineRemark, SheetLine
from orders.page.widgets import Widget
from orders.working_sheet import SheetEntry, Typed, WorkingSheet, command_key

Shares = Mapping[ArmyId, int]  # how many go to each army


@dataclass
class TroopLine(CommandLine):
    """One troop's order. It is drawn as part of its type's line."""

    base, field = TroopCommand, "troop"
    subject: int

    @property
    def type(self) -> TroopType:
        context = self.checker.context
        return context.scenario.troop_types[context.view.forces.pool[self.subject - 1].type]

    @property
    def name(self) -> str:
        return self.type.name

    @property
    def drawn_on(self) -> str:
        return f"troops-{self.checker.context.view.forces.pool[self.subject - 1].type}"

    @property
    def idle(self) -> str:
        return "" if self.entry.order else say("will join the capital's own army")


@dataclass
class TroopTypeLine(SheetLine):
    template = "troops"
    has_help = True
    members: list[TroopLine]

    @property
    def name(self) -> str:
        return self.members[0].name

    @property
    def kind(self) -> type[Order]:
        return AssignTroop

    @property
    def stands_for(self) -> list[str]:
        return [member.key for member in self.members]

    def sent(self, working: WorkingSheet) -> dict[str, ArmyId]:
        """Each assigned troop's key and army, in the order in which they were written."""
        keys = set(self.stands_for)
        orders = ((key, entry.order) for key, entry in working.entries.items() if key in keys)
        return {key: order.army for key, order in orders if isinstance(order, AssignTroop)}

    def shares_on(self, working: WorkingSheet) -> Counter[ArmyId]:
        return Counter(self.sent(working).values())

    @cached_property
    def shares(self) -> Counter[ArmyId]:
        return self.shares_on(self.checker.sheet.working)

    @property
    def left(self) -> int:
        return len(self.members) - self.shares.total()

    @property
    def has_idlers(self) -> bool:
        return bool(self.left)

    @property
    def is_written(self) -> bool:
        return bool(self.shares)

    @property
    def state(self) -> str:
        return self.trouble.tone if self.trouble else "idle" if self.left else "done"

    @property
    def numbers(self) -> str:
        """As written orders give them: "1-4, 7"."""
        return number_ranges([member.subject for member in self.members])

    @cached_property
    def notes(self) -> list[LineRemark]:
        return remarks_on(self.members)

    @property
    def reason(self) -> str:
        return " ".join({member.reason: None for member in self.members if member.reason})

    def basis(self) -> object:
        return super().basis(), list(self.shares.items()), self.reason

    @cached_property
    def armies(self) -> list[ArmyId]:
        """Those that could take one of these troops."""
        return self.checker.values(AssignTroop, "army", self.members[0].given)

    def rows(self) -> Iterator[tuple[Widget, Widget | None]]:
        """A menu of armies and one of numbers for each share, then one of armies for the rest."""
        for place, (army, count) in enumerate(self.shares.items(), 1):
            counts = [(str(n), str(n)) for n in range(count + self.left + 1)]
            number = Widget("count", "Send", "menu", str(count), counts, suffix=f"-{place}")
            yield self._army_menu(place, "To", army, "No army"), number
        if self.left and self.armies:
            rest = f"the other {self.left}" if self.shares else f"all {self.left}"
            label = f"Send {rest} to" if self.members[1:] else "Send it to"
            yield self._army_menu(len(self.shares) + 1, label, None, "Choose an army…"), None

    def _army_menu(self, place: int, label: str, chosen: ArmyId | None, none: str) -> Widget:
        field, context = AssignTroop.fields()["army"], self.checker.context
        armies = [chosen, *self.armies] if chosen and chosen not in self.armies else self.armies
        options = [("", none), *((str(army), field.label(context, army)) for army in armies)]
        return Widget("army", label, "menu", chosen or "", options, suffix=f"-{place}")

    def read(self, typed: Typed) -> Counter[ArmyId]:
        """The shares that a form asks for. An army with no number takes all that it can."""
        shares, open_to_rest = Counter[ArmyId](), []
        for text, count in zip_longest(typed.get("army", ()), typed.get("count", ()), fillvalue=""):
            values, problems = read_values(self.checker.context, AssignTroop, {"army": [text]})
            if problems or not re.fullmatch("[0-9]*", count):
                raise Refusal(f"{self.name}: choose an army and a number from the lists.")
            if text and count:
                shares[values["army"]] += int(count)
            elif text:
                open_to_rest.append(values["army"])
        if shares.total() > len(self.members):
            raise Refusal(
                f"You have {len(self.members)} {self.name} to send, not {shares.total()}. "
                "Send fewer to one of the armies."
            )
        for army in open_to_rest:
            # One that has no room takes one all the same, so that the line says why it cannot.
            room = max(1, self._room(army) - shares[army])
            shares[army] += min(len(self.members) - shares.total(), room)
        return +shares

    def _room(self, army: ArmyId) -> int:
        """How many of these troops the army would take, beside those of other types."""
        context = self.checker.context
        own = {member.subject for member in self.members}
        return places_left(context, army, besides=own) if army in context.armies else 0

    def allot(self, working: WorkingSheet, shares: Shares) -> dict[str, SheetEntry | None]:
        """The fewest changes to the troops' orders that give these shares."""
        wanted, sent, freed = Counter(shares), self.sent(working), []
        for key, army in sent.items():
            if wanted[army]:
                wanted[army] -= 1
            else:
                freed.append(key)
        numbers = {member.key: member.subject for member in self.members}
        free = [*freed, *(key for key in numbers if key not in sent)]
        changes: dict[str, SheetEntry | None] = dict.fromkeys(freed)
        for key, army in zip(free, wanted.elements(), strict=False):
            changes[key] = SheetEntry(AssignTroop(troop=numbers[key], army=army))
        return changes


def remarks_on(troops: list[TroopLine]) -> list[LineRemark]:
    """What is said of several troops of one type is said once, with their number."""
    said = Counter(
        (note.tone, re.sub(rf"\b[Tt]roop {troop.subject}\b", "{}", note.text))
        for troop in troops
        for note in troop.notes
    )
    remarks = []
    for (tone, text), count in said.items():
        cannot = f"{count} cannot go. " * (tone == "error")
        remarks.append(LineRemark(tone, cannot + text.replace("{}", f"{count} {troops[0].name}")))
    return remarks


def shares_in_words(shares: Shares) -> str:
    return ", ".join(f"{count} to {army}" for army, count in shares.items()) or "none sent"


def number_ranges(numbers: list[int]) -> str:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def troop_lines(checker: SheetChecker) -> list[TroopTypeLine]:
    by_type: dict[str, list[TroopLine]] = {}
    for number in range(1, len(checker.context.view.forces.pool) + 1):
        troop = TroopLine(checker, command_key(f"troop {number}"), number)
        by_type.setdefault(troop.drawn_on, []).append(troop)
    return [TroopTypeLine(checker, key, members) for key, members in by_type.items()]
