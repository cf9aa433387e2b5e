"""An order is declared once.

One class gives its written forms, its typed fields, its checks and, in its docstring, its help.
The sheet's widgets, the legal choices, the parser, the printer and the manual derive from that.

A check is a function of the context and of any of the order's fields, which it asks for by name.
It returns a `Reason`, which says what is wrong and what to do, or None. It runs only once those
fields hold values that their kinds allow, so it may look them up freely. One that asks for `order`
gets the whole order. A warning is called in the same way; it is never stored, and is a sentence.
So is a note, which only states the plain consequence of an order that was given on purpose.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from functools import cache
from inspect import signature
from operator import attrgetter
from typing import Any, ClassVar, Self, get_type_hints

from msgspec import Struct

from engine.events import kebab
from engine.events.reasons import Reason
from engine.events.written_order import WrittenOrder
from engine.orders.sheet.checks import is_free, not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ImperialArmyId, OwnCharacterId, PoolTroop
from engine.orders.sheet.kinds import Kind
from engine.world.terms import ArmyId, CharacterId, ProvinceId, Talents, Term
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule

Check = Callable[..., Reason | None]
WarningCheck = Callable[..., str | None]
# A class with subclasses must declare these types, or mypy infers narrower ones.
Checks = tuple[Check, ...]
WarningChecks = tuple[WarningCheck, ...]


class Family(Term):
    """The headings under which the sheet and the manual list orders."""

    RULERSHIP = "rulership"
    HEROISM = "heroism"
    INTRIGUE = "intrigue"
    DIPLOMACY = "diplomacy"
    MAGIC = "magic"
    FORCES = "forces"
    WAR = "war"
    DEFENCE = "defence"
    # Of optional rules
    LORDSHIP = "lordship"
    TEMPLE = "temple"
    MISCHIEF = "mischief"
    BLACK_MAGIC = "black-magic"
    BUILDING = "building"


class CheckStage(IntEnum):
    """Orders are checked stage by stage, and a check sees those accepted before it."""

    RELEASE = 0  # what frees a captive to take a command
    COMMAND = 1
    LESSON = 2  # a command that also takes the turn of someone who has none
    GROUNDWORK = 3  # a declaration that makes another possible
    DECLARATION = 4
    FORM = 5
    AFTERTHOUGHT = 6  # what only makes sense beside another declaration or a form


class Order(Struct, WrittenOrder, frozen=True, kw_only=True, tag=kebab, tag_field="order"):
    title: ClassVar[str]  # "Actively rule"
    family: ClassVar[Family]
    rule: ClassVar[OptionalRule | None] = None  # it exists only in games that have this rule
    code: ClassVar[str]  # "P {province} K {target}"
    words: ClassVar[str]  # "Province {province} to Kidnap {target}": the canonical form
    lead: ClassVar[str] = ""  # what stands before either
    clauses: ClassVar[dict[str, str]] = {}  # how each optional field is written, after a colon
    stage: ClassVar[CheckStage]
    checks: ClassVar[Checks] = ()  # a base class's checks come first
    warnings: ClassVar[WarningChecks] = ()  # for an order that is legal but looks unwise
    notes: ClassVar[WarningChecks] = ()  # what follows from an order, and is no sign of a mistake
    confirm: ClassVar[str] = ""  # the question to ask before saving what cannot be undone
    # For a switch of the tuning, what its help says instead where that switch is off
    help_without: ClassVar[dict[str, dict[str, str]]] = {}

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def help(cls, tuning: Tuning) -> list[str]:
        """The docstring's paragraphs. The first ends with the order's figures, if it has any."""
        first, *rest = (cls.__doc__ or "").split("\n\n")
        said = [" ".join(each.split()) for each in (f"{first} {cls.figures(tuning)}", *rest)]
        for switch, changes in cls.help_without.items():
            for usual, instead in () if attrgetter(switch)(tuning) else changes.items():
                said = [each.replace(usual, instead) for each in said]
        return [tuning.calendar.say(each.strip()) for each in said]

    @classmethod
    def summary(cls) -> str:
        """The docstring's first paragraph, without the figures."""
        return " ".join((cls.__doc__ or "").partition("\n\n")[0].split())

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        """A sentence of help with numbers from the tuning, which a docstring must not copy."""
        return ""

    @classmethod
    def fields(cls) -> dict[str, Kind[Any]]:
        return _fields(cls)

    def outlay(self, context: SheetContext) -> Talents:
        """What this one order pays for work, walls or creatures, beyond any price of its kind."""
        return 0

    @property
    def slot(self) -> Hashable:
        """A sheet holds one order for each slot. By default, one of a kind for its first field."""
        return self.kind(), *(getattr(self, name) for name in self.__struct_fields__[:1])

    def clause_forms(self) -> list[str]:
        """How each optional field that is not at its default is written."""
        defaults = _defaults(type(self))
        return [
            form for name, form in self.clauses.items() if getattr(self, name) != defaults[name]
        ]

    def __str__(self) -> str:
        """The canonical written form."""
        texts = {name: kind.write(getattr(self, name)) for name, kind in self.fields().items()}
        head = (self.lead + self.words).format_map(texts)
        tail = "; ".join(self.clause_forms()).format_map(texts)
        return f"{head}: {tail}" if tail else head


