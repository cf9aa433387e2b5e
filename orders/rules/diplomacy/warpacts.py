"""Kingdoms that invade the same victim in one turn are in a warpact, which an envoy can split."""

from kingdoms.rules.events.diplomacy import WarpactAbandoned, WarpactDisrupted
from kingdoms.rules.play import Play
from kingdoms.rules.retreats import raise_the_camp
from kingdoms.rules.terms import KingdomCode, ProvinceId
from orders.rules.diplomacy.embassy import Embassy, resistance
from orders.rules.diplomacy.hostilities import invasions_ordered
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.docket import Docket, Given

LOST_FAITH = "The council lost faith in the warpact, and called it off."


def is_a_war_season(desk: Desk) -> str | None:
    if desk.view.today.peace:
        return "Nobody invades in peace years, so there can be no warpact to disrupt."
    return None


class DisruptWarpact(Embassy, frozen=True, kw_only=True):
    """If two or more kingdoms are invading you this turn, set them against one another.

    Each one that your envoy sways calls its armies and navies home, even from a waiting set piece.
    """

    title = "Disrupt warpact"
    code = "D W"
    words = "Disrupt Warpact"
    checks = (is_a_war_season,)

    def difficulty(self, desk: Desk) -> float:
        return desk.tuning.realm.warpact_difficulty + desk.realm.aloofness


def disrupt_warpacts(play: Play, docket: Docket) -> None:
    envoys = list(docket.of(DisruptWarpact))
    pacts = {given.kingdom: _invaders(play, docket, given.kingdom) for given in envoys}
    for given in envoys:
        if len(pacts[given.kingdom]) < 2:
            given.fail("There was no warpact: fewer than two kingdoms were invading you.")
        else:
            _sow_distrust(play, given, pacts[given.kingdom])


def _invaders(
    play: Play, docket: Docket, victim: KingdomCode
) -> dict[KingdomCode, list[ProvinceId]]:
    invaders: dict[KingdomCode, list[ProvinceId]] = {}
    for invader, province in sorted(invasions_ordered(play, docket)):
        if play.world.provinces[province].owner == victim and invader != victim:
            invaders.setdefault(invader, []).append(province)
    return invaders


def _sow_distrust(
    play: Play, given: Given[DisruptWarpact], pact: dict[KingdomCode, list[ProvinceId]]
) -> None:
    victim, base = given.kingdom, play.tuning.realm.warpact_difficulty
    swayed = tuple(
        member
        for member in pact
        if given.order.attempt(play, given.actor, base + resistance(play, member, victim), member)
        > 0
    )
    if not swayed:
        given.fail("The invaders stood by one another.")
        return
    for member in swayed:
        _recall(play, member, victim, pact)
    given.done()
    play.tell(victim, WarpactDisrupted(envoy=given.actor.person, recalled=swayed))


def _recall(
    play: Play, member: KingdomCode, victim: KingdomCode, pact: dict[KingdomCode, list[ProvinceId]]
) -> None:
    if play.marks.recalled.get((member, pact[member][0])) == LOST_FAITH:
        return  # another envoy has done it already
    partners = tuple(other for other in pact if other != member)
    play.tell(member, WarpactAbandoned(victim=victim, partners=partners))
    for province in pact[member]:
        play.marks.recalled[member, province] = LOST_FAITH
        battle = play.world.wars.set_piece_in(province)
        if battle and battle.attacker.kingdom == member:
            raise_the_camp(play, battle)
