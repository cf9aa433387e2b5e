"""How a race for the crown changes a ruler's mind."""

from engine.optional.crown.claims import claims_of
from engine.optional.vassals.adviser import unrest
from engine.rulers.draft import SheetDraft
from engine.rulers.situation import Situation
from engine.rulers.war.campaigns import initiative, odds_wanted
from engine.world.tuning.rules import OptionalRule

RACING = 0.82  # times the odds that a ruler usually wants, since the cautious lose the race
EAGER = 0.5  # the part of its idleness that a ruler shakes off
DESPERATE = 2.0  # times the chance that it rebels, if it sees that its overlord is near the crown


@odds_wanted.amended_by(OptionalRule.CROWN)
def race(usual: float, draft: SheetDraft) -> float:
    return usual * RACING


@initiative.amended_by(OptionalRule.CROWN)
def wake_the_idle(usual: float, situation: Situation) -> float:
    return usual + EAGER * (1 - usual) if situation.turn > 1 else 1


@unrest.amended_by(OptionalRule.CROWN)
def rebel_before_the_crowning(usual: float, situation: Situation) -> float:
    view = situation.view
    if not (view.overlord and situation.craft.foresight):
        return usual
    claims = claims_of(view, situation.scenario, situation.context.tuning, view.overlord).values()
    near = any(all(each.has >= each.needs - 1 for each in claim) for claim in claims)
    return usual * DESPERATE if near else usual
