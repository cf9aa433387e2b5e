"""The edits that the page can make to a sheet.

Each edit changes a copy of the `WorkingSheet` and says what it did. `orders.page.saving` then
brings the difference to the saved sheet.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.http import QueryDict
from msgspec.structs import replace

from engine.catalogue.orders import order_kinds
from engine.orders.diplomacy.offers import Offer
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import ArmyCommand, CharacterCommand, Declaration, Order
from engine.orders.sheet.review import fault_in_words, review
from engine.orders.war.forms import RaidOrders
from engine.orders.war.intents import IntentToRaid
from engine.world.terms import CharacterId
from games.refusal import Refusal
from games.wording import say
from orders.page import bargain_edits, formations, province_edits
from orders.page.bargain_lines import AllyLine, ButtonLine, PromisesLine, ReplyLine, TeamMateLine
from orders.page.battle_form import BattleLine
from orders.page.commands import CharacterLine, CommandLine, ManyLine
from orders.page.edit_result import EditResult
from orders.page.form_values import entry_from, read_values, required, typed_in
from orders.page.layout import Layout
from orders.page.lines import DeclarationLine, SheetLine
from orders.page.offer_form import offer_from
from orders.page.parts import LinePart, changed_fields
from orders.page.troops import TroopTypeLine, shares_in_words
from orders.page.war_forms import FormLine, RaidLine
from orders.sheets import load_sheet
from orders.working_sheet import LOOSE, STANDS, SheetEntry, Typed, UnfinishedOrder, home_of
from orders.writing import write_orders

NEW_KEY = re.compile(rf"{LOOSE}[a-z0-9]{{1,24}}")
MOST_REASONS = 4  # that a message gives; it names all the rest

L = TypeVar("L", bound=SheetLine)


@dataclass
class SheetEdit:
    layout: Layout  # as the sheet stood before
    post: QueryDict

    def __post_init__(self) -> None:
        self.sheet, self.working = self.layout.sheet, self.layout.sheet.working
        self.context = self.layout.checker.context

    def make(self, name: str) -> EditResult:
        """Raises `Refusal` for what cannot be done, and `BadRequest` for what no page would ask."""
        action = ACTIONS.get(name)
        if action is None:
            raise BadRequest("There is no such edit.")
        return action(self)

    @property
    def line(self) -> SheetLine:
        key = self.post.get("line", "")
        if key in self.layout.lines:
            return self.layout.lines[key]
        if NEW_KEY.fullmatch(key):
            return DeclarationLine(self.layout.checker, key)
        raise Refusal("That line is not on this sheet. Reload the page to see the sheet as it is.")

    def text(self, name: str) -> str:
        return next(iter(typed_in(self.post, name).get(name, ())), "")

    def _kind(self, base: type[Order]) -> type[Order] | None:
        name = self.post.get("kind", "")
        if name and not issubclass(order_kinds().get(name, Order), base):
            raise BadRequest("That order cannot be given on that line.")
        return order_kinds().get(name)

    def write(self) -> EditResult:
        line = self.line
        if isinstance(line, ButtonLine):
            raise BadRequest("Nothing is written on that line.")
        if isinstance(line, ManyLine):
            self._draft_many(line)
            return EditResult(f"filling in “{line.name}”")
        if isinstance(line, TroopTypeLine):
            return self._send_troops(line)
        entry = self._form(line) if isinstance(line, FormLine) else self._order(line)
        if isinstance(line, CharacterLine):
            entry = self._stand(line, entry)
        done = EditResult(self._label(line, entry))
        self.working.write(line.key, entry)
        if isinstance(line, RaidLine) and self.context.tuning.rules.booty:
            return self._choose_booty(line) or done
        return done

    def _choose_booty(self, line: RaidLine) -> EditResult | None:
        """A raid that is called off takes no slaves, unless another is made there."""
        order, wanted = line.slaving, self.text("booty") or line.booty
        called_off = bool(self.text("cancel")) and not self._raids(line)
        was = line.booty
        (key,) = self.working.keys_for([order]).values()
        slaves = wanted == "slaves" and not called_off
        if slaves != (was == "slaves"):
            self.working.write(key, SheetEntry(order) if slaves else None)
        return EditResult(f"{line.name}: for {wanted}") if wanted != was else None

    def _raids(self, line: RaidLine) -> bool:
        """Whether any form now sends raiders to that line's province."""
        forms = (each for each in self.working.orders if isinstance(each, RaidOrders))
        return any(each.province == line.blank.province and each.force for each in forms)

    def _send_troops(self, line: TroopTypeLine) -> EditResult:
        shares = line.read(typed_in(self.post, "army", "count"))
        for key, entry in line.allot(self.working, shares).items():
            self.working.write(key, entry)
        return EditResult(f"{line.name}: {shares_in_words(shares)}")

    def _stand(self, line: CharacterLine, entry: SheetEntry | None) -> SheetEntry | None:
        """The tick follows the line from one command to the next, and through a blank or a draft.

        A standing command that is not on the line waits until it is ended, or another is ticked.
        """
        ticked = STANDS in self.post
        unticked = line.is_ticked and not ticked and (line.is_written or not entry)
        if unticked or (entry and ticked):
            self.working.standing.pop(line.key, None)
        if ticked and entry and entry.order:
            self.working.standing[line.key] = entry.order
        elif ticked and entry and entry.draft:
            return SheetEntry(
                draft=replace(entry.draft, typed=entry.draft.typed | {STANDS: ["on"]})
            )
        return entry

    def _label(self, line: SheetLine, entry: SheetEntry | None) -> str:
        kind = order_kinds().get(self.post.get("kind", ""))
        if isinstance(line, DeclarationLine) and kind and not line.is_written:
            return f"adding “{say(kind.title)}”"
        if isinstance(line, CommandLine) and not line.is_sole and kind is not line.kind:
            return f"{line.name}: {say(kind.title) if kind else 'no command'}"
        fields = ", ".join(changed_fields(self.context, line, entry))
        return (
            f"{line.name}: {fields or LinePart(self.text('typed_in')).title or 'standing command'}"
        )

    def _order(self, line: SheetLine) -> SheetEntry | None:
        kind = self._kind(line.base if isinstance(line, CommandLine) else Declaration)
        if kind is None:
            return None
        if kind is Offer:
            return offer_from(self.context, self.post)
        typed = typed_in(self.post, *kind.fields())
        if isinstance(line, CommandLine) and line.sole_kind and not any(map(any, typed.values())):
            return None
        if "typing" not in self.post:  # half a name may be somebody else's
            typed |= _last_seen(self.context, kind, typed)
        entry = entry_from(self.context, kind, typed, **line.given)
        if entry.order and entry.order == line.entry.order:
            return line.entry
        raid, was = entry.order, line.entry.order
        if isinstance(raid, IntentToRaid) and isinstance(was, IntentToRaid):
            raiders = line.entry.armies if raid.province == was.province else ()
            return replace(entry, armies=raiders[: raid.times])
        if entry.order and kind.confirm and self.post.get("do") != "confirm":
            return SheetEntry(draft=UnfinishedOrder(kind.kind(), typed, unconfirmed=True))
        return entry

    def _form(self, line: FormLine[Any]) -> SheetEntry | None:
        values, problems = read_values(
            self.context, line.kind, typed_in(self.post, *line.kind.clauses)
        )
        if problems:
            raise Refusal(f"{line.name}: {problems[0]}")
        form = line.kind(**values, **line.given)
        return None if form == line.blank else SheetEntry(form)

    def propose(self) -> EditResult:
        """Fill in a whole form at once, as when a commander has proposed a plan."""
        line = self._line_of(BattleLine)
        self.working.write(line.key, self._form(line))
        return EditResult(
            "the commander’s proposal", "The army is drawn up as its commander proposes."
        )

    def remove(self) -> EditResult:
        line = self.line
        done = EditResult(f"clearing “{line.name}”", f"“{line.name}” is cleared.")
        for key in line.stands_for if isinstance(line, TroopTypeLine) else [line.key]:
            self.working.write(key, None)
        if isinstance(line, RaidLine) and not self._raids(line):
            for key in line.stands_for:
                self.working.write(key, None)
        return done

    def end_standing(self) -> EditResult:
        line = self.line
        self.working.standing.pop(line.key, None)
        label = f"ending the standing command of {line.name}"
        return EditResult(label, f"{line.name} has no standing command any more.")

    def _draft_many(self, line: ManyLine) -> UnfinishedOrder:
        kind = self._kind(line.members[0].base)
        typed = typed_in(self.post, "to", *(kind.fields() if kind else ()))
        problems = read_values(self.context, kind, typed)[1] if kind else []
        draft = UnfinishedOrder(kind.kind() if kind else "", typed, " ".join(problems))
        self.working.write(line.key, SheetEntry(draft=draft))
        return draft

    def give_to_many(self) -> EditResult:
        line = self.line
        if not isinstance(line, ManyLine):
            raise BadRequest("That line commands only one.")
        typed, kind = self._draft_many(line).typed, self._kind(line.members[0].base)
        members = [member for member in line.members if member.drawn_on in typed.get("to", ())]
        if kind is None or not members:
            raise Refusal("Choose a command, and tick those who are to carry it out.")
        orders = [entry_from(self.context, kind, typed, **member.given).order for member in members]
        if None in orders:
            raise Refusal("Fill in the whole command first.")
        able, reasons = self._legal([order for order in orders if order])
        if not able:
            raise Refusal(f"None of them can do that. {next(iter(reasons.values()))}")
        self.working.write(line.key, None)
        label = f"“{say(kind.title)}” for {len(able)}"
        ticked = {m.key for m in members if isinstance(m, CharacterLine) and m.is_ticked}
        write_orders(self.working, able, label=label)
        self.working.standing |= {
            home_of(order): order for order in able if home_of(order) in ticked
        }
        unable = self._listed("Left as they were", reasons)
        return EditResult(label, f"“{say(kind.title)}” is given to {len(able)}.{unable}")

    def _listed(self, heading: str, reasons: dict[Order, str]) -> str:
        """Who could not be given which command, a line for each."""
        named = Counter[tuple[str, str, str]]()
        for order, reason in reasons.items():
            line = self.layout.line_for(home_of(order))
            who = line.name if line else self.context.who(CharacterId(order.subject))
            named[who, say(order.title), reason] += 1
        lines = [f"\n{heading}:"] if reasons else []
        for place, ((who, title, reason), count) in enumerate(named.items()):
            many = f"{count} " * (count > 1)
            lines.append(f"{many}{who}, “{title}”. {reason * (place < MOST_REASONS)}".strip())
        return "\n".join(lines)

    def _legal(self, orders: list[Order]) -> tuple[list[Order], dict[Order, str]]:
        """Those that would pass in place of what is on their lines, and why the rest would not."""
        slots = {order.slot for order in orders}
        context, able, reasons = self.sheet.context(), [], {}
        stage = max(order.stage for order in orders)
        review(
            context, (o for o in self.working.orders if o.slot not in slots and o.stage <= stage)
        )
        for order in orders:
            if reason := fault_in_words(context, order):
                reasons[order] = reason
            else:
                context.accept(order)
                able.append(order)
        return able, reasons

    def repeat(self) -> EditResult:
        """Troops are numbered afresh each turn, so their commands are not repeated."""
        number = self.sheet.turn.number
        last = load_sheet(self.sheet.seat, number - 1).orders if number > 1 else []
        commands: list[Order] = [o for o in last if isinstance(o, CharacterCommand | ArmyCommand)]
        if not commands:
            raise Refusal("You gave no commands last turn, so there are none to repeat.")
        able, reasons = self._legal(commands)
        label = "repeating last turn"
        done = write_orders(self.working, able, label=label, blanks_only=True)
        said = f"Repeated on blank lines: {len(done)} of last turn's {len(commands)}."
        return EditResult(label, said + self._listed("No longer possible", reasons))

    def clear(self) -> EditResult:
        self.working.entries.clear()
        return EditResult("clearing the sheet", "The sheet is cleared.")

    def _line_of(self, kind: type[L]) -> L:
        if not isinstance(line := self.line, kind):
            raise BadRequest("That cannot be done on that line.")
        return line

    def accept(self) -> EditResult:
        return bargain_edits.accept(self._line_of(ReplyLine))

    def refuse(self) -> EditResult:
        return bargain_edits.refuse(self._line_of(ReplyLine))

    def keep_word(self) -> EditResult:
        return bargain_edits.keep_word(self._line_of(PromisesLine))

    def share(self) -> EditResult:
        return bargain_edits.share(self._line_of(AllyLine), wanted=bool(self.text("share")))

    def call_to_arms(self) -> EditResult:
        return bargain_edits.call_to_arms(self._line_of(AllyLine), self.text("enemy"))

    def request(self) -> EditResult:
        return bargain_edits.request(self._line_of(TeamMateLine), self.text("request"))

    def keep_plan(self) -> EditResult:
        line, name = self._line_of(BattleLine), self.text("plan_name")
        formations.keep(self.working, name, line.form, line.battle)
        return EditResult(
            f"saving the plan “{name}”", f"The plan “{name}” is saved for later battles."
        )

    def use_plan(self) -> EditResult:
        line, name = self._line_of(BattleLine), self.text("plan")
        plan = next((each for each in self.working.formations if each.name == name), None)
        if plan is None:
            raise Refusal(f"You have no saved plan called “{name}”.")
        form = formations.draw_up(plan, line.form, line.battle, line.context)
        self.working.write(line.key, SheetEntry(form))
        return EditResult(f"the plan “{name}”", f"The army is drawn up to the plan “{name}”.")

    def forget_plan(self) -> EditResult:
        name = self.text("plan")
        self.working.formations = [each for each in self.working.formations if each.name != name]
        return EditResult(f"forgetting the plan “{name}”", f"The plan “{name}” is forgotten.")


