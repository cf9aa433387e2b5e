"""Turning parsed text into one kingdom's orders, by looking up names. Legality is not checked."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine.events.reasons.sheet import RuleIsOff
from engine.events.reasons.wording import sentence
from engine.notation import consistency
from engine.notation.brackets import notes_on
from engine.notation.name_lookup import NameLookup, UnboundError
from engine.notation.parsed import (
    AllSlaves,
    Caption,
    Clause,
    Header,
    IdleSubject,
    LineKind,
    ListPlace,
    Name,
    ParsedLine,
    ParsedOrder,
    ParsedText,
    Rest,
    TroopRange,
)
from engine.notation.troops import TroopsNamed
from engine.orders.diplomacy.pledges import values_in
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OWN_CHARACTER
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order, WarForm
from engine.orders.war.intents import IntentToRaid
from engine.world.words import USUAL_PHRASE

MOST_ORDERS = 2000  # more than a sheet holds


@dataclass
class BoundLine:
    """One line of the text, with the orders that it gave or what is wrong with it."""

    number: int
    text: str
    sense: LineKind
    orders: list[Order] = field(default_factory=list)
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # each `Order.subject` that is given no orders
    clauses: list[str] = field(default_factory=list)  # what it adds to a war form, in exact words
    comment: str = ""

    def give_back(self, problem: str) -> None:
        self.sense, self.problem = LineKind.UNREADABLE, f"{self.problem} {problem}".strip()


@dataclass
class Binding:
    """The result of binding a whole text, line by line."""

    lines: list[BoundLine]
    doubts: list[str]  # where the header speaks of another kingdom or turn

    @property
    def orders(self) -> list[Order]:
        return list(dict.fromkeys(order for line in self.lines for order in line.orders))

    @property
    def unreadable(self) -> list[BoundLine]:
        return [line for line in self.lines if line.sense is LineKind.UNREADABLE]


def bind(context: SheetContext, reading: ParsedText) -> Binding:
    """Look up the names in a parsed text, and build its orders."""
    binder = _Binder(context, reading)
    for line in reading.lines:
        binder.bind(line)
    lines = list(binder.lines.values())
    _count_raids(lines)
    return Binding(lines, list(_doubts(binder.lookup, reading.header)))


class _Binder:
    def __init__(self, context: SheetContext, reading: ParsedText) -> None:
        self.context, self.lookup = context, NameLookup(context)
        self.pool = range(1, len(context.view.forces.pool) + 1)
        self.troops = TroopsNamed(reading)
        self.lines = {
            each.number: BoundLine(
                each.number,
                each.text,
                each.sense,
                [],
                _worded_problem(context, each),
                [*each.notes],
            )
            for each in reading.lines
        }
        self.notes: list[str] = []  # on what is being bound
        self.count = 0

    def bind(self, line: ParsedLine) -> None:
        bound = self.lines[line.number]
        bound.comment = line.comment
        if line.rivals:
            self._settle(line, bound)
        for parsed in line.parsed_orders:
            self.notes = []
            try:
                bound.orders += self._orders(parsed, bound)
            except UnboundError as error:
                bound.give_back(self._lack_of_rule(parsed.kind) or str(error))
                for number in {clause.line for clause in parsed.clauses} - {line.number}:
                    self.lines[number].give_back(f"Mend its heading, on line {line.number}.")
        try:
            self.notes = []
            bound.idle = [name for subject in line.idle for name in self._idle(subject)]
            bound.notes = list(dict.fromkeys(bound.notes + self.notes))
        except UnboundError as error:
            bound.give_back(str(error))

    def _lack_of_rule(self, kind: type[Order]) -> str:
        """No better name would mend an order that the game does not have."""
        if kind.rule is None or self.context.tuning.rules.allow(kind.rule):
            return ""
        return sentence(RuleIsOff(kind.rule), self.context.scenario)

    def _settle(self, line: ParsedLine, bound: BoundLine) -> None:
        """`C R Khemi` is plain once it is known that Khemi is a province and no character."""
        sound = {}
        for parsed_orders in line.rivals:
            trial, self.notes = BoundLine(line.number, line.text, line.sense), []
            try:
                # A form's clauses would be bound to their lines, which a trial must not do.
                if not any(parsed.clauses for parsed in parsed_orders):
                    sound[tuple(o for each in parsed_orders for o in self._orders(each, trial))] = (
                        trial
                    )
            except UnboundError:
                continue
        if len(sound) == 1:
            ((orders, trial),) = sound.items()
            bound.sense, bound.problem, bound.orders = LineKind.ORDER, "", list(orders)
            bound.notes += trial.notes

    def _orders(self, parsed: ParsedOrder, line: BoundLine) -> list[Order]:
        if self.count > MOST_ORDERS:
            raise UnboundError(f"The lines above give over {MOST_ORDERS:,} orders; send fewer.")
        by_clause = parsed.clauses if issubclass(parsed.kind, WarForm) else []
        said = [
            each
            for each in parsed.values.items()
            if not (by_clause and each[0] in parsed.kind.clauses)
        ]
        values = self._values(parsed.kind, said, {}, parsed.captions)
        self._check_remarks(parsed, parsed.remarks, values, line)
        consistency.check_order(self.context, parsed, values)
        orders = self._spread(parsed.kind, values)
        line.notes += self.notes
        for clause in by_clause:
            self._add(clause, parsed, values)
        self.count += len(orders)
        return [parsed.kind(**values)] if by_clause else orders

    def _add(self, clause: Clause, parsed: ParsedOrder, values: dict[str, Any]) -> None:
        """A clause that cannot be bound is given back, and the form stands without it."""
        line, self.notes = self.lines[clause.line], []
        said = [each for each in clause.said if each[0] in parsed.kind.clauses]
        try:
            consistency.check_belonging(self.lookup, clause, values["province"])
            bound = [self._values(parsed.kind, [each], values, clause.captions) for each in said]
            given = {name: value for each in bound for name, value in each.items()}
            self._check_remarks(parsed, clause.remarks, given, line)
        except UnboundError as error:
            line.give_back(f"{error} The form is read without “{clause.text}”.")
            return
        line.notes += self.notes
        for name, value in (pair for each in bound for pair in each.items()):
            values[name] = values.get(name, ()) + value if isinstance(value, tuple) else value
            line.clauses.append(_in_words(parsed.kind, name, value))

    def _values(
        self,
        kind: type[Order],
        said: list[tuple[str, Any]],
        heading: dict[str, Any],
        captions: tuple[Caption, ...],
    ) -> dict[str, Any]:
        for caption in captions:
            self.notes += consistency.check_caption(self.lookup, caption)
        kinds, values = kind.fields(), dict[str, Any]()
        for name, value in sorted(said, key=lambda each: list(kinds).index(each[0])):
            values[name] = self._value(kinds[name], value, heading | values)
        return values

    def _check_remarks(
        self, parsed: ParsedOrder, remarks: tuple[str, ...], values: dict[str, Any], line: BoundLine
    ) -> None:
        """A remark that names something has been read, for good or ill, and not passed over."""
        line.notes = [note for note in line.notes if note not in notes_on(remarks)]
        for remark in remarks:
            if not consistency.check_remark(self.lookup, remark, parsed, values):
                line.notes += notes_on([remark])

    def _spread(self, kind: type[Order], values: dict[str, Any]) -> list[Order]:
        spread = next(
            (n for n, value in values.items() if isinstance(value, TroopRange | Rest)), None
        )
        if spread is None:
            return [kind(**values)]
        troops = self._troops(values[spread])
        if not troops:
            self.notes.append("No troop is left for this order.")
        return [kind(**values | {spread: troop}) for troop in troops]

    def _value(self, kind: Kind[Any], value: Any, earlier: dict[str, Any]) -> Any:
        if kind.noun in (Noun.LIST, Noun.PAIR):
            parts = kind.parts * len(value) if kind.noun is Noun.LIST else kind.parts
            return tuple(self._value(*each, earlier) for each in zip(parts, value, strict=True))
        if kind.noun is Noun.PLEDGE:
            return type(value)(*(self._value(k, each, earlier) for _, k, each in values_in(value)))
        if isinstance(value, ListPlace):
            return self._listed(value.place, earlier["province"])
        if isinstance(value, AllSlaves):
            return self._slaves()
        if isinstance(value, Name):
            return self._named(kind, value.text)
        if kind.noun is Noun.KINGDOM and value not in self.context.scenario.realms:
            # Any word of four letters was taken for a code.
            fits = self.lookup.fitting(Noun.KINGDOM, value)
            return self._named(kind, value) if fits else value
        return value

    def _named(self, kind: Kind[Any], name: str) -> Any:
        value, in_full = self.lookup.find(kind, name)
        if not in_full:
            self.notes.append(f"“{name}” is read as {self.lookup.label(kind.noun, value)}.")
        return value

    def _slaves(self) -> int:
        spoils = self.context.view.spoils
        if not (spoils and spoils.slaves):
            raise UnboundError("You have no slaves to sell. Take this line out.")
        return spoils.slaves

    def _listed(self, place: int, province: Any) -> Any:
        battle = self.context.view.wars.battles.get(province)
        if battle is None:
            raise UnboundError(f"You have no set piece to fight in province {province} this turn.")
        if not 1 <= place <= len(battle.characters):
            raise UnboundError(
                f"This battle's list has no character {place}; it holds {len(battle.characters)}. "
                "Give a name or a code."
            )
        who = battle.characters[place - 1]
        self.notes.append(f"Character {place} in the battle's list is {self.context.who(who)}.")
        return who

    def _troops(self, troops: TroopRange | Rest | int) -> list[int]:
        if isinstance(troops, int):
            return [troops]
        if isinstance(troops, Rest):
            rest, notes = self.troops.rest(self.pool)
            self.notes += notes
            return rest
        if troops.first > troops.last:
            raise UnboundError(f"The range {troops} runs backwards; put the lower number first.")
        if troops.first not in self.pool or troops.last not in self.pool:
            held = f"are numbered 1 to {len(self.pool)}" if self.pool else "are all assigned"
            pool = self.context.scenario.words.say("those at the capital")
            raise UnboundError(f"There are no troops {troops}; {pool} {held}.")
        return list(range(troops.first, troops.last + 1))

    def _idle(self, subject: IdleSubject) -> list[str]:
        if subject.noun is Noun.TROOP:
            return [f"troop {number}" for number in self._troops(subject.value)]
        for caption in subject.captions:
            self.notes += consistency.check_caption(self.lookup, caption)
        who = subject.value
        who = self._named(OWN_CHARACTER, who.text) if isinstance(who, Name) else who
        consistency.check_idle(self.context, subject, who)
        return [who]


def _in_words(kind: type[Order], name: str, value: Any) -> str:
    written = kind.clauses[name].format_map({name: kind.fields()[name].write(value)})
    return f"{written}: no" if value is False else written


def _count_raids(lines: list[BoundLine]) -> None:
    """On paper a second raid on a province is asked for by a second line.

    Lines that give different counts are left to clash, as they would on the sheet.
    """
    first: dict[int, tuple[BoundLine, int]] = {}
    for line in lines:
        written, line.orders = line.orders, []
        for order in written:
            if not isinstance(order, IntentToRaid) or order.times > 1:
                line.orders.append(order)
            elif order.province not in first:
                first[order.province] = line, len(line.orders)
                line.orders.append(order)
            else:
                home, place = first[order.province]
                earlier = home.orders[place]
                assert isinstance(earlier, IntentToRaid)
                home.orders[place] = replace(earlier, times=earlier.times + order.times)
                if line is not home:
                    line.notes.append(f"This adds to the raids of line {home.number}.")


def in_own_words(problem: str, line: ParsedLine, say: Callable[[str], str]) -> str:
    """The parser knows no world. What it quotes stays: the typed line, and forms with capitals."""

    def own(found: re.Match[str]) -> str:
        quoted = found[0] in line.text or not found[0].islower()
        return found[0] if quoted else say(found[0])

    return USUAL_PHRASE.sub(own, problem)


def _worded_problem(context: SheetContext, line: ParsedLine) -> str:
    problem = line.problem
    for usual, by_rule in line.advice_by_rule.items():
        better = (advice for rule, advice in by_rule.items() if context.tuning.rules.allow(rule))
        problem = problem.replace(usual, next(better, usual))
    return in_own_words(problem, line, context.scenario.words.say)


def _doubts(lookup: NameLookup, header: Header) -> Iterator[str]:
    view = lookup.context.view
    if header.kingdom:
        fits = lookup.fitting(Noun.KINGDOM, header.kingdom)
        if fits and view.kingdom not in fits:
            yield (
                f"These orders are headed for {lookup.context.name(fits[0])}, "
                f"but you rule {lookup.context.realm.name}."
            )
    if header.turn is not None and header.turn != view.today.turn:
        yield f"These orders are headed turn {header.turn}, but this is turn {view.today.turn}."
