"""What the auctions change in a sheet's forecast."""

from engine.optional.dragon.bids import AuctionBid
from engine.orders.sheet.context import SheetContext
from engine.orders.unknowns import unknown_spoils
from engine.world.tuning.rules import OptionalRule


@unknown_spoils.amended_by(OptionalRule.DRAGON)
def unknown_auction(unknowns: list[str], context: SheetContext) -> list[str]:
    if context.given(AuctionBid):
        return [*unknowns, "A bid is counted in full, but one that loses costs only a fee."]
    return unknowns