class Command(Order, frozen=True, kw_only=True):
    """Each character, imperial army and unassigned troop takes one a turn."""

    stage = CheckStage.COMMAND

    @property
    def slot(self) -> Hashable:
        return "command", self.subject


def leaves_work_undone(context: SheetContext, order: "CharacterCommand") -> str | None:
    work = context.characters[order.character].work
    if work is None or order.goes_on_with(context, work.artefact):
        return None
    return f"{context.who(order.character)} is at work on {work.artefact}, which will be spoilt."


class CharacterCommand(Command, frozen=True, kw_only=True):
    lead = "{character} "
    abroad: ClassVar[bool] = False  # the character is away for the turn, and joins no battle
    character: OwnCharacterId
    checks: ClassVar[Checks] = (not_in_battle,)
    warnings: ClassVar[WarningChecks] = (is_free, leaves_work_undone)

    @property
    def subject(self) -> str:
        return self.character

    @property
    def partner(self) -> CharacterId | None:
        """Another character whose turn it takes."""
        return None

    def stays_with(self, army: ArmyId | None) -> bool:
        """Whether a character who is with this army can carry it out without leaving."""
        return False

    def goes_on_with(self, context: SheetContext, artefact: str) -> bool:
        """Whether it is to go on making this artefact."""
        return False


class ArmyCommand(Command, frozen=True, kw_only=True):
    lead = "{army} "
    army: ImperialArmyId

    @property
    def subject(self) -> str:
        return self.army


class TroopCommand(Command, frozen=True, kw_only=True):
    lead = "{troop} "
    troop: PoolTroop

    @property
    def subject(self) -> str:
        return f"troop {self.troop}"


class Declaration(Order, frozen=True, kw_only=True):
    """A sheet may hold any number."""

    stage = CheckStage.DECLARATION

    @property
    def next_invasion(self) -> ProvinceId | None:
        """The province whose invasion it prepares, if any."""
        return None


class WarForm(Order, frozen=True, kw_only=True):
    """A form that the sheet offers when it applies. It is written as a heading and clauses."""

    stage = CheckStage.FORM

    @property
    def invaders(self) -> dict[ArmyId, ProvinceId]:
        """The armies that it sends to camp abroad, and where."""
        return {}

    @classmethod
    def blanks(cls, context: SheetContext) -> Iterable[Self]:
        """The forms of this kind that are on this sheet, as yet unfilled."""
        raise NotImplementedError


@cache
def _fields(kind: type[Order]) -> dict[str, Kind[Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name].__metadata__[-1] for name in kind.__struct_fields__}


@cache
def _defaults(kind: type[Order]) -> dict[str, object]:
    parameters = signature(kind).parameters
    return {name: parameters[name].default for name in kind.clauses}
