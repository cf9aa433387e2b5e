"""What a foreign province is worth where the prize is a vassal, and land is only the way to one."""

from math import fsum

from engine.rulers.situation import Situation
from engine.rulers.war.campaigns import is_decisive
from engine.rulers.war.openings import special_cause
from engine.rulers.war.province_value import Prize, ProvinceValuer, can_digest_more, prize_of
from engine.world.state.vassals import vassals_of
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning.rules import OptionalRule

VASSAL = 6.0  # a kingdom made to kneel, beside 1 for a middling province
TRAIN = 1.3  # times that, for each of its own vassals: we gain it, and a rival loses it
DECISIVE = 3  # vassals, of an overlord whose castle is worth keeping armies back for
FOR_ANOTHER = 0.6  # of it all, to a vassal, whose overlord gets the prize and itself a following
GATEWAY = 0.5  # of a main castle's worth, for a province that would bring it within reach
HOME_KEEP = 3.0  # a keep of our own that another holds
LAND, WEALTH = 0.5, 0.15  # any province, and each point of its wealth


@prize_of.replaced_by(OptionalRule.VASSALS)
def as_a_step(valuer: ProvinceValuer, province: ProvinceId) -> Prize:
    """Every neighbour is a rival for the crown, so none is left alone for want of a quarrel."""
    situation, owner = valuer.situation, valuer.context.owner(province)
    worth, reason = _worth_among_vassals(situation, province)
    cause = special_cause(situation, owner, valuer.obligations)
    taste = situation.mood("prize", province).uniform(0.85, 1.15)
    return Prize(province, worth * cause.appeal * taste, cause.reason or reason)


@can_digest_more.replaced_by(OptionalRule.VASSALS)
def is_never_sated(situation: Situation) -> bool:
    return True


def _worth_among_vassals(situation: Situation, province: ProvinceId) -> tuple[float, str]:
    """With the reason for it."""
    context, land = situation.context, situation.scenario.lands[province]
    if worth := _worth_of_storming(situation, province):
        # Turn 1 is alike in every game, so a rush would always fall on the same kingdom.
        return worth * (
            situation.turn > 1
        ), f"To make a vassal of {context.name(context.owner(province))}"
    beyond = {
        near: _worth_of_storming(situation, near)
        for near in land.neighbours
        if not any(map(context.is_friendly, situation.scenario.lands[near].neighbours))
    }
    castle = max(beyond, key=beyond.__getitem__, default=province)
    motives = {
        f"{land.name} would pay us taxes": LAND + WEALTH * land.wealth,
        f"{land.name} is ours by right": HOME_KEEP * situation.is_home(province),
        f"{land.name} opens the way to {situation.scenario.lands[castle].name}": GATEWAY
        * beyond.get(castle, 0),
    }
    return fsum(motives.values()), max(motives, key=motives.__getitem__)


@is_decisive.replaced_by(OptionalRule.VASSALS)
def is_a_great_overlords_castle(situation: Situation, province: ProvinceId) -> bool:
    vassals = vassals_of(situation.view.overlords, situation.context.owner(province))
    return len(vassals) >= DECISIVE and _worth_of_storming(situation, province) > 0


def _worth_of_storming(situation: Situation, province: ProvinceId) -> float:
    """Nothing, unless it is the main castle of a kingdom outside our dominion."""
    owner: KingdomCode = situation.context.owner(province)
    realm = situation.scenario.realms.get(owner)
    if realm is None or realm.capital != province or situation.context.is_friendly(province):
        return 0
    worth = VASSAL * (1 + TRAIN * len(vassals_of(situation.view.overlords, owner)))
    return worth * (FOR_ANOTHER if situation.view.overlord else 1)
