"""Fomenting unrest."""

from kingdoms.rules.court.favour import favour
from kingdoms.rules.court.skill import Grade, score
from kingdoms.rules.events.missions import Errand, UnrestSown, UnrestSpread
from kingdoms.rules.play import Play
from kingdoms.rules.terms import ProvinceId
from orders.rules.missions.fallout import Fallout
from orders.rules.missions.intrigue import CounterspyProvince, FomentUnrest
from orders.rules.missions.intrusion import Intrusion
from orders.rules.missions.watch import guard
from orders.rules.sheet.docket import Docket


def foment_unrest(play: Play, docket: Docket, fallout: Fallout) -> None:
    """Of several agitators in one province, only the best makes a difference."""
    numbers = play.tuning.court
    stirred: dict[ProvinceId, bool] = {}
    for given in docket.of(FomentUnrest):
        province = given.order.province
        owner = play.world.provinces[province].owner
        if owner == given.kingdom:
            given.fail(f"{play.scenario.place(province)} had become yours, and was left in peace.")
            continue
        attempt = Intrusion(
            play=play,
            given=given,
            errand=Errand.UNREST,
            host=owner,
            province=province,
            guard=guard(play, owner, CounterspyProvince, province),
            lead=score(play, given.actor, *FomentUnrest.abilities) - numbers.dangerous,
        )
        if not attempt.succeeds:
            attempt.go_wrong(fallout)
            continue
        riots = attempt.grade is Grade.TRIUMPH
        stirred[province] = riots or stirred.get(province, False)
        play.tell(given.kingdom, UnrestSown(who=given.actor.person, province=province, riots=riots))
        given.done()
    for province, riots in sorted(stirred.items()):
        favour(play, province, "unrest", numbers.unrest_output - 1, -numbers.unrest_loyalty[riots])
        play.tell(
            play.world.provinces[province].owner, UnrestSpread(province=province, riots=riots)
        )
