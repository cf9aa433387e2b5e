"""Requests to a team-mate: offers that give nothing, written by one press."""

from collections.abc import Iterable

from engine.orders.diplomacy.offers import Offer, subject_of
from engine.orders.sheet.order import Order
from engine.world.bargains import Pledge
from engine.world.terms import KingdomCode


def offer_to(orders: Iterable[Order], court: KingdomCode) -> Offer:
    """The one among these orders, or else an empty one."""
    offers = (each for each in orders if isinstance(each, Offer))
    return next((each for each in offers if each.kingdom == court), Offer(kingdom=court))


def asking(offer: Offer, pledge: Pledge) -> Offer:
    """The offer with one more thing asked. If it asks for that already, it keeps its terms."""
    if subject_of(pledge) in map(subject_of, offer.asks):
        return offer
    return Offer(kingdom=offer.kingdom, gives=offer.gives, asks=(*offer.asks, pledge))
