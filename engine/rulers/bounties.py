"""The adviser who puts prices on enemies' heads."""

from engine.orders.bounties.prices import OfferBounty
from engine.rulers.aspirations import enemies, purse
from engine.rulers.draft import SheetDraft, adviser_of
from engine.world.tuning.rules import OptionalRule

SPITE = 0.012  # the chance on a turn, for each point of the ruler's taste for intrigue
PRICE = 0.12  # of the revenue
TRIFLE = 0.2  # of the money in hand, that it may be at most
ENOUGH = 4  # times our own price, that is already on a head to which we add nothing


@adviser_of(OptionalRule.BOUNTIES)
def put_a_price(draft: SheetDraft) -> None:
    """Enough to be proclaimed, or it would tempt nobody. Our own prey is not offered to others."""
    situation, context = draft.situation, draft.context
    chance = SPITE * situation.temperament.intrigue * situation.craft.attention
    if not situation.whim("bounty").chance(chance):
        return
    price = max(1, context.tuning.bounties.proclaimed, round(PRICE * draft.budget.revenue))
    prey = {context.owner(province) for province in (*draft.targets, *draft.declared)}
    for code, reason in enemies(draft).items() if price <= TRIFLE * purse(draft) else ():
        if code not in prey and draft.view.bounties.get(code, 0) < ENOUGH * price:
            draft.offer(OfferBounty(amount=price, kingdom=code), reason)
            return
