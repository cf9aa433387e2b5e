"""Assassination and kidnapping: missions against one foreign character."""

from engine.events.missions import (
    CourtierKidnapped,
    CourtierMurdered,
    IntruderAim,
    TargetSeized,
    TargetSlain,
)
from engine.events.reasons.missions import AlreadySlain, FoundNoTrace, ReachedTooLate, SlewInFight
from engine.orders.missions.guards import guard
from engine.orders.missions.heroism import Protect
from engine.orders.missions.intrigue import Assassinate, Strike, strike_difficulty
from engine.orders.missions.intrusion import Intrusion
from engine.orders.missions.mission import Mission
from engine.orders.missions.pending_harm import PendingHarm
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.court.skill import score
from engine.realm.play import Play
from engine.world.bout import Bout, Fate
from engine.world.state.character import Character
from engine.world.terms import CharacterId, ProvinceId, Spell


def strike(play: Play, turn_orders: TurnOrders) -> None:
    """Carry out assassinations and kidnappings.

    Of those who reach one target, an assassin comes first, and then the best kidnapper.
    """
    pending_harm, reached = PendingHarm(play), []
    for given in turn_orders.of(Strike):
        if target := find_target(play, given, given.order.target, given.order.province):
            attempt = _plot(play, given, target)
            if attempt.succeeds:
                reached.append((attempt, target))
            elif (bout := attempt.go_wrong(pending_harm)) and _won_against(bout, target, attempt):
                given.done(SlewInFight(given.actor.named, target.named))
    reached.sort(key=lambda pair: (pair[0].errand is not IntruderAim.MURDER, -pair[0].margin))
    for attempt, target in reached:
        (_murder if attempt.errand is IntruderAim.MURDER else _kidnap)(
            attempt, target, pending_harm
        )
    pending_harm.settle()


def _won_against(bout: Bout, target: Character, attempt: Intrusion) -> bool:
    slain = bout.parties[1].person == target.person and bout.fate_of(1) is Fate.SLAIN
    return slain and attempt.errand is IntruderAim.MURDER


def find_target(
    play: Play, given: GivenOrder[Mission], wanted: CharacterId, province: ProvinceId
) -> Character | None:
    """Look for the target in the province that the order names.

    One who is elsewhere, imprisoned, dead or imaginary is missed in the same words.
    """
    target = play.world.character(wanted)
    if target and target.province == province and not target.captivity:
        return target
    given.fail(FoundNoTrace(given.actor.named, wanted, province))
    return None


def _plot(play: Play, given: GivenOrder[Strike], target: Character) -> Intrusion:
    order, agent = given.order, given.actor
    monarch = play.world.kingdoms[target.kingdom].monarch == target.id
    mesmerist = agent.knows(Spell.MESMERISM) and agent.id not in play.flags.dispelled
    lead = score(play, agent, *order.asks_for(sorcerer=bool(target.abilities.magic)))
    lead += order.edge(play.tuning, mesmerist=mesmerist)
    lead -= strike_difficulty(play.tuning, target.abilities, monarch=monarch)
    errand = IntruderAim.MURDER if isinstance(order, Assassinate) else IntruderAim.KIDNAP
    return approach(play, given, errand, target, lead)


def approach(
    play: Play,
    given: GivenOrder[Mission],
    errand: IntruderAim,
    target: Character,
    lead: float,
) -> Intrusion:
    """An attempt on a character who has been found, past whoever protects them."""
    return Intrusion(
        play=play,
        given=given,
        errand=errand,
        host=target.kingdom,
        province=target.province,
        guard=guard(play, target.kingdom, Protect, target.province, ward=target),
        lead=lead,
        target=target,
    )


def _murder(attempt: Intrusion, target: Character, pending_harm: PendingHarm) -> None:
    play, given, province = attempt.play, attempt.given, attempt.province
    if target.id in pending_harm.slain:
        given.fail(AlreadySlain(target.named))
        return
    traced = attempt.leaves_a_trail
    play.tell(
        given.kingdom,
        TargetSlain(who=given.actor.person, target=target.person, province=province, traced=traced),
    )
    sender = given.kingdom if traced else None
    play.tell(target.kingdom, CourtierMurdered(who=target.person, province=province, sender=sender))
    pending_harm.kill(target, given.actor)
    if not traced and target.id == play.world.kingdoms[target.kingdom].monarch:
        play.flags.untraced_regicides.append(given.kingdom)
    given.done()


def _kidnap(attempt: Intrusion, target: Character, pending_harm: PendingHarm) -> None:
    play, given, province = attempt.play, attempt.given, attempt.province
    if target.id in pending_harm.slain or target.id in pending_harm.taken:
        given.fail(ReachedTooLate(target.named))
        return
    play.tell(
        given.kingdom, TargetSeized(who=given.actor.person, target=target.person, province=province)
    )
    play.tell(
        target.kingdom,
        CourtierKidnapped(who=target.person, province=province, sender=given.kingdom),
    )
    pending_harm.capture(target, given.kingdom, given.actor, province)
    given.done()
