"""Peace treaties, and the tribute that makes one easier to negotiate."""

from collections.abc import Hashable, Iterator
from itertools import takewhile
from math import fsum, prod
from typing import ClassVar

from engine.events.diplomacy import (
    EnvoyRebuffed,
    TreatiesLapsed,
    TreatyBroken,
    TreatySigned,
    TreatyWon,
)
from engine.events.reasons import Reason
from engine.events.reasons.diplomacy import (
    AlreadySworn,
    NewTreatyForbids,
    NoTreatyNoTribute,
    OnlyOneEnvoyHeard,
    TooPoorForTribute,
    TributeNeedsEnvoy,
    TributeNotFound,
    WouldNotSign,
)
from engine.orders.diplomacy.embassy import Embassy, known_resistance, resistance, usual_avoidance
from engine.orders.diplomacy.hardening import harden, soften
from engine.orders.diplomacy.hostilities import invasions_ordered, raids_ordered
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.forms.attack import Attack
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import Ability, KingdomCode, Rating, Talents
from engine.world.tuning import Tuning

Pair = tuple[KingdomCode, KingdomCode]  # one that asks or attacks, and the other


def no_treaty_yet(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if kingdom in context.view.relations.bound:
        return AlreadySworn(kingdom)
    return None


def our_own_attack_ends_it(context: SheetContext, kingdom: KingdomCode) -> str | None:
    targets = [attack.province for attack in context.given(Attack) if attack.force]
    targets += [move.province for move in context.given(MoveArmy)]
    targets += [
        battle.province for battle in context.view.wars.battles.values() if battle.attacking
    ]
    if any(context.owner(each) == kingdom and not context.is_friendly(each) for each in targets):
        return (
            f"You attack {context.name(kingdom)} this turn, which ends any treaty as it is signed."
        )
    return None


def no_better_envoy_goes(context: SheetContext, order: "NegotiatePeace") -> str | None:
    if ahead := order.envoys_ahead(context):
        return (
            f"{context.name(order.kingdom)} will hear only {context.who(ahead[0].character)}, "
            f"so {context.who(order.character)} is wasted there. Find other work for one of them."
        )
    return None


def court_still_listens(context: SheetContext, order: "NegotiatePeace") -> str | None:
    points = context.view.relations.hardened.get(order.kingdom)
    heard = not order.envoys_ahead(context)
    if not (points and heard) or (order.roll(context) or 0) >= context.tuning.court.long_odds:
        return None
    return (
        f"Your earlier pleas have hardened {context.name(order.kingdom)} by {points}, and a "
        f"refusal will harden it more. Wait for it to soften{_or_pay(context, order.kingdom)}."
    )


def _or_pay(context: SheetContext, kingdom: KingdomCode) -> str:
    """Advises tribute only if the treasury allows it, and more could be sent."""
    sent = fsum(each.share for each in context.given(Tribute) if each.kingdom == kingdom)
    if treasury_can_bear_it(context) or sent >= FullTribute.share:
        return ""
    return ", or send a full tribute" if sent else ", or send tribute"


def peace_difficulty(tuning: Tuning, resisted: int, tribute: float, *, invading: bool) -> float:
    """`tribute` is the share of a full one that is offered."""
    numbers = tuning.realm
    return (
        numbers.peace_difficulty
        + resisted
        + numbers.peace_when_invading * invading
        - numbers.full_tribute_help * tribute
    )


class NegotiatePeace(Embassy, frozen=True, kw_only=True):
    """Have another kingdom swear not to invade your land until the next peace years.

    The treaty stops its invasions that have not yet marched, but no waiting set piece, no raid and
    nothing at sea. It ends if you invade or raid that kingdom. Tribute helps; an army of theirs on
    your soil does not. Of several envoys to one court, only the best is heard. Each refusal and
    each treaty hardens that court against your envoys for a while.
    """

    title = "Negotiate peace"
    help_without = {"calendar.peace": {"the next peace years": "all treaties next lapse"}}
    code = "N P {kingdom}"
    words = "Negotiate Peace with {kingdom}"
    abilities = (Ability.DIPLOMACY, Ability.RULERSHIP, Ability.INTRIGUE)
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate, no_treaty_yet)
    warnings = (our_own_attack_ends_it, no_better_envoy_goes, court_still_listens)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.embassy_price

    def difficulty(self, context: SheetContext) -> float:
        battles = context.view.wars.battles.values()
        invading = any(battle.enemy == self.kingdom and not battle.attacking for battle in battles)
        shares = fsum(each.share for each in context.given(Tribute) if each.kingdom == self.kingdom)
        resisted = known_resistance(context, self.kingdom)
        return peace_difficulty(context.tuning, resisted, shares, invading=invading)

    def hidden_difficulty(self, context: SheetContext) -> float:
        return usual_avoidance(context, self.kingdom)

    def opening(self, context: SheetContext) -> float:
        """The chance that no better envoy comes to the same court."""
        return prod(1 - each.obedience(context) for each in self.envoys_ahead(context))

    def envoys_ahead(self, context: SheetContext) -> list["NegotiatePeace"]:
        """The kingdom's other envoys whom this court would hear first."""
        envoys = [each for each in context.given(NegotiatePeace) if each.kingdom == self.kingdom]
        envoys.sort(key=lambda each: -each.presumed_score(context))
        ours = self.presumed_score(context)
        ahead = takewhile(
            lambda each: each != self and each.presumed_score(context) >= ours, envoys
        )
        return list(ahead)

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        allowed = "what is usual" if self.hidden_difficulty(context) else "nothing"
        yield f"How far that court avoids your influence is secret; the odds allow {allowed}."
        if points := context.view.relations.hardened.get(self.kingdom):
            yield f"The odds count the {points} that your earlier pleas add to the difficulty."


