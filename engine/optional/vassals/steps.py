"""The steps of a turn for overlords and vassals, and what the forecast runs in their place."""

from engine.optional.vassals.call_to_war import CallVassal, send_lent_troops_home
from engine.optional.vassals.revolt import note_overlords, priced_revolts
from engine.optional.vassals.subjugation import hold_main_castles, submit
from engine.optional.vassals.tribute import pay_tribute, tribute_expected
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account


def open_vassalage(play: Play) -> None:
    hold_main_castles(play)
    note_overlords(play)


def close_the_fighting(play: Play, turn_orders: TurnOrders) -> None:
    submit(play, turn_orders)
    send_lent_troops_home(play)


def rehearse_dues(context: SheetContext, play: Play) -> None:
    """Vassals pay what they last paid and send all that they can."""
    code, numbers = context.view.kingdom, context.tuning.vassals
    pay = len(context.given(CallVassal)) * numbers.called * numbers.call_pay
    play.book(code, Account.VASSALAGE, tribute_expected(context.view) - pay)
    pay_tribute(play)


def rehearse_revolts(play: Play, turn_orders: TurnOrders) -> None:
    """A rebellion only costs."""
    for given, cost in priced_revolts(play, turn_orders):
        play.book(given.kingdom, Account.REBELLION, -cost)
