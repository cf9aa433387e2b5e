"""How far a kingdom is from its next rank and from the crown, and what it owes as a vassal."""

from engine.realm.crown import claims_of
from engine.realm.ranks import Requirement, requirements
from engine.realm.vassalage import tribute_due
from engine.view import View
from engine.world.ranks import Rank
from engine.world.scenario import Scenario
from engine.world.state.ending import Claim
from engine.world.terms import Talents
from engine.world.tuning import Tuning


def ranks_ahead(view: View, tuning: Tuning) -> dict[Rank, list[Requirement]]:
    """Each rank still to be earned, the next first, with all that it asks. A vassal has none."""
    ahead, attained = {}, view.standing.attainments
    rank = view.renown[view.kingdom].rank.above if attained else None
    while attained and rank:
        ahead[rank] = requirements(tuning, rank, attained)
        rank = rank.above
    return ahead


def own_claims(view: View, scenario: Scenario, tuning: Tuning) -> dict[Claim, list[Requirement]]:
    return claims_of(view, scenario, tuning, view.kingdom) if tuning.rules.crown else {}


def own_tribute(view: View, tuning: Tuning) -> Talents:
    """What a vassal will owe on the open turn, if it keeps the troops that it has."""
    fealty = view.fealties.get(view.kingdom)
    return tribute_due(tuning, fealty, len(view.forces.troops())) if fealty else 0


def tribute_expected(view: View) -> Talents:
    """What an overlord's vassals last paid."""
    return sum(each.tribute for each in view.fealties.values() if each.overlord == view.kingdom)
