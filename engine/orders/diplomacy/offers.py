"""Making an offer, and accepting or refusing one."""

from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family
from engine.world.bargains import Bargain, Pledge
from engine.world.terms import KingdomCode


class Offer(Declaration, frozen=True, kw_only=True):
    """Propose a bargain to a court that you know."""

    title = "Offer"
    family = Family.DIPLOMACY
    kingdom: ForeignKingdomCode
    gives: tuple[Pledge, ...] = ()
    asks: tuple[Pledge, ...] = ()

    def bargain(self, proposer: KingdomCode) -> Bargain:
        return Bargain(proposer=proposer, court=self.kingdom, gives=self.gives, asks=self.asks)


class AcceptOffer(Declaration, frozen=True, kw_only=True):
    """Accept the offer that a court made you last turn."""

    title = "Accept an offer"
    family = Family.DIPLOMACY
    kingdom: ForeignKingdomCode


class RefuseOffer(Declaration, frozen=True, kw_only=True):
    """Refuse the offer that a court made you last turn."""

    title = "Refuse an offer"
    family = Family.DIPLOMACY
    kingdom: ForeignKingdomCode