def treasury_can_bear_it(context: SheetContext) -> Reason | None:
    if (rating := context.view.treasury.rating) <= Rating.POOR:
        return TooPoorForTribute(rating)
    return None


def an_envoy_carries_it(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    if not any(order.kingdom == kingdom for order in context.given(NegotiatePeace)):
        return TributeNeedsEnvoy(kingdom)
    return None


class Tribute(Declaration, frozen=True, kw_only=True):
    family = Family.DIPLOMACY
    share: ClassVar[float]  # of a full tribute
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate, treasury_can_bear_it, an_envoy_carries_it)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        least, most = (part * cls.share for part in tuning.realm.full_tribute)
        return f"It costs {least:.0%} to {most:.0%} of the treasury."

    @property
    def slot(self) -> Hashable:
        return "tribute", self.kingdom

    def amount(self, tuning: Tuning, treasury: Talents, ours: int, theirs: int) -> Talents:
        """It grows with the other kingdom's provinces, set beside the payer's."""
        least, most = tuning.realm.full_tribute
        part = least + (most - least) * theirs / max(1, ours + theirs)
        return round(max(0, treasury) * part * self.share)


class HalfTribute(Tribute, frozen=True, kw_only=True):
    """Offer a part of your treasury with an envoy. It is paid only for a treaty.

    The receiver can work out from the sum what your treasury held.
    """

    title = "Half tribute"
    code = "H T {kingdom}"
    words = "Half Tribute to {kingdom}"
    share = 0.5


class FullTribute(Tribute, frozen=True, kw_only=True):
    """Offer twice a half tribute, for twice the help. It is paid only for a treaty.

    The receiver can work out from the sum what your treasury held.
    """

    title = "Full tribute"
    code = "F T {kingdom}"
    words = "Full Tribute to {kingdom}"
    share = 1.0


def negotiate_peace(play: Play, turn_orders: TurnOrders) -> None:
    tributes = {(given.kingdom, given.order.kingdom): given for given in turn_orders.of(Tribute)}
    # Priced before any is paid or received, so that no kingdom's turn comes first.
    amounts = {pair: _price(play, given) for pair, given in tributes.items()}
    purses = {code: max(0, each.treasury) for code, each in play.world.kingdoms.items()}
    heard: set[Pair] = set()
    envoys = sorted(
        turn_orders.of(NegotiatePeace), key=lambda each: -each.order.skill(play, each.actor)
    )
    for given in envoys:
        pair = given.kingdom, given.order.kingdom
        if pair in heard:
            given.fail(OnlyOneEnvoyHeard())
            continue
        heard.add(pair)
        offered, amount = tributes.get(pair), amounts.get(pair, 0)
        if offered and amount > purses[given.kingdom]:
            offered.fail(TributeNotFound(amount))
            offered, amount = None, 0
        purses[given.kingdom] -= _plead(play, given, offered, amount)
    for tribute in tributes.values():
        if tribute.open:
            tribute.fail(NoTreatyNoTribute())
    soften(play, heard)
    _bring_into_force(play, turn_orders, heard)


