"""What plots, embassies and adventures cost the treasury."""

from engine.events.reasons.court import DiedFirst, HeldCaptive
from engine.events.reasons.missions import WentAdventuring
from engine.orders.attempt import Attempt, price_of
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account


def pay_for_missions(play: Play, turn_orders: TurnOrders) -> None:
    """Each mission that was begun is paid for, whatever came of it."""
    for given in turn_orders.peek(Attempt):
        exiled = play.world.kingdoms[given.kingdom].exiled
        if (price := price_of(play.tuning, given.order, exiled=exiled)) and _set_out(given):
            play.book(given.kingdom, Account.MISSIONS, -price)


def _set_out(given: GivenOrder[Attempt]) -> bool:
    # A forecast plays no plot, and so leaves its order open.
    reason = given.hindrance() if given.open else given.reason
    return not isinstance(reason, DiedFirst | HeldCaptive | WentAdventuring)