def _last_seen(context: SheetContext, kind: type[Order], typed: Typed) -> Typed:
    """For a blank province beside a character who is a target, where that one was last heard of."""
    known, fields = read_values(context, kind, typed)[0], kind.fields()
    blank = [n for n in fields if n in required(kind) and not any(typed.get(n, ()))]
    provinces = [name for name in blank if fields[name].noun is Noun.PROVINCE]
    for name, who in known.items():
        if provinces and fields[name].noun is Noun.CHARACTER:
            seen, ours = context.view.intel.characters.get(who), context.characters.get(who)
            where = seen.fact.province if seen else ours.province if ours and ours.captor else None
            if where:
                return {provinces[0]: [str(where)]}
    return {}


ACTIONS: dict[str, Callable[[SheetEdit], EditResult]] = {
    "write": SheetEdit.write,
    "confirm": SheetEdit.write,
    "remove": SheetEdit.remove,
    "unstand": SheetEdit.end_standing,
    "many": SheetEdit.give_to_many,
    "accept": SheetEdit.accept,
    "refuse": SheetEdit.refuse,
    "keep-word": SheetEdit.keep_word,
    "share": SheetEdit.share,
    "ask": SheetEdit.request,
    "call": SheetEdit.call_to_arms,
    "repeat": SheetEdit.repeat,
    "clear": SheetEdit.clear,
    "propose": SheetEdit.propose,
    "keep-plan": SheetEdit.keep_plan,
    "use-plan": SheetEdit.use_plan,
    "forget-plan": SheetEdit.forget_plan,
    "give-here": lambda edit: province_edits.give(edit.layout.checker, edit.post),
    "campaign": lambda edit: province_edits.launch(edit.layout.checker, edit.post),
    "call-off": lambda edit: province_edits.call_off(edit.layout.checker, edit.post),
}