def _bring_into_force(play: Play, turn_orders: TurnOrders, asked: set[Pair]) -> None:
    """A new treaty stops the signer's invasions, unless the same sheet attacks the signer."""
    kingdoms, provinces = play.world.kingdoms, play.world.provinces
    while True:
        # One who is freed may march, and so break a treaty in turn.
        thrusts = (*invasions_ordered(play, turn_orders), *raids_ordered(play, turn_orders))
        attacks = {(code, provinces[province].owner) for code, province in thrusts}
        if not break_treaties(play, attacks & asked):
            break
    for asker, court in asked:
        if asker in kingdoms[court].sworn:
            stopped = NewTreatyForbids(asker)
            for province in play.provinces_of(asker):
                if not play.scenario.lands[province.id].sea:
                    play.recalled[court, province.id] = stopped


def _price(play: Play, tribute: GivenOrder[Tribute]) -> Talents:
    ours, theirs = (len(play.provinces_of(k)) for k in (tribute.kingdom, tribute.order.kingdom))
    treasury = play.world.kingdoms[tribute.kingdom].treasury
    return tribute.order.amount(play.tuning, treasury, ours, theirs)


def _plead(
    play: Play,
    given: GivenOrder[NegotiatePeace],
    tribute: GivenOrder[Tribute] | None,
    amount: Talents,
) -> Talents:
    """Ask for one treaty, and say what was paid for it."""
    asker, court = given.kingdom, given.order.kingdom
    envoy = given.actor.person
    difficulty = peace_difficulty(
        play.tuning,
        resistance(play, court, asker),
        tribute.order.share if tribute else 0,
        invading=_has_invaded(play, court, asker),
    )
    signed = given.order.attempt(play, given.actor, difficulty) > 0
    harden(play, court, asker, signed=signed)
    if not signed:
        given.fail(WouldNotSign(court))
        play.tell(court, EnvoyRebuffed(envoy=envoy, kingdom=asker))
        return 0
    signer = play.world.kingdoms[court]
    signer.sworn = sorted({*signer.sworn, asker})
    play.transfer(asker, court, Account.TRIBUTE, amount)
    given.done()
    if tribute:
        tribute.done()
    play.tell(asker, TreatyWon(envoy=envoy, kingdom=court, tribute=amount))
    play.tell(court, TreatySigned(envoy=envoy, kingdom=asker, tribute=amount))
    return amount


def _has_invaded(play: Play, invader: KingdomCode, victim: KingdomCode) -> bool:
    return any(
        (battle.attacker.kingdom, battle.defender.kingdom) == (invader, victim)
        for battle in play.world.wars.set_pieces
    )


def break_treaties(play: Play, attacks: set[Pair]) -> bool:
    """Free each victim from its treaty with its attacker, and say whether any had one."""
    kingdoms = play.world.kingdoms
    broken = [(by, on) for by, on in sorted(attacks) if on in kingdoms and by in kingdoms[on].sworn]
    for attacker, victim in broken:
        kingdoms[victim].sworn.remove(attacker)
        for reader in (attacker, victim):
            play.tell(reader, TreatyBroken(by=attacker, signer=victim))
    return bool(broken)


def end_treaties(play: Play) -> None:
    """All treaties end when peace years come or, in a world that has none, every so many turns."""
    kingdoms, turn, numbers = play.world.kingdoms, play.date.turn, play.tuning.calendar
    due = not numbers.peace and turn == numbers.treaties_last_to(turn)
    if due or play.world.calendar.date(turn + 1).peace:
        partners: dict[KingdomCode, set[KingdomCode]] = {code: set() for code in kingdoms}
        for kingdom in kingdoms.values():
            for beneficiary in kingdom.sworn:
                partners[kingdom.code].add(beneficiary)
                partners[beneficiary].add(kingdom.code)
            kingdom.sworn, kingdom.avoidance = [], {}
        for code, others in partners.items():
            if others:
                play.tell(code, TreatiesLapsed(kingdoms=tuple(sorted(others))))
