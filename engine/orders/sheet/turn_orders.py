"""The accepted orders of every kingdom, as the steps of a turn take them up."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons import Reason
from engine.events.reasons.court import DiedFirst, HeldCaptive
from engine.orders.sheet.order import Order
from engine.realm.play import Play
from engine.world.bargains import Answer
from engine.world.speech import Remark
from engine.world.state.character import Character
from engine.world.terms import CharacterId, KingdomCode

T_co = TypeVar("T_co", bound=Order, covariant=True)
T = TypeVar("T", bound=Order)


class GivenOrder(Generic[T_co]):
    """One kingdom's order. The step that takes it up says what came of it."""

    def __init__(self, play: Play, kingdom: KingdomCode, order: T_co, by_caretaker: bool) -> None:
        self.kingdom = kingdom
        self.order = order
        self.by_caretaker = by_caretaker
        self.status = OrderStatus.UNANSWERED
        self.reason: Reason | None = None
        self._play = play
        # Looked up now, since a dead officer's id passes to a successor who was given no order.
        actor: CharacterId | None = getattr(order, "character", None)
        self._actor = play.world.character(actor) if actor else None

    @property
    def actor(self) -> Character:
        """The character named by the order's `character` field."""
        assert self._actor is not None
        return self._actor

    @property
    def open(self) -> bool:
        return self.status is OrderStatus.UNANSWERED

    def done(self, remark: Reason | None = None) -> None:
        self.status, self.reason = OrderStatus.CARRIED_OUT, remark

    def fail(self, reason: Reason) -> None:
        self.status, self.reason = OrderStatus.FAILED, reason

    def hindrance(self, *, captives_too: bool = False) -> Reason | None:
        """Why the order's character cannot carry it out now."""
        if self._actor is None:
            return None
        if self._play.world.character(self._actor.id) is not self._actor:
            return DiedFirst(self._actor.named)
        if self._actor.captivity and not captives_too:
            return HeldCaptive(self._actor.named)
        return None

    def outcome(self) -> Outcome:
        return Outcome(
            order=self.order, status=self.status, reason=self.reason, by_caretaker=self.by_caretaker
        )


class TurnOrders:
    """Every kingdom's accepted orders for one turn, found by their kind."""

    def __init__(self, play: Play) -> None:
        self.all: list[GivenOrder[Order]] = []
        # What computer rulers said once every sheet had closed, by the kingdom that spoke.
        self.answers: dict[KingdomCode, tuple[Answer, ...]] = {}
        self.remarks: dict[KingdomCode, tuple[Remark, ...]] = {}
        self.rulers: set[KingdomCode] = set()  # the kingdoms that the computer rules
        self._play = play
        self._by_kind: defaultdict[type, list[GivenOrder[Any]]] = defaultdict(list)

    def add(
        self, kingdom: KingdomCode, order: Order, *, by_caretaker: bool = False
    ) -> GivenOrder[Order]:
        given = GivenOrder(self._play, kingdom, order, by_caretaker)
        self.all.append(given)
        for kind in type(order).__mro__:
            self._by_kind[kind].append(given)
        return given

    def of(self, kind: type[T], *, captives_too: bool = False) -> Iterator[GivenOrder[T]]:
        """The open orders of a kind or its subclasses, in an order drawn by the dice.

        One whose character has died or is a captive fails when its time comes, and is left out.
        """
        for given in sorted(self.peek(kind), key=self._lot):
            if not given.open:
                continue
            if reason := given.hindrance(captives_too=captives_too):
                given.fail(reason)
            else:
                yield given

    def peek(self, kind: type[T]) -> list[GivenOrder[T]]:
        """Every accepted order of a kind, answered or not, by kingdom. It changes nothing."""
        return self._by_kind.get(kind, [])

    def _lot(self, given: GivenOrder[Order]) -> float:
        return self._play.precedence(given.kingdom)
