"""What each pledge costs a ruler to give, and is worth to get, in talents."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from msgspec.structs import astuple

from engine.orders.payments.ransom import OfferRansom
from engine.rulers.bargaining.stakes import Stakes
from engine.rulers.bargaining.trust import means
from engine.world.bargains import (
    AlliancePledge,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.scenario import Measure
from engine.world.speech import Ground, GroundKind
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, Rating, Talents

# In provinces, for each turn that we leave these in an equal's hands:
HOMELAND = 0.2
GOAL = 0.08
APPEASEMENT = 0.1  # and that we leave a runaway leader alone
RESTRAINT = 0.004  # and that we are bound at all
RESERVED_GOAL = 0.03  # and that a rival keeps out of our goal
LESSER = 0.75  # odds below which a kingdom is plainly the weaker
PART_OF_A_PEACE = 0.5  # what keeping out of every border province is worth, beside a truce
ALLIANCE_TURNS = 8  # for which an alliance is expected to last
FELLOWSHIP = 0.05  # provinces that an equal ally is worth, for each point of diplomacy
ENTANGLEMENT = 0.15  # provinces that any alliance costs
MISERLINESS = 3  # how much playing for wealth adds to the cost of paying
RANSOM_PAID = 0.45  # the chance that a prisoner would ever be bought back
ABILITY = 30  # talents that a point of a captive's ability is worth


class Cost(NamedTuple):
    talents: float
    ground: Ground  # what the ruler says, if this is what weighs most


def costs(stakes: Stakes, court: KingdomCode, pledge: Pledge) -> Iterator[Cost]:
    """What it costs us to promise this to a court, item by item."""
    match pledge:
        case AlliancePledge():
            yield Cost(ENTANGLEMENT * stakes.province, Ground(kind=GroundKind.NO_ALLIANCE))
            yield _lost_opportunity(stakes, court, ALLIANCE_TURNS, GroundKind.NO_ALLIANCE)
        case TrucePledge():
            wanted = (stakes.homeland_held_by(court), stakes.goal_held_by(court))
            yield _lost_opportunity(stakes, court, pledge.turns, GroundKind.FREE_HAND)
            yield from _forbearance(stakes, court, [each for each in wanted if each], pledge.turns)
        case KeepOutPledge():
            yield from _keeping_out(stakes, pledge)
        case WarPledge():
            ground = Ground(kind=GroundKind.NO_WAR, kingdom=pledge.kingdom)
            yield Cost(stakes.war_cost(pledge.kingdom), ground)
        case GiftPledge():
            talents = cost_of_gift(stakes, court, pledge, stakes.situation.view.treasury.norm)
            yield Cost(talents, Ground(kind=GroundKind.NO_GOLD))
        case ReleasePledge():
            yield Cost(prisoner_worth(stakes, pledge.captive), Ground(kind=GroundKind.NO_RELEASE))
        case _:
            assert_never(pledge)


def gain(stakes: Stakes, court: KingdomCode, pledge: Pledge) -> float:
    """What a court's pledge is worth to us, if it is kept."""
    situation = stakes.situation
    match pledge:
        case AlliancePledge():
            fellowship = FELLOWSHIP * (1 + situation.temperament.diplomacy) * stakes.odds(court)
            help_ = max((stakes.war_help(court, foe) for foe in stakes.borders), default=0)
            return ALLIANCE_TURNS * stakes.danger(court) + fellowship * stakes.province + help_
        case TrucePledge():
            return pledge.turns * stakes.danger(court)
        case KeepOutPledge():
            return pledge.turns * _shelter(stakes, court, pledge.province)
        case WarPledge():
            return stakes.war_help(court, pledge.kingdom)
        case GiftPledge():
            shares = situation.context.tuning.realm.gift_shares
            return means(situation, court) / shares[pledge.level]
        case ReleasePledge():
            return _captive_worth(stakes, court, pledge.captive)
        case _:
            assert_never(pledge)


