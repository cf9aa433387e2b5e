"""The adviser who gives to the temple and, when all else fails, robs it."""

from math import ceil

from engine.optional.crown.claims import own_claims
from engine.optional.faith.offerings import Donate, RobTemple, devotion_of, temple_treasure
from engine.optional.ranks.adviser import pace_wanted
from engine.optional.ranks.requirements import Asked
from engine.orders.payments.spending import left_to_spend
from engine.rulers.draft import Role, SheetDraft, adviser_of
from engine.rulers.estimates import left_after_the_turn
from engine.world.state.ending import Claim
from engine.world.state.temple import HIGHEST_FAITH
from engine.world.tuning.rules import OptionalRule

# Parts of the revenue that a gift may rise to, since the priests will expect it ever after
TITHE, KEEN_TITHE = 0.08, 0.3
RUINOUS = 0.45  # and beyond which even the usual gift is given up
FASTEST = 4  # faith a turn, beyond which it costs too much
ZEAL = 0.3  # the chance that a ruler is in a devout mood
NEAR = 2  # ranks or castle classes short of a claim to the crown
DESTITUTE = 0.12  # of the usual treasury
TEMPTING = 0.4  # of the revenue, that a temple must hold to be worth the ban
SACRILEGE = 0.06  # the chance that a destitute ruler with nothing to lose takes it


@adviser_of(OptionalRule.FAITH)
def give_as_usual(draft: SheetDraft) -> None:
    """The gift that the priests expect, if the kingdom has ever given one."""
    usual = devotion_of(draft.context).greatest_gift
    if 0 < usual <= _cash(draft):
        draft.offer(Donate(amount=usual), "The priests expect it")


@adviser_of(OptionalRule.FAITH)
def tend_the_temple(draft: SheetDraft) -> None:
    if _should_rob(draft) and draft.offer(RobTemple(), "The treasury is empty"):
        return
    numbers, devotion = draft.context.tuning.faith, devotion_of(draft.context)
    wanted, share, reason = _aim(draft)
    revenue, cash = draft.budget.revenue, _cash(draft)
    for gain in range(min(wanted, HIGHEST_FAITH - devotion.faith), 1, -1):
        if (gift := numbers.gift_for(gain, devotion.greatest_gift)) <= min(cash, share * revenue):
            draft.offer(Donate(amount=gift), reason)
            return
    usual = numbers.gift_for(1, devotion.greatest_gift)
    if usual <= min(cash, max(numbers.least_gift, RUINOUS * revenue)):
        draft.offer(Donate(amount=usual), "The priests expect it")
    elif numbers.least_gift <= cash and numbers.slighted < numbers.neglected:
        draft.offer(Donate(amount=numbers.least_gift), "A small gift offends less than none")


def _cash(draft: SheetDraft) -> int:
    """A ruler counts on the turn's revenue. A player is not advised to."""
    after = left_after_the_turn(draft.context)
    return after if draft.sovereign else min(after, left_to_spend(draft.context))


def _aim(draft: SheetDraft) -> tuple[int, float, str]:
    """The faith to gain on this turn, the part of the revenue that it is worth, and why."""
    view, situation, notices = draft.view, draft.situation, draft.view.temple
    if not situation.whim("priests").chance(situation.craft.attention):
        return 1, 0, ""
    if _could_win_by_faith(draft):
        return FASTEST, KEEN_TITHE, "The most faithful could claim the crown"
    if pace := pace_wanted(draft, Asked.FAITH):
        return min(FASTEST, max(2, ceil(pace))), KEEN_TITHE, "A coming rank asks for more faith"
    if view.kingdom == notices.banned:
        return 3, 2 * TITHE, "To work off the ban"
    if view.kingdom in (notices.holiest, notices.second) and not view.overlord:
        return 3, 2 * TITHE, "The most faithful has the dragon banner"
    devout = situation.mood("zeal").chance(ZEAL)
    wanted = 1 + devout + (not view.overlord)
    return wanted, TITHE * (1 + bool(view.vassals)), "Faith brings titles and favours"


def _could_win_by_faith(draft: SheetDraft) -> bool:
    view, context = draft.view, draft.context
    claim = own_claims(view, context.scenario, context.tuning).get(Claim.FAITH)
    in_the_running = view.kingdom in (view.temple.holiest, view.temple.second)
    reach = NEAR * (1 + in_the_running)
    return bool(claim and view.vassals and all(each.has + reach >= each.needs for each in claim))


def _should_rob(draft: SheetDraft) -> bool:
    """Never for a player, and never an overlord, whose ranks will need the faith."""
    view = draft.view
    if draft.role is not Role.RULER or view.vassals:
        return False
    left = left_after_the_turn(draft.context)
    if left >= DESTITUTE * view.treasury.norm:
        return False
    tempting = temple_treasure(draft.context) >= TEMPTING * draft.budget.revenue
    return tempting and (left < 0 or draft.situation.whim("sacrilege").chance(SACRILEGE))
