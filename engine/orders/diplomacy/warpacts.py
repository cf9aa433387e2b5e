"""Kingdoms that invade the same victim in one turn are in a warpact, which an envoy can split."""

from collections.abc import Iterator
from math import prod
from statistics import fmean

from engine.events.diplomacy import WarpactAbandoned, WarpactDisrupted
from engine.events.reasons import Reason
from engine.events.reasons.diplomacy import (
    LostFaithInWarpact,
    NoWarpactFound,
    NoWarpactInPeace,
    WarpactHeld,
)
from engine.orders.diplomacy.embassy import Embassy, known_resistance, resistance, usual_avoidance
from engine.orders.diplomacy.hostilities import invasions_ordered
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.court.skill import chance
from engine.realm.play import Play
from engine.realm.retreats import cancel_set_piece
from engine.world.terms import KingdomCode, ProvinceId

PACT = 2  # the fewest invaders who make one


def is_a_war_season(context: SheetContext) -> Reason | None:
    if context.view.today.peace:
        return NoWarpactInPeace()
    return None


class DisruptWarpact(Embassy, frozen=True, kw_only=True):
    """If two or more kingdoms are invading you this turn, set them against one another.

    Each one that your envoy sways calls its armies and navies home, even from a waiting set piece.
    """

    title = "Disrupt warpact"
    code = "D W"
    words = "Disrupt Warpact"
    checks = (is_a_war_season,)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        """The chance of swaying at least one. Neighbours stand in for invaders not yet known."""
        skill = self.presumed_score(context, lent)
        base = context.tuning.realm.warpact_difficulty + hidden

        def stands_firm(court: KingdomCode) -> float:
            return 1 - chance(skill, base + known_resistance(context, court))

        known = _known_invaders(context)
        suspects = [stands_firm(court) for court in _suspects(context) if court not in known]
        stranger = fmean(suspects) if suspects else 1.0
        return 1 - prod(map(stands_firm, known)) * stranger ** max(0, PACT - len(known))

    def hidden_difficulty(self, context: SheetContext) -> float:
        return max(
            (usual_avoidance(context, court) for court in _known_invaders(context)), default=0
        )

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        if len(_known_invaders(context)) < PACT:
            yield "You know of no warpact; the odds suppose that two neighbours invade you."
        yield "Who will really march, and how far they shun your envoys, is secret."


def _known_invaders(context: SheetContext) -> list[KingdomCode]:
    view = context.view
    camped = {battle.enemy for battle in view.wars.battles.values() if not battle.attacking}
    plans = (known.fact for known in view.intel.plans.values())
    coming = {plan.kingdom for plan in plans if not plan.raid and plan.province in view.provinces}
    return sorted((camped | coming) & context.scenario.realms.keys())


def _suspects(context: SheetContext) -> list[KingdomCode]:
    """The neighbours who are free to invade, or failing those any kingdom that is."""
    view, lands = context.view, context.scenario.lands
    free = context.scenario.realms.keys() - {
        view.kingdom,
        *view.relations.allies,
        *view.relations.bound,
    }
    near = {context.owner(other) for held in view.provinces for other in lands[held].neighbours}
    return sorted(near & free or free)


def disrupt_warpacts(play: Play, turn_orders: TurnOrders) -> None:
    envoys = list(turn_orders.of(DisruptWarpact))
    pacts = {given.kingdom: _invaders(play, turn_orders, given.kingdom) for given in envoys}
    for given in envoys:
        if len(pacts[given.kingdom]) < PACT:
            given.fail(NoWarpactFound())
        else:
            _sow_distrust(play, given, pacts[given.kingdom])


def _invaders(
    play: Play, turn_orders: TurnOrders, victim: KingdomCode
) -> dict[KingdomCode, list[ProvinceId]]:
    invaders: dict[KingdomCode, list[ProvinceId]] = {}
    for invader, province in sorted(invasions_ordered(play, turn_orders)):
        if play.world.provinces[province].owner == victim and invader != victim:
            invaders.setdefault(invader, []).append(province)
    return invaders


def _sow_distrust(
    play: Play, given: GivenOrder[DisruptWarpact], pact: dict[KingdomCode, list[ProvinceId]]
) -> None:
    victim, base = given.kingdom, play.tuning.realm.warpact_difficulty
    swayed = tuple(
        member
        for member in pact
        if given.order.attempt(play, given.actor, base + resistance(play, member, victim), member)
        > 0
    )
    if not swayed:
        given.fail(WarpactHeld())
        return
    for member in swayed:
        _recall(play, member, victim, pact)
    given.done()
    play.tell(victim, WarpactDisrupted(envoy=given.actor.person, recalled=swayed))


def _recall(
    play: Play, member: KingdomCode, victim: KingdomCode, pact: dict[KingdomCode, list[ProvinceId]]
) -> None:
    if play.recalled.get((member, pact[member][0])) == LostFaithInWarpact():
        return  # another envoy has done it already
    partners = tuple(other for other in pact if other != member)
    play.tell(member, WarpactAbandoned(victim=victim, partners=partners))
    for province in pact[member]:
        play.recalled[member, province] = LostFaithInWarpact()
        battle = play.world.wars.set_piece_in(province)
        if battle and battle.attacker.kingdom == member:
            cancel_set_piece(play, battle)