def cost_of_gift(
    stakes: Stakes, court: KingdomCode, pledge: GiftPledge, treasury: Talents
) -> float:
    """A hoard is no dearer than other money, when it may all be lost to a conqueror."""
    situation = stakes.situation
    talents = max(0, treasury) / situation.context.tuning.realm.gift_shares[pledge.level]
    if stakes.dreads(court) or any(map(stakes.dreads, filter(stakes.attacked_us, stakes.borders))):
        return talents
    return talents * (1 + MISERLINESS * situation.cares_for(Measure.WEALTH))


def prisoner_worth(stakes: Stakes, captive: CharacterId) -> float:
    """One whom we would not sell at all is worth the highest ransom."""
    context = stakes.situation.context
    prisoner = context.view.court.prisoners.get(captive)
    if prisoner is None:
        return 0
    demand = Rating.SUPERIOR if prisoner.demand is None else prisoner.demand
    return RANSOM_PAID * context.tuning.court.ransoms[demand]


def _captive_worth(stakes: Stakes, court: KingdomCode, captive: CharacterId) -> float:
    """Never more than the ransom that would free them anyway."""
    context = stakes.situation.context
    who = context.characters.get(captive)
    ransomed = any(order.captive == captive for order in context.given(OfferRansom))
    if who is None or who.captor != court or ransomed:
        return 0
    worth = float(ABILITY * (sum(astuple(who.presumed)) + len(who.spells)))
    return worth if who.demand is None else min(worth, context.tuning.court.ransoms[who.demand])


def _lost_opportunity(stakes: Stakes, court: KingdomCode, turns: int, kind: GroundKind) -> Cost:
    ground = Ground(kind=GroundKind.NO_FEAR if stakes.odds(court) < LESSER else kind)
    return Cost(turns * stakes.opportunity(court), ground)


def _forbearance(
    stakes: Stakes, holder: KingdomCode, provinces: list[ProvinceId], turns: int
) -> Iterator[Cost]:
    """The cost of leaving a kingdom in peace, with provinces that we may have a claim to."""
    situation, scale = stakes.situation, turns * stakes.province
    yield Cost(RESTRAINT * scale, Ground(kind=GroundKind.FREE_HAND))
    for province in dict.fromkeys(provinces):
        if situation.is_home(province):
            ground = Ground(kind=GroundKind.OUR_LAND, province=province)
            yield Cost(HOMELAND * scale / stakes.odds(holder), ground)
        elif province in situation.context.realm.goals:
            ground = Ground(kind=GroundKind.AMBITION, province=province)
            yield Cost(GOAL * scale / stakes.odds(holder), ground)
    if holder == situation.runaway:
        yield Cost(APPEASEMENT * scale, Ground(kind=GroundKind.TOO_GREAT))


def _keeping_out(stakes: Stakes, pledge: KeepOutPledge) -> Iterator[Cost]:
    """Its share of the whole border, so that a truce is no cheaper when bought piece by piece."""
    holder = stakes.situation.context.owner(pledge.province)
    free_hand = Ground(kind=GroundKind.FREE_HAND)
    border = stakes.borders.get(holder, [])
    if pledge.province in border:
        yield Cost(pledge.turns * stakes.opportunity(holder) / len(border), free_hand)
    elif stakes.touches(stakes.situation.view.kingdom, pledge.province):
        yield Cost(pledge.turns * RESERVED_GOAL * stakes.province, free_hand)
    yield from _forbearance(stakes, holder, [pledge.province], pledge.turns)


def _shelter(stakes: Stakes, court: KingdomCode, province: ProvinceId) -> float:
    """For each turn that a court keeps out of a province."""
    situation = stakes.situation
    if not stakes.touches(court, province) or situation.context.owner(province) == court:
        return 0
    if province in situation.view.provinces:
        exposed = sum(stakes.touches(court, own) for own in situation.view.provinces)
        return PART_OF_A_PEACE * stakes.danger(court) / exposed
    wanted = situation.is_home(province) or province in situation.context.realm.goals
    return RESERVED_GOAL * stakes.province * wanted
