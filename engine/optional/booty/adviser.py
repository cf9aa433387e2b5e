"""The adviser who chooses between gold and slaves, and sells slaves."""

from math import ceil

from engine.optional.booty.raiding import TakeSlaves
from engine.optional.booty.slaves import SellSlaves, slaves_of
from engine.optional.ranks.requirements import Asked, ranks_ahead
from engine.orders.war.forms import RaidOrders
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.estimates import left_after_the_turn
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule

RANKS_SEEN = 5  # ahead, whose raids are made when there is a chance
SHORT = 0.15  # of the usual treasury, below which slaves are sold
SLAVING = 0.35  # the chance of taking slaves from a kingdom, when no rank decides it


@adviser_of(OptionalRule.BOOTY)
def choose_the_booty(draft: SheetDraft) -> None:
    """What the ranks ask for comes first, one raid for each need."""
    ahead = list(ranks_ahead(draft.view, draft.context.tuning).values())[:RANKS_SEEN]
    raids = (Asked.GOLD_RAIDS, Asked.SLAVE_RAIDS)
    wanted = [
        need.asked for needs in ahead for need in needs if need.asked in raids and not need.met
    ]
    forms = (form for form in draft.context.given(RaidOrders) if form.force)
    for province in dict.fromkeys(form.province for form in forms):
        if not wanted:
            _choose_freely(draft, province)
        elif wanted.pop(0) is Asked.SLAVE_RAIDS:
            draft.offer(TakeSlaves(province=province), "A coming rank asks for a slave raid")


def _choose_freely(draft: SheetDraft, province: ProvinceId) -> None:
    context, situation = draft.context, draft.situation
    dice = situation.whim("booty", province)
    if context.owner(province) not in context.scenario.realms:
        if dice.chance(situation.craft.attention):
            draft.offer(TakeSlaves(province=province), "There is no treasury there to rob")
    elif dice.chance(SLAVING):
        draft.offer(TakeSlaves(province=province), "Slaves will earn for years")


@adviser_of(OptionalRule.BOOTY)
def sell_slaves(draft: SheetDraft) -> None:
    """They earn more than they fetch, so only as many go as will refill the treasury."""
    slaves, price = slaves_of(draft.context), draft.context.tuning.booty.price
    if not (slaves and price):
        return
    if (lack := SHORT * draft.view.treasury.norm - left_after_the_turn(draft.context)) > 0:
        sale = SellSlaves(slaves=min(slaves, ceil(lack / price)))
        draft.offer(sale, "The treasury is running dry")
