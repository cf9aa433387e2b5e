"""How a ruler on a team bargains: freely with its team-mates, and warily with their enemies.

A team-mate is granted whatever can be done without ruin. Team-mates read one another's reports,
so a refusal gives its true ground, however secret.
"""

from collections.abc import Iterable

from engine.orders.payments.gifts import Gift, gift_of, least_gift
from engine.rulers.bargaining.commitments import Commitments
from engine.rulers.bargaining.musters import WAR_NOTICE, can_attack, can_pay_for_war, raiders
from engine.rulers.bargaining.stakes import Stakes
from engine.rulers.budget import Budget
from engine.rulers.estimates import left_after_the_turn
from engine.rulers.situation import Situation
from engine.world.bargains import (
    GiftPledge,
    KeepOutPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.speech import Ground, GroundKind
from engine.world.terms import KingdomCode

FAIR_ODDS = 0.5  # against the garrison, at which a raid is promised to a team-mate
MOST_WARS = 2  # enemies on whom war is promised at once


def can_spare(situation: Situation, gift: GiftPledge) -> bool:
    """Whether the gift would be large enough to count, and leave the armies paid for."""
    tuning, treasury = situation.context.tuning, situation.view.treasury
    talents = gift_of(tuning, treasury.talents, gift.level)
    later = gift_of(tuning, left_after_the_turn(situation.context), gift.level)
    least = least_gift(tuning, treasury.norm, gift.level)
    return min(talents, later) >= least and talents <= Budget(situation).spare


def bar_to_request(
    stakes: Stakes, commitments: Commitments, asked: tuple[Pledge, ...]
) -> Ground | None:
    """Why the ruler cannot do all that a team-mate asks. None if it can."""
    wars = [war for _, war in commitments.owed(WarPledge)]
    for pledge in asked:
        ground = None
        match pledge:
            case WarPledge():
                ground = _bar_to_war(stakes, commitments, pledge, wars)
                wars.append(pledge)
            case KeepOutPledge() if pledge.province in commitments.marching:
                ground = Ground(kind=GroundKind.MARCHING, province=pledge.province)
            case GiftPledge():
                ground = _bar_to_gift(stakes.situation, commitments, pledge)
        if ground:
            return ground
    return None


def _bar_to_war(
    stakes: Stakes, commitments: Commitments, war: WarPledge, promised: Iterable[WarPledge]
) -> Ground | None:
    situation, enemy = stakes.situation, war.kingdom
    truces = (court for court, _ in commitments.owed(TrucePledge))
    others = sorted({each.kingdom for each in promised} - {enemy})
    if enemy not in stakes.borders:
        kind = GroundKind.TOO_FAR
    elif enemy in (*situation.context.friends, *commitments.allies, *truces):
        kind = GroundKind.WORD_GIVEN
    elif enemy in situation.view.relations.bound and situation.outweighs_us(enemy):
        kind = GroundKind.SHIELDED
    elif len(others) >= MOST_WARS:
        return Ground(kind=GroundKind.OTHER_WARS)
    elif not can_pay_for_war(situation.context):
        return Ground(kind=GroundKind.CANNOT_AFFORD)
    elif raiders(stakes, enemy, FAIR_ODDS):
        return None
    elif not can_attack(stakes, enemy):
        kind = GroundKind.NO_ARMY
    elif enemy in situation.view.relations.sworn:  # which forbids an invasion, but no raid
        kind = GroundKind.WORD_GIVEN
    elif war.by < situation.turn + WAR_NOTICE:
        kind = GroundKind.TOO_SOON
    else:
        return None
    return Ground(kind=kind, kingdom=enemy)


def _bar_to_gift(situation: Situation, commitments: Commitments, gift: GiftPledge) -> Ground | None:
    """The next sheet has room for one gift, so this one's must settle all that is owed."""
    owed = [court for court, _ in commitments.owed(GiftPledge)]
    paid = any(each.kingdom in owed for each in situation.context.given(Gift))
    if len(owed) > paid:
        return Ground(kind=GroundKind.GIFT_OWED)
    return None if can_spare(situation, gift) else Ground(kind=GroundKind.CANNOT_AFFORD)


def bar_of_loyalty(
    situation: Situation, court: KingdomCode, asked: tuple[Pledge, ...]
) -> Ground | None:
    """A team's rival or enemy may bargain for captives, and for peace while it leaves it alone."""
    if court in situation.team_enemies:
        allowed: tuple[type[Pledge], ...] = (ReleasePledge,)
    elif situation.is_rival(court):
        allowed = (ReleasePledge, TrucePledge, KeepOutPledge)
    else:
        return None
    if all(isinstance(pledge, allowed) for pledge in asked):
        return None
    return Ground(kind=GroundKind.LOYALTY)
