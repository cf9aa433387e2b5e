"""Fomenting unrest."""

from engine.events.missions import IntruderAim, UnrestSown, UnrestSpread
from engine.events.reasons.missions import LeftInPeace
from engine.events.reasons.teams import FellToTeamMate
from engine.orders.missions.guards import guard
from engine.orders.missions.intrigue import CounterspyProvince, FomentUnrest
from engine.orders.missions.intrusion import Intrusion
from engine.orders.missions.pending_harm import PendingHarm
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.court.province_effects import affect_province
from engine.realm.court.skill import Grade, score
from engine.realm.play import Play
from engine.world.terms import ProvinceId


def foment_unrest(play: Play, turn_orders: TurnOrders, pending_harm: PendingHarm) -> None:
    """Carry out Foment Unrest.

    Of several agitators in one province, only the best makes a difference.
    """
    numbers = play.tuning.court
    stirred: dict[ProvinceId, bool] = {}
    for given in turn_orders.of(FomentUnrest):
        province = given.order.province
        owner = play.world.provinces[province].owner
        if owner == given.kingdom:
            given.fail(LeftInPeace(province))
            continue
        if owner in play.world.team_mates(given.kingdom):
            given.fail(FellToTeamMate(province, owner))
            continue
        attempt = Intrusion(
            play=play,
            given=given,
            errand=IntruderAim.UNREST,
            host=owner,
            province=province,
            guard=guard(play, owner, CounterspyProvince, province),
            lead=score(play, given.actor, *FomentUnrest.abilities) - numbers.dangerous,
        )
        if not attempt.succeeds:
            attempt.go_wrong(pending_harm)
            continue
        riots = attempt.grade is Grade.TRIUMPH
        stirred[province] = riots or stirred.get(province, False)
        play.tell(given.kingdom, UnrestSown(who=given.actor.person, province=province, riots=riots))
        given.done()
    for province, riots in sorted(stirred.items()):
        affect_province(
            play, province, "unrest", numbers.unrest_output - 1, -numbers.unrest_loyalty[riots]
        )
        play.tell(
            play.world.provinces[province].owner, UnrestSpread(province=province, riots=riots)
        )
