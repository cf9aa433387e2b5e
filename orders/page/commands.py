"""The command lines: one for each character and imperial army, and one for many at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from engine.optional.teaching.lessons import lesson_taught_by
from engine.orders.sheet.order import (
    ArmyCommand,
    CharacterCommand,
    CheckStage,
    Command,
    Declaration,
    Order,
)
from engine.orders.sheet.review import fault
from engine.orders.war.forms import BattleOrders
from engine.view.court import Courtier
from engine.view.forces import Force
from engine.world.army_facts import tally
from engine.world.terms import (
    Ability,
    ArmyId,
    ArmyStatus,
    CharacterId,
    Rating,
    adjutant_of,
    army_order,
    chancellor_of,
    court_order,
)
from games.wording import say
from orders.page.checker import SheetChecker, kinds_of
from orders.page.lines import SheetLine
from orders.page.widgets import Widget, sentence, widgets_for
from orders.working_sheet import command_key, home_of, stands

# The heads of the court's columns.
ABILITY_HEADS = {
    Ability.COMBAT: "Cbt",
    Ability.DIPLOMACY: "Dip",
    Ability.RULERSHIP: "Rul",
    Ability.COMMAND: "Cmd",
    Ability.HEROISM: "Her",
    Ability.INTRIGUE: "Int",
    Ability.MAGIC: "Mag",
}


def _only_kind(base: type[Command]) -> type[Order] | None:
    every = kinds_of(base)
    return every[0] if len(every) == 1 else None


def _key_word(title: str) -> str:
    """What a title changes in the army ("Change an army's status"), or else its verb."""
    return sentence(title.partition("army's ")[2] or title.split()[0])


@dataclass
class CommandLine(SheetLine):
    has_help = True
    base: ClassVar[type[Command]]
    field: ClassVar[str]  # the one that names who is commanded
    subject: Any

    @property
    def given(self) -> dict[str, Any]:
        return {self.field: self.subject}

    @property
    def drawn_on(self) -> str:
        """The key of the line that shows this command."""
        return self.key

    @cached_property
    def kinds(self) -> list[type[Order]]:
        return self.checker.kinds(self.base, **self.given)

    @cached_property
    def sole_kind(self) -> type[Order] | None:
        only = _only_kind(self.base)
        return only if only and (self.is_written or self.kinds) else None

    @cached_property
    def widgets(self) -> list[Widget]:
        widgets = widgets_for(self.checker, self.kind, self.typed, self.given) if self.kind else []
        if self.sole_kind and widgets:  # with no menu to name the command, its field does
            words = (
                self.sole_kind.words.partition("{")[0].lower().replace(widgets[0].name, "").strip()
            )
            widgets[0] = replace(widgets[0], label=sentence(f"{words} {widgets[0].name}"))
        return widgets

    def basis(self) -> object:
        """A blank line's `kind` may take a search to find, and is of the usual stage."""
        fields = super().basis() if self.is_written else self.checker.basis(CheckStage.COMMAND)
        return fields, self.checker.menu_basis(self.base, **self.given)

    @property
    def battle(self) -> str:
        """The province in which it waits for a set piece."""
        context = self.checker.context
        return (
            context.place(context.in_battle[self.subject])
            if self.subject in context.in_battle
            else ""
        )

    @property
    def battle_key(self) -> str:
        """The key of that battle's line."""
        return home_of(BattleOrders(province=self.checker.context.in_battle[self.subject]))


