"""The adviser who bids for the dragon and for its slayer."""

from engine.optional.aspirations import enemies, main_castle, mightiest, purse
from engine.optional.dragon.bids import BidForDragon, BidForSlayer, dragon_is_abroad
from engine.rulers.draft import SheetDraft, adviser_of
from engine.world.tuning.rules import OptionalRule

EAGER = 0.3  # the chance of a bid against a main castle that we are about to attack
SPITEFUL = 0.08  # or against any other enemy
BID = (0.12, 0.3)  # of the revenue
STAKE = 0.3  # of the money in hand, that a bid may be at most
WARY = 0.18  # the chance that the mightiest overlord bids for the slayer
HOPEFUL = 0.02  # or another that has enemies, for each turn's revenue in the hoard


@adviser_of(OptionalRule.DRAGON)
def bid(draft: SheetDraft) -> None:
    situation = draft.situation
    if dragon_is_abroad(draft.context) is None and situation.whim("auctions").chance(
        situation.craft.attention
    ):
        _for_the_slayer(draft)
        _for_the_dragon(draft)


def _for_the_dragon(draft: SheetDraft) -> None:
    """It strikes as the turn ends, so it thins a garrison just before an invasion comes."""
    found, dice = enemies(draft), draft.situation.whim("dragon")
    castles = {main_castle(draft, code): reason for code, reason in found.items()}
    besieged = [each for each in (*draft.targets, *draft.declared) if each in castles]
    castle = next(iter(besieged or castles), None)
    if castle and dice.chance(EAGER if besieged else SPITEFUL) and (amount := _sum(draft, castle)):
        draft.offer(BidForDragon(amount=amount, province=castle), castles[castle])


def _for_the_slayer(draft: SheetDraft) -> None:
    view, situation = draft.view, draft.situation
    if mightiest(draft) == view.kingdom:
        chance, reason = WARY, "Every rival would like to send us the dragon"
    else:
        riches = view.dragon.hoard / max(1, draft.budget.revenue)
        chance = HOPEFUL * riches * bool(situation.aggressors and not view.overlord)
        reason = "Our enemies may send the dragon, and its hoard is large"
    if situation.whim("slayer").chance(chance) and (amount := _sum(draft, 0) // 2):
        draft.offer(BidForSlayer(amount=amount), reason)


def _sum(draft: SheetDraft, lot: int) -> int:
    """Nothing, if no bid that could be spared would stand a chance."""
    revenue = max(0, draft.budget.revenue)
    amount = min(revenue * draft.situation.whim("bid", lot).uniform(*BID), STAKE * purse(draft))
    return int(amount) if amount >= BID[0] * revenue else 0
