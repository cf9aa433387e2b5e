"""The adviser who raises castles."""

from engine.optional.castles.raising import RaiseCastle, cost_of_raising, next_class
from engine.rulers.budget import show_of_wealth
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.estimates import left_after_the_turn
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule

RANK_AT_STAKE = 3  # the class of main castle up to which any money in hand is spent on it
LAID_BY = 0.15  # of the usual treasury, that is kept when a higher class is built
TRIFLE = 0.08  # of the money in hand, that a keep may cost


@adviser_of(OptionalRule.CASTLES)
def raise_castles(draft: SheetDraft) -> None:
    """The main castle brings notoriety, rank and in the end the crown. A keep only guards."""
    context, situation, capital = draft.context, draft.situation, draft.view.capital
    urgent = next_class(context, capital) <= RANK_AT_STAKE
    kept = 0 if urgent else max(LAID_BY * draft.view.treasury.norm, show_of_wealth(situation))
    minded = situation.whim("masons").chance(situation.craft.attention)
    if minded and _affords(draft, capital, left_after_the_turn(context) - kept):
        draft.offer(RaiseCastle(province=capital), "Safer, richer and more notorious")
    for province, danger in situation.dangers.items():
        wanted = danger and province != capital and situation.sees_to("keep", province)
        if wanted and _affords(draft, province, TRIFLE * left_after_the_turn(context)):
            draft.offer(RaiseCastle(province=province), "It lies on a dangerous border")


def _affords(draft: SheetDraft, province: ProvinceId, purse: float) -> bool:
    """Masons are paid before the turn's revenue comes in."""
    context = draft.context
    ordered = sum(cost_of_raising(context, each.province) for each in context.given(RaiseCastle))
    return cost_of_raising(context, province) <= min(purse, draft.view.treasury.talents - ordered)