@dataclass
class CharacterLine(CommandLine):
    template = "character"
    base, field = CharacterCommand, "character"
    subject: CharacterId
    rank: int  # the place at court, counted from the top

    @property
    def who(self) -> Courtier:
        return self.checker.context.characters[self.subject]

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def idle(self) -> str:
        busy = self.who.army or self.who.captor or self.battle or self.is_written
        return "" if busy or self.who.work or self.pupil else "has no command"

    @property
    def without_command(self) -> str:
        """What the character does if the line is left blank."""
        if work := self.who.work:
            return f"Go on with {work.artefact}"
        if self.pupil:
            return f"Teach {self.pupil}"
        return "Stay with army" if self.who.army else "No command"

    @property
    def pupil(self) -> str:
        """The name of the one whom this character teaches this turn."""
        lesson = lesson_taught_by(self.checker.context, self.subject)
        return self.checker.context.characters[lesson.character].name if lesson else ""

    @property
    def is_ticked(self) -> bool:
        """Whether what is written on the line is to stand.

        A line that was blanked keeps its tick for the next command. One that is blank because its
        standing command cannot be obeyed has none, so that a stopgap does not replace that command.
        """
        sheet = self.checker.sheet
        standing = sheet.working.standing.get(self.key)
        if standing and not self.is_written:
            return not fault(sheet.context(), standing)
        return stands(self.entry, standing)

    @property
    def suspended(self) -> str:
        """The standing command that is not in force this turn."""
        standing = self.checker.sheet.working.standing.get(self.key)
        return say(standing.title) if standing and standing != self.entry.order else ""

    @property
    def leaves_army(self) -> bool:
        order = self.entry.order
        return bool(self.who.army and order and getattr(order, "army", None) != self.who.army)

    def basis(self) -> object:
        return super().basis(), self.is_ticked, self.suspended, self.pupil

    @property
    def condition(self) -> str:
        who = self.who
        held = [f"captive of {self.checker.context.name(who.captor)}"] if who.captor else []
        return ", ".join(held + ["wounded"] * bool(who.wounds))

    def standing_of(self) -> list[str]:
        """Office and place, each in a few words."""
        context, who = self.checker.context, self.who
        code = context.view.kingdom
        offices = {
            chancellor_of(code): say("Chancellor"),
            adjutant_of(code): say("Adjutant-General"),
            context.view.court.monarch: "Heir" if context.view.court.uncrowned else say("Monarch"),
        }
        facts = [offices.get(who.id, who.calling.label.title())]
        facts += [f"with {who.army}"] * bool(who.army)
        place = context.place(who.province)
        facts.append(f"rules {place}" if who.rules == who.province else f"in {place}")
        if who.rules and who.rules != who.province:
            facts.append(f"rules {context.place(who.rules)}")
        return facts

    def abilities(self) -> list[tuple[Ability, Rating, bool]]:
        """The rating in each of the court's columns, and whether the chosen command draws on it."""
        known, used = self.who.abilities, getattr(self.kind, "abilities", ())
        return [(each, known.of(each), each in used) for each in ABILITY_HEADS] if known else []


@dataclass
class ArmyLine(CommandLine):
    template = "army"
    base, field = ArmyCommand, "army"
    subject: ArmyId

    @property
    def force(self) -> Force:
        return self.checker.context.armies[self.subject]

    @property
    def name(self) -> str:
        return self.force.name or say(f"{self.force.kind.label.capitalize()} {self.subject[3:]}")

    @property
    def place(self) -> str:
        return self.checker.context.place(self.force.province)

    @property
    def is_defensive(self) -> bool:
        return self.force.status is ArmyStatus.DEFENSIVE

    @property
    def why_not(self) -> str:
        if self.is_defensive:
            return "A defensive army does not march, and a change of status takes a turn."
        return "It has nowhere to move to this turn."

    def basis(self) -> object:
        return super().basis(), self.declarations

    @cached_property
    def declarations(self) -> list[tuple[str, str, str]]:
        """Those that can be made about this army: kind, title, and a word for a small button."""
        about = (kind for kind in kinds_of(Declaration) if "army" in kind.fields())
        possible = (kind for kind in about if self.checker.possible(kind, army=self.subject))
        return [(kind.kind(), say(kind.title), _key_word(say(kind.title))) for kind in possible]

    def troops(self) -> str:
        types = self.checker.context.scenario.troop_types
        return ", ".join(f"{n} {types[key].name}" for key, n in tally(self.force.troops).items())

    def company(self) -> list[str]:
        court = self.checker.context.characters.values()
        return [who.name for who in court if who.army == self.subject]


@dataclass
class ManyLine(SheetLine):
    """One command for several characters or troops. Its draft is kept like any other."""

    template = "many"
    members: list[CommandLine]

    @property
    def name(self) -> str:
        return f"One command for many {self.members[0].field}s"

    @cached_property
    def sole_kind(self) -> type[Order] | None:
        return _only_kind(self.members[0].base)

    @cached_property
    def kinds(self) -> list[type[Order]]:
        def anyone_can(kind: type[Order]) -> bool:
            return any(self.checker.possible(kind, **member.given) for member in self.members)

        return list(filter(anyone_can, kinds_of(self.members[0].base)))

    @cached_property
    def widgets(self) -> list[Widget]:
        if not self.kind:
            return []
        return widgets_for(self.checker, self.kind, self.typed, {}, without=self.members[0].field)

    @property
    def ticked(self) -> list[str]:
        return self.typed.get("to", [])

    def ticks(self) -> list[tuple[str, list[CommandLine]]]:
        """For each line, its key and those whom it commands."""
        by_line: dict[str, list[CommandLine]] = {}
        for member in self.members:
            if not member.battle:
                by_line.setdefault(member.drawn_on, []).append(member)
        return list(by_line.items())

    def basis(self) -> object:
        late = (self.checker.menu_basis(member.base, **member.given) for member in self.members)
        return super().basis(), [any(each) for each in zip(*late, strict=True)]


def characters(checker: SheetChecker) -> Iterator[CommandLine]:
    for rank, who in enumerate(sorted(checker.context.characters, key=court_order)):
        yield CharacterLine(checker, command_key(who), who, rank)


def armies(checker: SheetChecker) -> Iterator[CommandLine]:
    for army in sorted(checker.context.armies, key=army_order):
        if checker.context.armies[army].kind.is_imperial:
            yield ArmyLine(checker, command_key(army), army)
