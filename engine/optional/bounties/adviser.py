"""The adviser who puts prices on enemies' heads."""

from collections.abc import Iterator

from engine.optional.aspirations import enemies, purse
from engine.optional.bounties.prices import OfferBounty
from engine.orders.missions import intrigue as orders
from engine.orders.missions.whereabouts import presence
from engine.rulers.court.assignments import further_errands
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.court.plots import LEADER, LIKELY, keenness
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


@adviser_of(OptionalRule.INTRIGUE)
def for_bounties(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """A price on the head of an enemy's monarch, who is sought where last seen or at the seat."""
    view = draft.view
    for code in enemies.fair_game:
        if (price := view.bounties.get(code)) and (known := view.intel.monarchs.get(code)):
            target = known.fact.person.id
            seen = view.intel.characters.get(target)
            province = (seen and seen.fact.province) or known.fact.seat
            if presence(draft.context, target, province) >= LIKELY:
                worth, reason = (LEADER + price) * keenness(draft), "There is a price on that head"
                yield Errand(
                    orders.Assassinate, worth, reason, aim=target, target=target, province=province
                )


@further_errands.amended_by(OptionalRule.BOUNTIES)
def add_errands(others: list[Errand], draft: SheetDraft, enemies: Enemies) -> list[Errand]:
    return [*others, *for_bounties(draft, enemies)]
