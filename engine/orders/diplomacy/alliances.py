"""Alliances: made, broken, and broken by others."""

from collections.abc import Iterator

from engine.events.diplomacy import (
    AllianceEnded,
    AllianceFormed,
    AllianceOffered,
    AllianceWrecked,
    Parting,
)
from engine.events.reasons import Reason
from engine.events.reasons.diplomacy import (
    AllianceAlreadyEnded,
    AlreadyAllied,
    BattleBeforeAlliance,
    NoOfferInReturn,
    NoQuarrelStirred,
    NotAllied,
    SameKingdomTwice,
    TooManyAllianceOffers,
)
from engine.events.reasons.teams import TeamMatesNeverPart
from engine.orders.diplomacy.embassy import Embassy
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.realm.retreats import send_guests_home
from engine.world.bargains import AlliancePledge
from engine.world.teams import mates_in
from engine.world.terms import KingdomCode


def not_allied_yet(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if kingdom in context.view.relations.allies:
        return AlreadyAllied(kingdom)
    return None


def no_battle_waits(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if any(battle.enemy == kingdom for battle in context.view.wars.battles.values()):
        return BattleBeforeAlliance(kingdom)
    return None


def alliances_allowed(context: SheetContext) -> int:
    """How many kingdoms may be courted on this turn."""
    in_war, in_peace = context.tuning.realm.alliance_intents
    return in_peace if context.view.today.peace else in_war


def within_the_turns_offers(context: SheetContext) -> Reason | None:
    if len(context.given(IntentToAlly)) >= alliances_allowed(context):
        return TooManyAllianceOffers(*context.tuning.realm.alliance_intents)
    return None


class IntentToAlly(Declaration, frozen=True, kw_only=True):
    """Offer an alliance. It is made if the other kingdom offers you one in the same turn.

    A computer ruler that is willing does so at once. A person is told of your offer, and you can
    both try again, or you can make it as a bargain, which they need only accept. Allies' armies may
    cross each other's land and never fight each other.
    """

    title = "Intent to ally"
    family = Family.DIPLOMACY
    code = "I A {kingdom}"
    words = "Intent to Ally {kingdom}"
    kingdom: ForeignKingdomCode
    checks = (within_the_turns_offers, not_allied_yet, no_battle_waits)


def is_an_ally(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if kingdom not in context.view.relations.allies:
        return NotAllied(kingdom)
    return None


def was_bargained_for(context: SheetContext, kingdom: KingdomCode) -> str | None:
    for promise in context.view.dealings.owed_by(context.view.kingdom):
        if promise.to == kingdom and isinstance(promise.pledge, AlliancePledge):
            return (
                f"This breaks your promise to {context.name(kingdom)} to stay allied until the end "
                f"of turn {promise.due}."
            )
    return None


class IntentToBreakAlliance(Declaration, frozen=True, kw_only=True):
    """End an alliance at the close of this turn. Guest armies on both sides then go home."""

    title = "Intent to break alliance"
    family = Family.DIPLOMACY
    code = "I B A {kingdom}"
    words = "Intent to Break Alliance with {kingdom}"
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate, is_an_ally)
    warnings = (was_bargained_for,)


def two_kingdoms(context: SheetContext, kingdom: KingdomCode, ally: KingdomCode) -> Reason | None:
    return SameKingdomTwice() if kingdom == ally else None


def could_be_parted(
    context: SheetContext, kingdom: KingdomCode, ally: KingdomCode
) -> Reason | None:
    if ally in mates_in(context.view.teams, kingdom):
        return TeamMatesNeverPart(kingdom, ally)
    return not_a_team_mate(context, ally)


def known_to_be_allied(
    context: SheetContext, kingdom: KingdomCode, ally: KingdomCode
) -> str | None:
    if ally not in context.allies_of(kingdom) and kingdom not in context.allies_of(ally):
        return f"You know of no alliance between {context.name(kingdom)} and {context.name(ally)}."
    return None


class BreakForeignAlliance(Embassy, frozen=True, kw_only=True):
    """Spread lies between two allied kingdoms until they part. Even the best seldom manage it."""

    title = "Break foreign alliance"
    code = "B A {kingdom} {ally}"
    words = "Break Alliance between {kingdom} and {ally}"
    kingdom: ForeignKingdomCode
    ally: ForeignKingdomCode
    checks = (not_a_team_mate, two_kingdoms, could_be_parted)
    warnings = (known_to_be_allied,)

    def difficulty(self, context: SheetContext) -> float:
        return context.tuning.realm.break_alliance_difficulty

    def opening(self, context: SheetContext) -> float:
        """The chance that they are still allies. With no word of it, the player is trusted."""
        heard = context.view.intel.alliances
        news = [
            heard[one].turn if one in heard else 0
            for one, other in ((self.kingdom, self.ally), (self.ally, self.kingdom))
            if other in context.allies_of(one)
        ]
        age = context.view.today.turn - 1 - max(news) if news else 0
        return context.tuning.court.alliance_lasts**age

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        yield "Whether they are allies now, and how far they shun your envoys, is secret."


def break_foreign_alliances(play: Play, turn_orders: TurnOrders) -> None:
    kingdoms, wrecked = play.world.kingdoms, set()
    for given in turn_orders.of(BreakForeignAlliance):
        first, second = sorted((given.order.kingdom, given.order.ally))
        wary = min(kingdoms[code].avoidance.get(given.kingdom, 0) for code in (first, second))
        difficulty = play.tuning.realm.break_alliance_difficulty + wary
        margin = given.order.attempt(play, given.actor, difficulty)
        if margin <= 0 or second not in kingdoms[first].allies:
            # One answer for both, or any envoy could learn who is allied.
            given.fail(NoQuarrelStirred())
        else:
            given.done()
            wrecked.add((first, second))
            event = AllianceWrecked(envoy=given.actor.person, kingdoms=(first, second))
            play.tell(given.kingdom, event)
    for first, second in sorted(wrecked):
        _part(play, first, second)
        play.tell(first, AllianceEnded(kingdom=second, how=Parting.QUARREL))
        play.tell(second, AllianceEnded(kingdom=first, how=Parting.QUARREL))


def form_alliances(play: Play, turn_orders: TurnOrders) -> None:
    kingdoms = play.world.kingdoms
    for kingdom in kingdoms.values():
        kingdom.suitors = []
    offers = {(given.kingdom, given.order.kingdom): given for given in turn_orders.of(IntentToAlly)}
    for (suitor, courted), given in sorted(offers.items()):
        if (courted, suitor) in offers:
            make_allies(play, suitor, courted)
        if courted in kingdoms[suitor].allies:
            given.done()
        else:
            kingdoms[courted].suitors.append(suitor)
            given.fail(NoOfferInReturn(courted))
            play.tell(courted, AllianceOffered(kingdom=suitor))


def make_allies(play: Play, first: KingdomCode, second: KingdomCode) -> None:
    """Unless they are allies already, or a set piece waits between them."""
    kingdoms, pair = play.world.kingdoms, {first, second}
    battles = play.world.wars.set_pieces
    at_war = any({camp.kingdom for camp in battle.camps} == pair for battle in battles)
    if at_war or second in kingdoms[first].allies:
        return
    for one, other in ((first, second), (second, first)):
        kingdoms[one].allies = sorted({*kingdoms[one].allies, other})
        play.tell(one, AllianceFormed(kingdom=other))


def break_alliances(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(IntentToBreakAlliance):
        breaker, other = given.kingdom, given.order.kingdom
        if other in play.world.kingdoms[breaker].allies:
            _part(play, breaker, other)
            play.tell(breaker, AllianceEnded(kingdom=other, how=Parting.OUR_WORD))
            play.tell(other, AllianceEnded(kingdom=breaker, how=Parting.THEIR_WORD))
            given.done()
        else:
            given.done(AllianceAlreadyEnded())


def _part(play: Play, first: KingdomCode, second: KingdomCode) -> None:
    for one, other in ((first, second), (second, first)):
        kingdom = play.world.kingdoms[one]
        kingdom.allies.remove(other)
        kingdom.dealings.stop_sharing(other)
    play.flags.parted.add(frozenset((first, second)))
    send_guests_home(play, first, second)
    send_guests_home(play, second, first)
