"""The offers that a game's two players make to each other, and their answers."""

from collections.abc import Collection, Iterator
from random import Random

from engine.orders.diplomacy.offers import AcceptOffer, Offer, OfferReply, RefuseOffer
from engine.orders.sheet.order import Order
from engine.view import View
from engine.world.bargains import TrucePledge
from engine.world.terms import KingdomCode

OFFERING = 1 / 2  # of sheets


def bargaining(view: View, players: Collection[KingdomCode], dice: Random) -> Iterator[Order]:
    for other in (code for code in players if code != view.kingdom):
        if view.dealings.offer_from(other):
            yield dice.choice([AcceptOffer, RefuseOffer])(kingdom=other)
        elif dice.random() < OFFERING:
            yield Offer(kingdom=other, gives=(TrucePledge(turns=1),))


def is_between_players(order: Order, players: Collection[KingdomCode]) -> bool:
    return isinstance(order, Offer | OfferReply) and order.kingdom in players
