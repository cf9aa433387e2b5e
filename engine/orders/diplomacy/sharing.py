"""Telling an ally what one sees. `engine/view/shared_intel.py` passes the news on."""

from engine.events.bargains import SharingChanged
from engine.events.reasons import Reason
from engine.events.reasons.bargains import AlreadySharing, NotSharing
from engine.events.reasons.diplomacy import AllianceAlreadyEnded, NotAllied
from engine.events.reasons.teams import TeamMatesAlwaysShare
from engine.orders.diplomacy.alliances import is_an_ally
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.terms import KingdomCode


def not_sharing_yet(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return AlreadySharing(kingdom) if kingdom in context.view.dealings.shares_with else None


def is_sharing(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return None if kingdom in context.view.dealings.shares_with else NotSharing(kingdom)


def may_be_kept_in_the_dark(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return TeamMatesAlwaysShare(kingdom) if kingdom in context.team_mates else None


class ShareIntelligence(Declaration, frozen=True, kw_only=True):
    """Tell an ally what you see of other kingdoms, until you stop or the alliance ends.

    The ally learns nothing of your own treasury, armies or plans. It does see whether you keep a
    promise to it of war, or of keeping out of a province.
    """

    title = "Share intelligence"
    family = Family.DIPLOMACY
    code = "S I {kingdom}"
    words = "Share Intelligence with {kingdom}"
    kingdom: ForeignKingdomCode
    checks = (is_an_ally, not_sharing_yet)


class StopSharing(Declaration, frozen=True, kw_only=True):
    """Stop telling an ally what you see, from this turn. The ally is told that you have stopped."""

    title = "Stop sharing"
    family = Family.DIPLOMACY
    code = "S S {kingdom}"
    words = "Stop Sharing with {kingdom}"
    kingdom: ForeignKingdomCode
    checks = (may_be_kept_in_the_dark, is_sharing)


def set_sharing(play: Play, turn_orders: TurnOrders) -> None:
    kingdoms = play.world.kingdoms
    for start in turn_orders.of(ShareIntelligence):
        kingdom, ally = kingdoms[start.kingdom], start.order.kingdom
        if ally not in kingdom.allies:
            start.fail(NotAllied(ally))
            continue
        kingdom.dealings.shares_with = sorted({*kingdom.dealings.shares_with, ally})
        play.tell(ally, SharingChanged(kingdom=start.kingdom, shares=True))
        start.done()
    for stop in turn_orders.of(StopSharing):
        sharing, ally = kingdoms[stop.kingdom].dealings.shares_with, stop.order.kingdom
        if ally not in sharing:
            stop.done(AllianceAlreadyEnded())
            continue
        sharing.remove(ally)
        play.tell(ally, SharingChanged(kingdom=stop.kingdom, shares=False))
        stop.done()
