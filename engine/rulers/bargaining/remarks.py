"""What a ruler says unasked. Each remark answers something that has just happened."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.orders.diplomacy.offers import Offer
from engine.orders.war.forms import InvasionOrders
from engine.rulers.bargaining import trust
from engine.rulers.bargaining.obligations import scorned_us
from engine.rulers.bargaining.proposals import is_a_demand
from engine.rulers.situation import Situation
from engine.world.bargains import (
    KeepOutPledge,
    Promise,
    PromiseState,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.speech import Remark, RemarkKind

MOST_REMARKS = 2  # a turn, and only one to a court
SILENCE = 8  # turns before the same kind of thing is said to the same court again
NOTICED = 0.15  # the goodwill that a gift must earn to be thanked for
ALWAYS_SAID = (RemarkKind.THREAT, RemarkKind.REPROACH)
# The chance of each remark that many courts have cause to make to one kingdom at once.
NOT_ALWAYS_SAID = {
    RemarkKind.WARNING: 0.4,
    RemarkKind.REPROACH_FOR_ATTACK: 0.5,
    RemarkKind.REPROACH_FOR_PLOT: 0.4,
}


def remarks(situation: Situation) -> tuple[Remark, ...]:
    """The weightiest of what there is to say, each with the ruler's regard."""
    if not situation.context.tuning.bargains.allowed:
        return ()
    said: list[Remark] = []
    for prompt in (_threats, _on_promises, _on_wrongs, _on_friends, _on_the_leader, _greetings):
        for remark in prompt(situation):
            if _is_worth_saying(situation, remark) and all(each.to != remark.to for each in said):
                said.append(replace(remark, regard=trust.regard(situation, remark.to)))
    return tuple(said[:MOST_REMARKS])


def _is_worth_saying(situation: Situation, remark: Remark) -> bool:
    if remark.to not in situation.scenario.realms:
        return False
    last = situation.view.dealings.record(remark.to).we_said.get(remark.kind)
    if last and situation.turn - last < SILENCE and remark.kind not in ALWAYS_SAID:
        return False
    chance = NOT_ALWAYS_SAID.get(remark.kind)
    return chance is None or situation.whim("remark", remark.to).chance(chance)


def _threats(situation: Situation) -> Iterator[Remark]:
    context = situation.context
    for offer in filter(is_a_demand, context.given(Offer)):
        yield Remark(to=offer.kingdom, kind=RemarkKind.THREAT)
    for form in context.given(InvasionOrders):
        if form.force and scorned_us(situation, owner := context.owner(form.province)):
            yield Remark(to=owner, kind=RemarkKind.DEFIED, province=form.province)


def _on_promises(situation: Situation) -> Iterator[Remark]:
    view = situation.view
    ended = [
        promise
        for promise in view.dealings.promises
        if promise.to == view.kingdom and not promise.open and promise.settled == situation.turn - 1
    ]
    for promise in ended:
        if promise.state is PromiseState.BROKEN:
            yield Remark(to=promise.by, kind=RemarkKind.REPROACH)
    for promise in ended:
        if promise.state is PromiseState.KEPT:
            yield from _thanks(situation, promise)


def _thanks(situation: Situation, promise: Promise) -> Iterator[Remark]:
    match promise.pledge:
        case WarPledge(kingdom=enemy):
            yield Remark(to=promise.by, kind=RemarkKind.THANKS_FOR_WAR, kingdom=enemy)
        case ReleasePledge(captive=captive):
            yield Remark(to=promise.by, kind=RemarkKind.THANKS_FOR_RELEASE, character=captive)
        case TrucePledge() | KeepOutPledge() if _is_news(situation, promise):
            yield Remark(to=promise.by, kind=RemarkKind.THANKS_FOR_PEACE)


def _is_news(situation: Situation, peace: Promise) -> bool:
    """A peace is worth thanks the first time, and only from a ruler who has no quarrel left."""
    said = situation.view.dealings.record(peace.by).we_said
    return RemarkKind.THANKS_FOR_PEACE not in said and peace.by not in situation.foes


def _on_wrongs(situation: Situation) -> Iterator[Remark]:
    for court, wrong in situation.view.intel.wrongs.items():
        province = wrong.fact.province
        if wrong.turn != situation.turn - 1:
            continue
        if province in situation.lost_homes and situation.view.conquered[province] == court:
            yield Remark(to=court, kind=RemarkKind.CLAIM, province=province)
        elif province and not situation.view.dealings.record(court).we_broke:
            yield Remark(to=court, kind=RemarkKind.REPROACH_FOR_ATTACK, province=province)
        elif wrong.fact.plot:
            yield Remark(to=court, kind=RemarkKind.REPROACH_FOR_PLOT)


def _on_friends(situation: Situation) -> Iterator[Remark]:
    view, last_turn = situation.view, situation.turn - 1
    for court, gift in view.intel.gifts.items():
        if gift.turn == last_turn and trust.goodwill(situation, court) >= NOTICED:
            yield Remark(to=court, kind=RemarkKind.THANKS)
    for ally in view.relations.allies:
        if trust.just_deserted(situation, ally):
            yield Remark(to=ally, kind=RemarkKind.REPROACH_FOR_DESERTION)


def _on_the_leader(situation: Situation) -> Iterator[Remark]:
    leader, published = situation.runaway, situation.view.standing.published
    news = published and published.turn == situation.turn - 1
    if leader and news and situation.context.realm.playable and leader in situation.neighbours:
        yield Remark(to=leader, kind=RemarkKind.WARNING)


def _greetings(situation: Situation) -> Iterator[Remark]:
    """To a great kingdom that our latest conquest has made a neighbour, and not at its cost."""
    lands, realms, held = (
        situation.scenario.lands,
        situation.scenario.realms,
        situation.view.provinces,
    )
    taken = (p for p in situation.land if not situation.is_home(p))
    won = [p for p in taken if 0 < held[p].held_since == situation.turn - 1]
    if not won:
        return
    owner = situation.context.owner
    known = {owner(near) for p in held if p not in won for near in lands[p].neighbours}
    for province in won:
        for court in dict.fromkeys(map(owner, lands[province].neighbours)):
            stranger = court not in (*known, situation.view.kingdom, lands[province].home)
            if stranger and court in realms and realms[court].playable:
                yield Remark(to=court, kind=RemarkKind.GREETING, province=province)
