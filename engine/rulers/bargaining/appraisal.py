"""Whether a ruler wants a bargain, and if not, why.

It asks three things in turn: whether something that both courts know rules it out, whether the
balance is in its favour, and whether it could keep its side. Only the last rests on its secrets,
and gives the same grounds as a price that is too low.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from math import fsum

from engine.orders.diplomacy.keeping import attacks_ordered
from engine.orders.diplomacy.offers import may_ally_with
from engine.orders.diplomacy.treaties import NegotiatePeace
from engine.orders.payments.gifts import gift_of
from engine.rulers.bargaining import team, trust, worth
from engine.rulers.bargaining.commitments import Commitments
from engine.rulers.bargaining.musters import WAR_NOTICE, can_attack
from engine.rulers.bargaining.stakes import Stakes
from engine.rulers.bargaining.worth import Cost
from engine.rulers.situation import Situation
from engine.world.bargains import (
    AlliancePledge,
    Bargain,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.scenario import Realm
from engine.world.speech import Ground, GroundKind
from engine.world.terms import KingdomCode

SHORT_PEACE, LONGEST_PEACE = 3, 6  # turns: a shorter one would only be a cheap way to earn trust
MOST_TRUCES = 2  # kingdoms spared at once
UNFORGIVEN = 1.5  # the grudge at which no alliance is made
# The part of our treasury that even a stranger is paid for:
EARNEST = 0.06  # an alliance, or one of our people: we see at once whether we get them
TRIFLE = 0.03  # a truce
DANEGELD = 0.11  # peace, if we dread it
LAST_RESORT = 0.17  # and if it has begun its war
# In provinces:
BOTHER = 0.02  # what any bargain must gain us
SPITE = 0.025  # for each point of a grudge
RIVALRY = 0.15
DUTY = 0.45  # to answer an ally's call to arms
COMMON_CAUSE = 0.35  # to have company in a war on one whom we most want harmed
GRATITUDE = 0.1  # for a handsome gift


def most_allies(realm: Realm) -> int:
    return 1 + realm.temperament.diplomacy // 2


def _no(kind: GroundKind, kingdom: KingdomCode | None = None) -> Ground:
    return Ground(kind=kind, kingdom=kingdom)


class Appraiser:
    """Judges bargains for one ruler on one turn."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.view, self.us = situation, situation.view, situation.view.kingdom
        self.stakes, self.commitments = Stakes(situation), Commitments(situation)

    def objection(self, bargain: Bargain) -> Ground | None:
        """The chief ground for refusing it. None if the ruler would strike it."""
        court = bargain.other(self.us)
        ours, theirs = bargain.owed_by(self.us), bargain.owed_by(court)
        if court in self.situation.context.team_mates:
            return team.bar_to_request(self.stakes, self.commitments, ours)
        if ground := team.bar_of_loyalty(self.situation, court, ours):
            return ground
        if trust.is_oath_breaker(self.situation, court):
            return _no(GroundKind.DISTRUST)
        bars = (self._open_bar(court, pledge) for pledge in ours)
        return (
            next(filter(None, bars), None)
            or (_no(GroundKind.TOO_SHORT) if any(map(_is_too_short, theirs)) else None)
            or self._unsecured(court, ours, theirs)
            or self._shortfall(court, ours, theirs)
            or next(filter(None, (self._secret_bar(court, each, ours) for each in ours)), None)
        )

    def _open_bar(self, court: KingdomCode, pledge: Pledge) -> Ground | None:
        match pledge:
            case AlliancePledge():
                return self._bar_to_alliance(court)
            case TrucePledge() | KeepOutPledge():
                return self._bar_to_peace(court, pledge)
            case WarPledge() if pledge.kingdom not in self.stakes.borders:
                return _no(GroundKind.TOO_FAR, pledge.kingdom)
            case WarPledge() if pledge.by < self.situation.turn + WAR_NOTICE:
                return _no(GroundKind.TOO_SOON, pledge.kingdom)
        return None

    def _bar_to_alliance(self, court: KingdomCode) -> Ground | None:
        situation, stakes = self.situation, self.stakes
        if province := stakes.homeland_held_by(court):
            return Ground(kind=GroundKind.OUR_LAND, province=province)
        if province := stakes.goal_held_by(court):
            return Ground(kind=GroundKind.AMBITION, province=province)
        besieging = any(battle.enemy == court for battle in self.view.wars.battles.values())
        bars = {
            GroundKind.ALREADY_PROMISED: court in situation.context.friends,
            GroundKind.FIGHTING: besieging or self._marches_on(court),
            GroundKind.GRIEVANCE: trust.grudge(situation, court) >= UNFORGIVEN,
            GroundKind.RIVALRY: court in situation.temperament.rivals,
            GroundKind.TOO_GREAT: court == situation.runaway,
            GroundKind.LANDLESS: situation.context.realm.playable and not situation.size_of(court),
        }
        if kind := next((kind for kind, holds in bars.items() if holds), None):
            return _no(kind)
        near = court in stakes.borders or self.view.standing.exiled
        if not near and not any(stakes.adjoin(court, other) for other in stakes.borders):
            return _no(GroundKind.TOO_FAR, court)
        return None

    def _bar_to_peace(
        self, court: KingdomCode, pledge: TrucePledge | KeepOutPledge
    ) -> Ground | None:
        if isinstance(pledge, KeepOutPledge):
            theirs = self._sheltered(court, pledge) == court
            if theirs and pledge.province in self.commitments.marching:
                return _no(GroundKind.FIGHTING)
        elif self._is_covered(court, pledge):
            return _no(GroundKind.ALREADY_PROMISED)
        elif self._marches_on(court):
            return _no(GroundKind.FIGHTING)
        elif court not in self.stakes.borders:
            return _no(GroundKind.TOO_FAR, court)
        return _no(GroundKind.TOO_LONG) if pledge.turns > LONGEST_PEACE else None

    def _marches_on(self, court: KingdomCode) -> bool:
        """The blow falls before the answer is read, so to speak of it gives nothing away."""
        context = self.situation.context
        return any(context.owner(form.province) == court for form in attacks_ordered(context))

    def _unsecured(
        self, court: KingdomCode, ours: tuple[Pledge, ...], theirs: tuple[Pledge, ...]
    ) -> Ground | None:
        """Gold and prisoners cannot be taken back, so they are not risked on every promise."""
        norm = self.view.treasury.norm
        swapped = sum(isinstance(pledge, ReleasePledge) for pledge in theirs)
        prisoners = [pledge for pledge in ours if isinstance(pledge, ReleasePledge)]
        advance = fsum(worth.prisoner_worth(self.stakes, p.captive) for p in prisoners[swapped:])
        for gift in (pledge for pledge in ours if isinstance(pledge, GiftPledge)):
            advance += gift_of(self.situation.context.tuning, norm, gift.level)
        # For a bare demand there is no promise to doubt.
        if not theirs or advance <= norm * self._credit(court, theirs):
            return None
        if not self.view.dealings.record(court).kept:
            return _no(GroundKind.UNPROVEN)
        return _no(GroundKind.NO_RELEASE if prisoners[swapped:] else GroundKind.NO_GOLD)

    def _credit(self, court: KingdomCode, theirs: tuple[Pledge, ...]) -> float:
        """The part of our treasury that we would stake on these pledges."""
        credit, stakes = trust.credit(self.situation, court), self.stakes
        if self.view.dealings.record(court).broken:
            return credit
        if stakes.dreads(court) and any(pledge.mutual for pledge in theirs):
            return max(credit, LAST_RESORT if stakes.attacked_us(court) else DANEGELD)
        plain = any(isinstance(pledge, AlliancePledge | ReleasePledge) for pledge in theirs)
        return max(credit, EARNEST * plain, TRIFLE * any(pledge.mutual for pledge in theirs))

    def _shortfall(
        self, court: KingdomCode, ours: tuple[Pledge, ...], theirs: tuple[Pledge, ...]
    ) -> Ground | None:
        """What weighs most against a bargain, if it is not worth making."""
        situation, stakes = self.situation, self.stakes
        new = self._fresh_pledges(court, theirs)
        promised = fsum(worth.gain(stakes, court, pledge) for pledge in new) * self._eye(court)
        faith = trust.trust(situation, court)
        against: defaultdict[Ground, float] = defaultdict(float)
        for talents, ground in self._costs(court, ours):
            against[ground] += talents
        against[_no(self._doubt(court))] += promised * (1 - faith)
        balance = promised + self._favour(court, ours, new) - fsum(against.values())
        peace = (worth.ALLIANCE_TURNS if isinstance(p, AlliancePledge) else _truce(p) for p in new)
        fear = faith * stakes.secret_fear(court) * sum(peace)
        if balance + fear >= 0:
            gifts = (pledge for pledge in ours if isinstance(pledge, GiftPledge))
            dearer = fsum(self._beyond_the_usual(court, gift) for gift in gifts)
            return _no(GroundKind.NO_GOLD) if balance + fear < dearer else None
        if self._is_called(court, ours) and trust.is_deserter(situation, court):
            return _no(GroundKind.DESERTED)
        if theirs and not promised:
            repeated = len(new) < len(theirs)
            return _no(GroundKind.ALREADY_PROMISED if repeated else GroundKind.WORTHLESS)
        return max(against, key=against.__getitem__)

    def _doubt(self, court: KingdomCode) -> GroundKind:
        """A court that has kept its word is not told that it is untried."""
        if trust.betrayal(self.situation, court):
            return GroundKind.DISTRUST
        tried = self.view.dealings.record(court).kept
        return GroundKind.TOO_LITTLE if tried else GroundKind.UNPROVEN

    def _fresh_pledges(self, court: KingdomCode, theirs: tuple[Pledge, ...]) -> list[Pledge]:
        """Those that add something to what it has promised before, and to each other."""
        fresh: list[Pledge] = []
        broadest_first = sorted(
            theirs, key=lambda p: (not isinstance(p, AlliancePledge), not p.mutual)
        )
        for pledge in broadest_first:
            if not self._is_covered(court, pledge, *fresh):
                fresh.append(pledge)
        return fresh

    def _is_covered(self, court: KingdomCode, pledge: Pledge, *besides: Pledge) -> bool:
        earlier = [*self.commitments.expected(court), *besides]
        if court in self.situation.context.friends:
            earlier.append(AlliancePledge())
        at_peace = any(each.mutual for each in earlier)
        match pledge:
            case TrucePledge():
                return at_peace
            case KeepOutPledge():
                kept_out = (each.province for each in earlier if isinstance(each, KeepOutPledge))
                ours = pledge.province in self.view.provinces
                return (at_peace and ours) or pledge.province in kept_out
            case WarPledge():
                wars = (each.kingdom for each in earlier if isinstance(each, WarPledge))
                return pledge.kingdom in wars
            case GiftPledge():  # one gift, on one turn, would keep both promises
                return any(isinstance(each, GiftPledge) for each in earlier)
        return pledge in earlier

    def _costs(self, court: KingdomCode, ours: tuple[Pledge, ...]) -> Iterator[Cost]:
        situation, province = self.situation, self.stakes.province
        yield Cost(BOTHER * province, _no(GroundKind.TOO_LITTLE))
        for pledge in ours:
            yield from worth.costs(self.stakes, court, pledge)
        # Even enemies bargain over prisoners.
        if all(isinstance(pledge, ReleasePledge) for pledge in ours):
            return
        yield Cost(SPITE * province * trust.grudge(situation, court), _no(GroundKind.GRIEVANCE))
        if court in situation.temperament.rivals:
            yield Cost(RIVALRY * province, _no(GroundKind.RIVALRY))

    def _favour(self, court: KingdomCode, ours: tuple[Pledge, ...], theirs: list[Pledge]) -> float:
        """What we would do for friendship alone. It never buys gold, or it could be sold twice."""
        if any(isinstance(pledge, GiftPledge) for pledge in ours):
            return 0
        situation, stakes = self.situation, self.stakes
        dutiful = self._is_called(court, ours) and not trust.is_deserter(situation, court)
        favour = DUTY * dutiful + GRATITUDE * trust.goodwill(situation, court)
        for enemy in _enemies(ours):
            if enemy in _enemies(theirs) and stakes.war_help(court, enemy):
                favour += COMMON_CAUSE * stakes.enmity(enemy) * trust.trust(situation, court)
        return favour * stakes.province

    def _is_called(self, court: KingdomCode, ours: tuple[Pledge, ...]) -> bool:
        """Whether an ally is asking us for a war."""
        allied = court in self.view.relations.allies and court in self.commitments.allies
        return allied and bool(_enemies(ours))

    def _eye(self, court: KingdomCode) -> float:
        """How far the ruler misjudges a court's offers. To ask again does not change it."""
        error = self.situation.craft.misjudgment
        return self.situation.mood("bargains", court).uniform(1 - error, 1 + error)

    def _beyond_the_usual(self, court: KingdomCode, gift: GiftPledge) -> float:
        treasury, cost = self.view.treasury, partial(worth.cost_of_gift, self.stakes, court, gift)
        return cost(treasury.talents) - cost(treasury.norm)

    def _secret_bar(
        self, court: KingdomCode, pledge: Pledge, ours: tuple[Pledge, ...]
    ) -> Ground | None:
        """Why we could not keep a pledge, with our forces, our gold and our other promises."""
        commitments = self.commitments
        enemies = [war.kingdom for _, war in commitments.owed(WarPledge)]
        match pledge:
            case AlliancePledge():
                others = set(commitments.allies) - {court, *self.situation.context.team_mates}
                full = len(others) >= most_allies(self.situation.context.realm)
                barred = full or court in enemies or may_ally_with(self.situation.context, court)
                return _no(GroundKind.NO_ALLIANCE) if barred else None
            case TrucePledge() | KeepOutPledge():
                whose = self._sheltered(court, pledge)
                spared = [each for each in commitments.spared if each != whose]
                tied = len(spared) >= MOST_TRUCES or whose in enemies
                # An attack on a third kingdom's province may be out of the court's sight.
                due = isinstance(pledge, KeepOutPledge) and pledge.province in commitments.marching
                return _no(GroundKind.FREE_HAND) if tied or due else None
            case WarPledge():
                free = not enemies and self._may_attack(court, pledge, ours)
                return None if free else _no(GroundKind.NO_WAR, pledge.kingdom)
            case GiftPledge():
                return None if self._can_pay(pledge) else _no(GroundKind.NO_GOLD)
            case ReleasePledge():
                promised = pledge in [each for _, each in commitments.owed(ReleasePledge)]
                held = pledge.captive in self.view.court.prisoners
                return None if held and not promised else _no(GroundKind.NO_RELEASE)

    def _sheltered(self, court: KingdomCode, pledge: TrucePledge | KeepOutPledge) -> KingdomCode:
        if isinstance(pledge, TrucePledge):
            return court
        return self.situation.context.owner(pledge.province)

    def _may_attack(self, court: KingdomCode, war: WarPledge, ours: tuple[Pledge, ...]) -> bool:
        """A ruler takes on one war at a time, and none against a friend."""
        relations, commitments = self.view.relations, self.commitments
        friends = [*self.situation.context.friends, *relations.sworn, *relations.bound]
        friends += [*commitments.allies, *commitments.spared]
        friends += [plea.kingdom for plea in self.situation.context.given(NegotiatePeace)]
        friends += [self._sheltered(court, p) for p in ours if isinstance(p, KeepOutPledge)]
        alone = sum(isinstance(pledge, WarPledge) for pledge in ours) == 1
        return alone and war.kingdom not in friends and can_attack(self.stakes, war.kingdom)

    def _can_pay(self, gift: GiftPledge) -> bool:
        """Only one gift can be sent on a turn."""
        return not self.commitments.owed(GiftPledge) and team.can_spare(self.situation, gift)


def _enemies(pledges: Iterable[Pledge]) -> list[KingdomCode]:
    return [pledge.kingdom for pledge in pledges if isinstance(pledge, WarPledge)]


def _is_too_short(pledge: Pledge) -> bool:
    return isinstance(pledge, TrucePledge | KeepOutPledge) and pledge.turns < SHORT_PEACE


def _truce(pledge: Pledge) -> int:
    """The turns of truce in a pledge."""
    return pledge.turns if isinstance(pledge, TrucePledge) else 0
