"""The two steps of a turn that carry out diplomacy."""

from engine.orders.diplomacy.abdication import abdicate
from engine.orders.diplomacy.alliances import (
    break_alliances,
    break_foreign_alliances,
    form_alliances,
)
from engine.orders.diplomacy.correspondence import open_correspondence
from engine.orders.diplomacy.influence import avoid_influence
from engine.orders.diplomacy.parleys import hold_parleys
from engine.orders.diplomacy.promises import judge_promises
from engine.orders.diplomacy.sharing import set_sharing
from engine.orders.diplomacy.treaties import end_treaties, negotiate_peace
from engine.orders.diplomacy.warpacts import disrupt_warpacts
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play


def conduct_diplomacy(play: Play, turn_orders: TurnOrders) -> None:
    avoid_influence(play, turn_orders)
    negotiate_peace(play, turn_orders)
    disrupt_warpacts(play, turn_orders)
    break_foreign_alliances(play, turn_orders)
    hold_parleys(play, turn_orders)
    form_alliances(play, turn_orders)
    open_correspondence(play, turn_orders)


def close_diplomacy(play: Play, turn_orders: TurnOrders) -> None:
    break_alliances(play, turn_orders)
    end_treaties(play)
    abdicate(play, turn_orders)
    set_sharing(play, turn_orders)
    judge_promises(play, turn_orders)
