"""What came of an order."""

from engine.events import Chapter, Event
from engine.events.reasons import AnyReason
from engine.events.written_order import WrittenOrder
from engine.world.terms import Term


class OrderStatus(Term):
    CARRIED_OUT = "carried-out"
    FAILED = "failed"  # it was legal, and met the true world
    REFUSED = "refused"  # it did not pass the sheet's checks
    UNANSWERED = "unanswered"  # no rule took it up: a fault of the rules, which tests forbid


class Outcome(Event, frozen=True, kw_only=True):
    chapter = Chapter.ORDERS

    order: WrittenOrder
    status: OrderStatus
    reason: AnyReason | None = None  # a success may have one too, as a remark
    by_caretaker: bool = False

    @property
    def carried_out(self) -> bool:
        return self.status is OrderStatus.CARRIED_OUT
