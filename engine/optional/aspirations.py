"""What the advisers of priests, mages and mischief share: money and enemies."""

from collections import Counter

from engine.orders.payments.spending import left_to_spend
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.budget import show_of_wealth
from engine.rulers.draft import SheetDraft
from engine.rulers.estimates import left_after_the_turn
from engine.world.terms import KingdomCode, ProvinceId

LAID_BY = 0.05  # of the usual treasury, that none of these advisers touches
MIGHTY = 3  # vassals, that make an overlord a danger to all
ENVY = 0.25  # the chance that a free ruler thinks of harming it; a third of that, for a vassal


def purse(draft: SheetDraft) -> float:
    """What can surely be paid beyond the sheet so far."""
    context = draft.context
    left = min(left_to_spend(context), left_after_the_turn(context))
    return left - max(LAID_BY * draft.view.treasury.norm, show_of_wealth(draft.situation))


def main_castle(draft: SheetDraft, kingdom: KingdomCode) -> ProvinceId:
    return draft.view.capitals.get(kingdom, draft.context.scenario.realms[kingdom].capital)


def mightiest(draft: SheetDraft) -> KingdomCode | None:
    """The overlord with the most vassals, if it has enough to be feared. It may be ourselves."""
    heads = Counter(draft.view.overlords.values()).most_common(1)
    return heads[0][0] if heads and heads[0][1] >= MIGHTY else None


def enemies(draft: SheetDraft) -> dict[KingdomCode, str]:
    """The kingdoms that it would pay to harm, the most pressing first, each with the reason."""
    view, context, situation = draft.view, draft.context, draft.situation
    targets = (*draft.targets, *draft.declared)
    found = [(context.owner(each), "We are about to attack them") for each in targets]
    found += [(code, "They are making war on us") for code in situation.aggressors]
    bond = view.fealties.get(view.kingdom)
    restless = bond is not None and bond.following > 0 and not bond.willing
    if view.overlord and restless:
        found.append((view.overlord, "A weaker overlord is easier to throw off"))
    leader = mightiest(draft)
    if leader and situation.whim("envy").chance(ENVY / (1 + 2 * bool(view.overlord))):
        found.append((leader, "They are the nearest to the crown"))
    found += [(code, "They have wronged us") for code in situation.foes]
    spared = {view.kingdom, *view.relations.allies, *view.relations.sworn, *context.team_mates}
    spared.update(Obligations(situation).truces)
    spared.update(code for code in context.fellows if code != view.overlord or not restless)
    reasons: dict[KingdomCode, str] = {}
    for code, reason in found:
        if code in context.scenario.realms and code not in spared:
            reasons.setdefault(code, reason)
    return reasons
