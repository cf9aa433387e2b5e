"""A kingdom's offers and promises, as far as it knows them."""

from msgspec import Struct

from engine.world.bargains import CourtRecord, OpenOffer, Promise
from engine.world.terms import KingdomCode


class DealingsState(Struct, kw_only=True, omit_defaults=True):
    """Each party keeps its own copy of a promise, since one may know more than the other."""

    offers: list[OpenOffer] = []  # made and received
    promises: list[Promise] = []  # both ways: those that are open, and those lately settled
    records: dict[KingdomCode, CourtRecord] = {}
    shares_with: list[KingdomCode] = []  # the allies who are told what it sees
