"""The step that judges promises: kept, broken, or overtaken by events.

Each party judges its own copy, from its own events and from what lies in its sight. So the two may
disagree for good, and neither learns anything by the other's verdict.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from engine.events.bargains import PromiseBroken, PromiseSettled
from engine.events.campaigns import InvasionLaunched, InvasionSuffered
from engine.events.captivity import CaptiveFreed, Freedom
from engine.events.conquest import ProvinceWon
from engine.events.diplomacy import AllianceEnded, GiftReceived, Parting
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.rebellion import KingdomFell
from engine.orders.payments.gifts import Gift, least_gift
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.bargains import (
    AlliancePledge,
    GiftPledge,
    KeepOutPledge,
    Promise,
    PromiseState,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.state.vassals import fellows_of
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, Rating
from engine.world.treasury import norm


class PromiseFinding(NamedTuple):
    promise: Promise  # as it now stands
    province: ProvinceId | None = None  # whose invasion or raid broke it


def judge_promises(play: Play, turn_orders: TurnOrders) -> None:
    gifts = {given.kingdom: given.order for given in turn_orders.peek(Gift)}
    fallen = {event.kingdom for event in play.chronicle if isinstance(event, KingdomFell)}
    for code, kingdom in play.world.kingdoms.items():
        if kingdom.dealings.promises:
            _Judge(play, code, dict(gifts), fallen).settle()


class _Judge:
    """One kingdom's judgement of its own promises, and of those made to it."""

    def __init__(
        self,
        play: Play,
        code: KingdomCode,
        gifts: dict[KingdomCode, Gift],
        fallen: set[KingdomCode],
    ) -> None:
        self.play, self.code, self.turn = play, code, play.date.turn
        self.book = play.world.kingdoms[code].dealings
        self.gifts = gifts  # by giver; each is taken out once it has kept a promise
        self.fallen = fallen  # on this turn

    def settle(self) -> None:
        oldest = self.turn - self.play.tuning.bargains.remembered
        past = [each for each in self.book.promises if not each.open and each.settled > oldest]
        pending = sorted((p for p in self.book.promises if p.open), key=lambda each: each.due)
        findings = [self._find(promise) for promise in pending]
        broken = [each for each, _ in findings if each.state is PromiseState.BROKEN]
        findings = [self._released(finding, broken) for finding in findings]
        self.book.promises = [*past, *(finding.promise for finding in findings)]
        for promise, province in findings:
            if not promise.open:
                self._record(promise)
                self._report(promise, province)

    def _released(self, finding: PromiseFinding, broken: list[Promise]) -> PromiseFinding:
        """A breach frees the other side from the rest of that bargain, but not the breaker."""
        promise = finding.promise
        wronged = any(each.to == promise.by and each.same_bargain(promise) for each in broken)
        if wronged and (promise.open or (promise.pledge.mutual and promise not in broken)):
            return self._end(promise, PromiseState.RELEASED)
        return finding

    def _record(self, promise: Promise) -> None:
        if promise.by == self.code:
            record = self.book.record(promise.to)
            self.book.note(
                promise.to,
                we_kept=record.we_kept + (promise.state is PromiseState.KEPT),
                we_broke=record.we_broke + (promise.state is PromiseState.BROKEN),
            )
            return
        record, breach = self.book.record(promise.by), promise.state is PromiseState.BROKEN
        self.book.note(
            promise.by,
            kept=record.kept + (promise.state is PromiseState.KEPT),
            broken=record.broken + breach,
            unseen=record.unseen + (promise.state is PromiseState.UNSEEN),
            last_breach=self.turn if breach else record.last_breach,
        )

    def _report(self, promise: Promise, province: ProvinceId | None) -> None:
        ours = promise.by == self.code
        if promise.state is PromiseState.BROKEN:
            self.play.tell(self.code, PromiseBroken(promise=promise, ours=ours, province=province))
        # A truce or an alliance that ends alike for both is told of once.
        elif not (ours and replace(promise, by=promise.to, to=promise.by) in self._mutual()):
            self.play.tell(self.code, PromiseSettled(promise=promise, ours=ours))

    def _mutual(self) -> list[Promise]:
        return [promise for promise in self.book.promises if promise.pledge.mutual]

    def _find(self, promise: Promise) -> PromiseFinding:
        match pledge := promise.pledge:
            case AlliancePledge():
                found = self._alliance(promise)
            case TrucePledge():
                found = self._truce(promise)
            case KeepOutPledge():
                found = self._keeping_out(promise, pledge.province)
            case WarPledge():
                found = self._war(promise, pledge.kingdom)
            case GiftPledge():
                found = self._gift(promise, pledge.level)
            case ReleasePledge():
                found = self._release(promise, pledge.captive)
            case _:
                assert_never(pledge)
        if found.promise.open and not self.fallen.isdisjoint((promise.by, promise.to)):
            return self._end(promise, PromiseState.MOOT)
        return found

    def _end(
        self, promise: Promise, state: PromiseState, province: ProvinceId | None = None
    ) -> PromiseFinding:
        return PromiseFinding(replace(promise, state=state, settled=self.turn), province)

    def _when_due(self, promise: Promise, state: PromiseState) -> PromiseFinding:
        """What becomes of a promise if its time is up, and nothing else has ended it."""
        if self.turn < promise.due:
            return PromiseFinding(promise)
        if state is PromiseState.BROKEN and not self.fallen.isdisjoint((promise.by, promise.to)):
            return self._end(promise, PromiseState.MOOT)
        return self._end(promise, PromiseState.UNSEEN if promise.unwatched else state)

    def _alliance(self, promise: Promise) -> PromiseFinding:
        ours = promise.by == self.code
        other, how = (promise.to, Parting.OUR_WORD) if ours else (promise.by, Parting.THEIR_WORD)
        if AllianceEnded(kingdom=other, how=how) in self.play.told[self.code]:
            return self._end(promise, PromiseState.BROKEN)
        if other not in self.play.world.kingdoms[self.code].allies:
            return self._end(promise, PromiseState.MOOT)
        return self._when_due(promise, PromiseState.KEPT)

    def _truce(self, promise: Promise) -> PromiseFinding:
        for province in self._attacks_by(promise.by):
            if self._first_owner(province) == promise.to:
                return self._end(promise, PromiseState.BROKEN, province)
        return self._restraint_runs(promise)

    def _keeping_out(self, promise: Promise, province: ProvinceId) -> PromiseFinding:
        if province in (*self._attacks_by(promise.by), *self._conquests(promise)):
            return self._end(promise, PromiseState.BROKEN, province)
        promise = self._watch(promise, [province])
        if self.play.world.provinces[province].owner == promise.by:
            return self._end(promise, PromiseState.MOOT)
        return self._restraint_runs(promise)

    def _restraint_runs(self, promise: Promise) -> PromiseFinding:
        """There is no credit in holding back only for peace years, when nobody can attack."""
        idle = self.play.date.peace and promise.due == promise.offered + 1
        return self._when_due(promise, PromiseState.MOOT if idle else PromiseState.KEPT)

    def _war(self, promise: Promise, enemy: KingdomCode) -> PromiseFinding:
        seen = (*self._attacks_by(promise.by), *self._conquests(promise))
        if any(self._first_owner(each) == enemy for each in seen):
            return self._end(promise, PromiseState.KEPT)
        world = self.play.world
        if world.kingdoms[enemy].exiled or enemy in fellows_of(world.overlords, promise.by):
            return self._end(promise, PromiseState.MOOT)
        if self.play.date.peace:
            return PromiseFinding(replace(promise, due=max(promise.due, self.turn + 1)))
        lands = [each for each in self.play.world.provinces if self._first_owner(each) == enemy]
        state = PromiseState.MOOT if self._is_excused(promise, enemy) else PromiseState.BROKEN
        return self._when_due(self._watch(promise, lands), state)

    def _is_excused(self, promise: Promise, enemy: KingdomCode) -> bool:
        """A team-mate is not blamed for making no war on a kingdom that it no longer borders."""
        world, lands = self.play.world, self.play.scenario.lands
        held = (each for each, province in world.provinces.items() if province.owner == promise.by)
        near = (world.provinces[beyond].owner for each in held for beyond in lands[each].neighbours)
        return promise.to in world.team_mates(promise.by) and enemy not in near

    def _gift(self, promise: Promise, level: Rating) -> PromiseFinding:
        gift = self.gifts.get(promise.by)
        sent = gift and gift.kingdom == promise.to and gift.level >= level
        if sent and self._came_to_enough(promise, level):
            del self.gifts[promise.by]
            return self._end(promise, PromiseState.KEPT)
        return self._when_due(promise, PromiseState.BROKEN)

    def _came_to_enough(self, promise: Promise, level: Rating) -> bool:
        """Both parties know the sum, and the giver's size."""
        lands, tuning = self.play.scenario.lands, self.play.tuning
        size = sum(not lands[each].sea and self._first_owner(each) == promise.by for each in lands)
        return any(
            isinstance(event, GiftReceived)
            and event.kingdom == promise.by
            and event.talents >= least_gift(tuning, norm(tuning, size), level)
            for event in self.play.told[promise.to]
        )

    def _release(self, promise: Promise, captive: CharacterId) -> PromiseFinding:
        """It is kept once the captor asks nothing, though the captive comes home a turn later."""
        who = self.play.world.character(captive)
        held = who.captivity if who and who.captivity else None
        freed = any(
            isinstance(event, CaptiveFreed)
            and (event.who.id, event.captor, event.how) == (captive, promise.by, Freedom.RELEASED)
            for event in self.play.told[promise.to]
        )
        if freed or (held and held.captor == promise.by and held.demand is Rating.NONE):
            return self._end(promise, PromiseState.KEPT)
        if held is None or held.captor != promise.by:
            return self._end(promise, PromiseState.MOOT)
        return self._when_due(promise, PromiseState.BROKEN)

    def _attacks_by(self, attacker: KingdomCode) -> Iterator[ProvinceId]:
        """Where a kingdom has invaded or raided this turn, as far as this one could see."""
        for event in self.play.told[self.code]:
            if (isinstance(event, InvasionSuffered) and event.invader == attacker) or (
                isinstance(event, RaidSuffered) and event.raider == attacker
            ):
                yield event.province
        for event in self.play.told[attacker]:
            if isinstance(event, InvasionLaunched | RaidMade) and event.owner != self.code:
                taken = self.play.world.provinces[event.province].owner == attacker
                if taken or self._sees(attacker, event.province):
                    yield event.province

    def _conquests(self, promise: Promise) -> list[ProvinceId]:
        """What a promiser has won by a set piece, which shows that it marched a turn earlier.

        A home province proves nothing, since it may have risen by itself.
        """
        told = self.play.told[promise.by] if self.turn > promise.struck else ()
        return [
            each.province for each in told if isinstance(each, ProvinceWon) and not each.liberated
        ]

    def _watch(self, promise: Promise, provinces: list[ProvinceId]) -> Promise:
        """Note it, if an attack on any of these could have gone unseen this turn."""
        if self.play.date.peace or all(self._sees(promise.by, each) for each in provinces):
            return promise
        return replace(promise, unwatched=True)

    def _sees(self, attacker: KingdomCode, province: ProvinceId) -> bool:
        sharing = self.play.world.kingdoms[attacker].dealings.shares_with
        return attacker == self.code or self.code in sharing or province in self._sight

    @cached_property
    def _sight(self) -> set[ProvinceId]:
        """What it held as the turn began, and all that borders on that."""
        lands = self.play.scenario.lands
        held = [each for each in lands if self._first_owner(each) == self.code]
        return {*held, *(near for each in held for near in lands[each].neighbours)}

    def _first_owner(self, province: ProvinceId) -> KingdomCode:
        """As the turn began, which is all that an attacker could know in giving the order."""
        return self.play.flags.first_owners.get(province, self.play.world.provinces[province].owner)
