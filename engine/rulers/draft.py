"""The sheet on which a kingdom's advisers write, one after another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from engine.orders.forces.declarations import ChangeStatus, MoveCharacter
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CharacterCommand, Order, WarForm
from engine.orders.sheet.review import fault, review
from engine.orders.war.forms.attack import Attack
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.orders.war.spells import PrepareSpell
from engine.rulers.budget import Budget
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.view.court import Courtier
from engine.view.forces import Force
from engine.world.terms import ArmyId, CharacterId, ProvinceId
from engine.world.tuning.rules import OptionalRule

P = ParamSpec("P")
T = TypeVar("T")
Counsellor = Callable[Concatenate["SheetDraft", P], T]


class Role(Enum):
    """Whom the advisers serve: a computer kingdom, a player who is late, or one who asks advice."""

    RULER = auto()
    STAND_IN = auto()  # rules in full for a person who is away, but never gives their word
    CARETAKER = auto()
    COUNCIL = auto()


class Advice(NamedTuple):
    order: Order
    reason: str  # a few words, for a player


class SheetDraft:
    """The orders offered so far for one kingdom, and the characters and armies that they use."""

    def __init__(
        self,
        context: SheetContext,
        role: Role,
        saved: Sequence[Order] = (),
        reserved: Iterable[str] = (),
        level: Level = Level.NORMAL,
    ) -> None:
        self.role, self.view, self.saved = role, context.view, tuple(saved)
        self.context, self.rules = self._fresh(context), context.rules
        self.situation = Situation(self.context, level)
        self.advice: list[Advice] = []
        self.withheld: list[Advice] = []  # by the council, since the sheet would warn of it
        self.targets: list[ProvinceId] = []  # of the invasions that this sheet prepares
        self._standing = review(self.context, saved).accepted
        # The provinces that the player has legally declared an intent to invade or raid.
        self.declared = [
            o.province for o in self._standing if isinstance(o, IntentToInvade | IntentToRaid)
        ]
        self._slots = {order.slot for order in saved}
        # Characters and armies that have their task. One named anywhere by the player has.
        self.busy: set[str] = {*context.in_battle, *(n for order in saved for n in _named(order))}
        self.busy.update(reserved)
        self._engaged: set[str] = set()  # by advisers, and not by the player

    @property
    def sovereign(self) -> bool:
        """Whether the computer rules this kingdom in full, and is not only helping a player."""
        return self.role in (Role.RULER, Role.STAND_IN)

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.situation)

    def offer(self, order: Order, reason: str) -> bool:
        """Write an order down, if its line is blank and it passes the checks."""
        if order.slot in self._slots or (order.subject and order.subject in self.busy):
            return False
        if (order.confirm and not self.sovereign) or fault(self.context, order):
            return False
        self._slots.add(order.slot)
        self.busy.add(order.subject)
        self.context.accept(order)
        self.advice.append(Advice(order, reason))
        return True

    def is_blank(self, order: Order) -> bool:
        return order.slot not in self._slots

    def free_courtiers(self) -> list[Courtier]:
        """Those who may be given a task. Only a sovereign takes anyone off an army."""
        return [
            who
            for who in self.context.characters.values()
            if who.id not in self.busy and not who.captor and (self.sovereign or not who.army)
        ]

    def free_forces(self) -> list[Force]:
        return [force for force in self.context.armies.values() if force.id not in self.busy]

    def engage(self, *subjects: ArmyId | CharacterId) -> None:
        self._engaged.update(each for each in subjects if each not in self.busy)
        self.busy.update(subjects)

    def offer_besides(self, order: Order, reason: str) -> bool:
        """As `offer`, for a command that takes nobody from the post that an adviser gave them."""
        if order.subject not in self._engaged:
            return self.offer(order, reason)
        self.busy.discard(order.subject)
        written = self.offer(order, reason)
        self.busy.add(order.subject)
        return written

    def final_advice(self) -> list[Advice]:
        """The advice that stands when the whole sheet is checked as it will be for the turn.

        Checks go stage by stage and advisers do not, so a late order can undo an early one.
        """
        legal = self._legal(self.advice)
        return self._unwarned(legal) if self.role is Role.COUNCIL else legal

    def _unwarned(self, advice: list[Advice]) -> list[Advice]:
        """Withhold what the sheet would warn of, but for war forms, which are worse left blank."""
        while True:
            orders = [each.order for each in advice]
            verdict = review(self._fresh(self.context), (*self.saved, *orders), warn=True)
            doubtful = {order for order in verdict.warnings if not isinstance(order, WarForm)}
            for each in advice:
                if each.order not in doubtful:
                    continue
                rest = [other for other in advice if other is not each]
                # An order stays if another, such as an attack's form, would fall without it.
                if self._stands(rest):
                    self.withheld.append(each)
                    advice = rest
                    break
            else:
                return advice

    def _legal(self, offered: list[Advice]) -> list[Advice]:
        if self._stands(offered):
            return offered
        kept: list[Advice] = []
        for advice in offered:
            if self._stands([*kept, advice]):
                kept.append(advice)
        return kept

    def _stands(self, advice: list[Advice]) -> bool:
        orders = [each.order for each in advice]
        refused = review(self._fresh(self.context), (*self.saved, *orders)).refused
        return not refused or refused.keys().isdisjoint((*self._standing, *orders))

    @staticmethod
    def _fresh(context: SheetContext) -> SheetContext:
        return SheetContext(context.view, context.scenario, context.tuning)


def adviser_of(rule: OptionalRule) -> Callable[[Counsellor[P, T]], Counsellor[P, T | tuple[()]]]:
    """Marks an adviser, or a source of errands, that is heard only in games with this rule."""

    def marked(adviser: Counsellor[P, T]) -> Counsellor[P, T | tuple[()]]:
        @wraps(adviser)
        def heard(draft: SheetDraft, /, *args: P.args, **named: P.kwargs) -> T | tuple[()]:
            return adviser(draft, *args, **named) if draft.context.tuning.rules.allow(rule) else ()

        return heard

    return marked


def _named(order: Order) -> Iterator[str]:
    """The characters and armies whose turn an order takes up or depends on."""
    yield order.subject
    if isinstance(order, Attack):
        yield from (*order.force, order.leader or "")
    elif isinstance(order, MoveCharacter | PrepareSpell):
        yield order.character
    elif isinstance(order, ChangeStatus):
        yield order.army
    elif isinstance(order, CharacterCommand) and order.partner:
        yield order.partner
