"""Telling an ally what one sees."""

from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family


class ShareIntelligence(Declaration, frozen=True, kw_only=True):
    """Tell an ally what you see, until you stop or the alliance ends."""

    title = "Share intelligence"
    family = Family.DIPLOMACY
    kingdom: ForeignKingdomCode


class StopSharing(Declaration, frozen=True, kw_only=True):
    """Stop telling an ally what you see."""

    title = "Stop sharing"
    family = Family.DIPLOMACY
    kingdom: ForeignKingdomCode
