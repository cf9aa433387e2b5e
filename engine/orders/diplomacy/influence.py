"""Avoid Influence: making a kingdom harder for another's envoys to sway."""

from engine.events.diplomacy import InfluenceAvoided
from engine.events.reasons.diplomacy import StillHasAnEar
from engine.orders.diplomacy.embassy import Embassy
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.terms import Ability, Rating


class AvoidInfluence(Embassy, frozen=True, kw_only=True):
    """Turn your court against one kingdom's envoys, until the next peace years.

    Do it before a war, so that your victim cannot talk you into a treaty. Successes add up.
    """

    help_without = {"calendar.peace": {"the next peace years": "all treaties next lapse"}}
    title = "Avoid influence"
    code = "A I {kingdom}"
    words = "Avoid Influence of {kingdom}"
    abroad = False
    abilities = (Ability.DIPLOMACY, Ability.RULERSHIP, Ability.INTRIGUE)
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate,)

    def difficulty(self, context: SheetContext) -> float:
        return context.tuning.realm.avoid_difficulty


def avoid_influence(play: Play, turn_orders: TurnOrders) -> None:
    numbers = play.tuning.realm
    for given in turn_orders.of(AvoidInfluence):
        other = given.order.kingdom
        margin = given.order.attempt(play, given.actor, numbers.avoid_difficulty)
        if margin <= 0:
            given.fail(StillHasAnEar(other))
            continue
        avoidance = play.world.kingdoms[given.kingdom].avoidance
        gained = numbers.avoidance_gained + margin // numbers.avoidance_margin
        avoidance[other] = avoidance.get(other, 0) + gained
        given.done()
        level = Rating.nearest(avoidance[other] / numbers.avoidance_a_rating)
        play.tell(
            given.kingdom, InfluenceAvoided(envoy=given.actor.person, kingdom=other, level=level)
        )
