"""What the page asks of a sheet. Each edit changes the paper, and may have something to say."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import BadRequest
from django.http import QueryDict

from games.refusal import Refusal
from orders.page import formations
from orders.page.battle_form import BattleLine
from orders.page.commands import CharacterLine, CommandLine, ManyLine
from orders.page.layout import Layout
from orders.page.lines import DeclarationLine, Line
from orders.page.reading import entry_from, read_values, required, typed_in
from orders.page.war_forms import FormLine
from orders.paper import LOOSE, Draft, Entry, Typed
from orders.rules.catalogue import order_kinds
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.kinds import Noun
from orders.rules.sheet.order import ArmyCommand, CharacterCommand, Declaration, Order
from orders.rules.sheet.review import fault, review
from orders.sheets import load_sheet
from orders.writing import write_orders

NEW_KEY = re.compile(rf"{LOOSE}[a-z0-9]{{1,24}}")


@dataclass
class Edit:
    layout: Layout  # as the sheet stood before
    post: QueryDict

    def __post_init__(self) -> None:
        self.sheet, self.paper = self.layout.sheet, self.layout.sheet.paper
        self.desk = self.layout.offers.desk

    def make(self) -> str:
        """Raises `Refusal` for what cannot be done, and `BadRequest` for what no page would ask."""
        action = ACTIONS.get(self.post.get("do", "write"))
        if action is None:
            raise BadRequest("There is no such edit.")
        return action(self) or ""

    @property
    def line(self) -> Line:
        key = self.post.get("line", "")
        if key in self.layout.lines:
            return self.layout.lines[key]
        if NEW_KEY.fullmatch(key):
            return DeclarationLine(self.layout.offers, key)
        raise Refusal("That line is not on this sheet. Reload the page to see the sheet as it is.")

    def text(self, name: str) -> str:
        return next(iter(typed_in(self.post, name).get(name, ())), "")

    def _kind(self, base: type[Order]) -> type[Order] | None:
        name = self.post.get("kind", "")
        if name and not issubclass(order_kinds().get(name, Order), base):
            raise BadRequest("That order cannot be given on that line.")
        return order_kinds().get(name)

    def write(self) -> None:
        line = self.line
        if isinstance(line, ManyLine):
            self._draft_many(line)
        elif isinstance(line, FormLine):
            self.paper.write(line.key, self._form(line))
        else:
            entry = self._order(line)
            self.paper.write(line.key, entry)
            if isinstance(line, CharacterLine):
                self.paper.standing.pop(line.key, None)
                if entry and entry.order and "standing" in self.post:
                    self.paper.standing[line.key] = entry.order

    def _order(self, line: Line) -> Entry | None:
        kind = self._kind(line.base if isinstance(line, CommandLine) else Declaration)
        if kind is None:
            return None
        typed = typed_in(self.post, *kind.fields())
        if isinstance(line, CommandLine) and line.sole_kind and not any(map(any, typed.values())):
            return None
        typed |= _last_seen(self.desk, kind, typed)
        entry = entry_from(self.desk, kind, typed, **line.given)
        if entry.order and entry.order == line.entry.order:
            return line.entry
        if entry.order and kind.confirm and self.post.get("do") != "confirm":
            return Entry(draft=Draft(kind.kind(), typed, unconfirmed=True))
        return entry

    def _form(self, line: FormLine[Any]) -> Entry | None:
        values, problems = read_values(
            self.desk, line.kind, typed_in(self.post, *line.kind.clauses)
        )
        if problems:
            raise Refusal(f"{line.name}: {problems[0]}")
        form = line.kind(**values, **line.given)
        return None if form == line.blank else Entry(form)

    def propose(self) -> str:
        """Fill in a whole form at once, as when a commander has proposed a plan."""
        line = self._battle()
        self.paper.rewrite("the commander's proposal", {line.key: self._form(line)})
        return "The army is drawn up as its commander proposes."

    def remove(self) -> str:
        line = self.line
        self.paper.rewrite(f"clearing “{line.name}”", {line.key: None})
        return f"“{line.name}” is cleared."

    def end_standing(self) -> str:
        self.paper.standing.pop(self.line.key, None)
        return f"{self.line.name} has no standing command any more."

    def _draft_many(self, line: ManyLine) -> Draft:
        kind = self._kind(line.members[0].base)
        typed = typed_in(self.post, "to", *(kind.fields() if kind else ()))
        problems = read_values(self.desk, kind, typed)[1] if kind else []
        draft = Draft(kind.kind() if kind else "", typed, " ".join(problems))
        self.paper.write(line.key, Entry(draft=draft))
        return draft

    def give_to_many(self) -> str:
        line = self.line
        if not isinstance(line, ManyLine):
            raise BadRequest("That line commands only one.")
        typed, kind = self._draft_many(line).typed, self._kind(line.members[0].base)
        members = [member for member in line.members if member.key in typed.get("to", ())]
        if kind is None or not members:
            raise Refusal("Choose a command, and tick those who are to carry it out.")
        orders = [entry_from(self.desk, kind, typed, **member.given).order for member in members]
        if None in orders:
            raise Refusal("Fill in the whole command first.")
        able, reasons = self._legal([order for order in orders if order])
        if not able:
            raise Refusal(f"None of them can do that. {reasons[0]}")
        self.paper.write(line.key, None)
        write_orders(self.paper, able, label=f"“{kind.title}” for {len(able)}")
        unable = f" Left as they were: {len(reasons)}. {reasons[0]}" if reasons else ""
        return f"“{kind.title}” is given to {len(able)}.{unable}"

    def _legal(self, orders: list[Order]) -> tuple[list[Order], list[str]]:
        """Those that would pass in place of what is on their lines, and why the rest would not."""
        slots = {order.slot for order in orders}
        desk, able, reasons = self.sheet.desk(), [], []
        stage = max(order.stage for order in orders)
        review(desk, (o for o in self.paper.orders if o.slot not in slots and o.stage <= stage))
        for order in orders:
            if reason := fault(desk, order):
                reasons.append(reason)
            else:
                desk.accept(order)
                able.append(order)
        return able, reasons

    def repeat(self) -> str:
        """Troops are numbered afresh each turn, so their commands are not repeated."""
        number = self.sheet.turn.number
        last = load_sheet(self.sheet.seat, number - 1).orders if number > 1 else []
        commands: list[Order] = [o for o in last if isinstance(o, CharacterCommand | ArmyCommand)]
        if not commands:
            raise Refusal("You gave no commands last turn, so there are none to repeat.")
        able, reasons = self._legal(commands)
        done = write_orders(self.paper, able, label="repeating last turn", blanks_only=True)
        said = f"Repeated on blank lines: {len(done)} of last turn's {len(commands)}."
        return f"{said} No longer possible: {len(reasons)}." if reasons else said

    def clear(self) -> str:
        self.paper.rewrite("clearing the sheet", dict.fromkeys(self.paper.entries))
        return "The sheet is cleared."

    def undo(self) -> str:
        return f"Undone: {self.paper.take_back()}."

    def _battle(self) -> BattleLine:
        if not isinstance(line := self.line, BattleLine):
            raise BadRequest("That line is not a battle form.")
        return line

    def keep_plan(self) -> str:
        line, name = self._battle(), self.text("plan_name")
        formations.keep(self.paper, name, line.form, line.battle)
        return f"The plan “{name}” is saved for later battles."

    def use_plan(self) -> str:
        line, name = self._battle(), self.text("plan")
        plan = next((each for each in self.paper.formations if each.name == name), None)
        if plan is None:
            raise Refusal(f"You have no saved plan called “{name}”.")
        form = formations.draw_up(plan, line.form, line.battle, self.sheet.scenario)
        self.paper.rewrite(f"the plan “{name}”", {line.key: Entry(form)})
        return f"The army is drawn up to the plan “{name}”."

    def forget_plan(self) -> str:
        name = self.text("plan")
        self.paper.formations = [each for each in self.paper.formations if each.name != name]
        return f"The plan “{name}” is forgotten."


def _last_seen(desk: Desk, kind: type[Order], typed: Typed) -> Typed:
    """For a blank province beside a character who is a target, where that one was last heard of."""
    known, fields = read_values(desk, kind, typed)[0], kind.fields()
    blank = [n for n in fields if n in required(kind) and not any(typed.get(n, ()))]
    provinces = [name for name in blank if fields[name].noun is Noun.PROVINCE]
    for name, who in known.items():
        if provinces and fields[name].noun is Noun.CHARACTER:
            seen, ours = desk.view.intel.characters.get(who), desk.characters.get(who)
            where = seen.fact.province if seen else ours.province if ours and ours.captor else None
            if where:
                return {provinces[0]: [str(where)]}
    return {}


ACTIONS: dict[str, Callable[[Edit], str | None]] = {
    "write": Edit.write,
    "confirm": Edit.write,
    "remove": Edit.remove,
    "unstand": Edit.end_standing,
    "many": Edit.give_to_many,
    "repeat": Edit.repeat,
    "clear": Edit.clear,
    "undo": Edit.undo,
    "propose": Edit.propose,
    "keep-plan": Edit.keep_plan,
    "use-plan": Edit.use_plan,
    "forget-plan": Edit.forget_plan,
    "ready": lambda edit: None,
    "unready": lambda edit: None,
}
