"""What a kingdom's promises ask of its armies."""

from collections.abc import Iterator
from functools import cached_property

from engine.orders.diplomacy.offers import AcceptOffer, Offer
from engine.rulers.situation import Situation
from engine.world.bargains import (
    Bargain,
    KeepOutPledge,
    Pledge,
    Promise,
    PromiseState,
    TrucePledge,
    WarPledge,
)
from engine.world.dice import Dice
from engine.world.speech import RemarkKind
from engine.world.terms import KingdomCode, ProvinceId

GREAT_PRIZE = 3.0  # times a middling province
SCRUPLES = 3  # aggression and intrigue, less diplomacy, up to which a ruler never breaks its word
TEMPTATION = 0.12  # the chance that it would break a given promise, for each point beyond
DECENCY = 2  # turns after a bargain is struck, in which even the faithless keep it
WRATH = 8  # turns for which a defiance or a breach is a cause for war


def accepted_now(situation: Situation) -> Iterator[Bargain]:
    """The offers that the sheet accepts."""
    for order in situation.context.given(AcceptOffer):
        if offer := situation.view.dealings.offer_from(order.kingdom):
            yield offer.bargain


class Obligations:
    """Make it after the sheet's offers have been accepted, since those count at once."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._us = situation, situation.view.kingdom
        dealings = situation.view.dealings
        self._promises = dealings.owed_by(self._us)
        self._accepted = self._owed_in(list(accepted_now(situation)))
        # An offer of ours may be accepted on this very turn, and its truce then holds already.
        unsent = [offer.bargain(self._us) for offer in situation.context.given(Offer)]
        self._offered = self._owed_in([*(offer.bargain for offer in dealings.made), *unsent])

    def _owed_in(self, bargains: list[Bargain]) -> list[tuple[KingdomCode, Pledge]]:
        us = self._us
        return [(each.other(us), pledge) for each in bargains for pledge in each.owed_by(us)]

    def forbids(self, province: ProvinceId) -> bool:
        """Whether to invade or raid it would break our word."""
        return self._newly_covered(province) or bool(self._covering(province))

    def would_break_for(self, province: ProvinceId, worth: float) -> bool:
        """Whether the ruler would attack it all the same. A middling province is worth 1."""
        if self._newly_covered(province):
            return False
        return all(
            worth >= GREAT_PRIZE and self._tempted(promise) for promise in self._covering(province)
        )

    @cached_property
    def truces(self) -> set[KingdomCode]:
        """The courts to which we owe a truce, or may before this turn is out."""
        owed = (
            *((each.to, each.pledge) for each in self._promises),
            *self._accepted,
            *self._offered,
        )
        return {court for court, pledge in owed if isinstance(pledge, TrucePledge)}

    @cached_property
    def wars(self) -> dict[KingdomCode, int]:
        """Whom we have promised to attack, and by which turn."""
        pledges = [each.pledge for each in (*self._promises, *self._kept_at_once)]
        pledges += [pledge for _, pledge in self._accepted]
        wars = sorted((p for p in pledges if isinstance(p, WarPledge)), key=lambda war: -war.by)
        return {war.kingdom: war.by for war in wars}

    @cached_property
    def team_wars(self) -> set[KingdomCode]:
        """Whom we have promised a team-mate to attack. One blow does not end such a war."""
        mates = self._situation.context.team_mates
        promises = self._situation.view.dealings.promises
        running = (p for p in promises if p.by == self._us and p.due >= self._situation.turn)
        owed = (*((each.to, each.pledge) for each in running), *self._accepted)
        return {war.kingdom for to, war in owed if isinstance(war, WarPledge) and to in mates}

    @cached_property
    def defiers(self) -> list[KingdomCode]:
        """Those to be punished: they have lately scorned our threat, or broken their word to us."""
        since, view = max(1, self._situation.turn - WRATH), self._situation.view
        return [
            court
            for court, record in sorted(view.dealings.records.items())
            if court not in self._situation.context.friends
            and (record.last_breach >= since or scorned_us(self._situation, court))
        ]

    @property
    def _kept_at_once(self) -> list[Promise]:
        """Last turn's promises that were met by an attack already under way. More was meant."""
        return [
            each
            for each in self._situation.view.dealings.promises
            if each.by == self._us
            and each.state is PromiseState.KEPT
            and each.struck == self._situation.turn - 1
        ]

    def _covering(self, province: ProvinceId) -> list[Promise]:
        return [each for each in self._promises if self._covers(each.to, each.pledge, province)]

    def _newly_covered(self, province: ProvinceId) -> bool:
        new = (*self._accepted, *self._offered)
        return any(self._covers(court, pledge, province) for court, pledge in new)

    def _covers(self, court: KingdomCode, pledge: Pledge, province: ProvinceId) -> bool:
        if isinstance(pledge, KeepOutPledge):
            return pledge.province == province
        return isinstance(pledge, TrucePledge) and self._situation.context.owner(province) == court

    def _tempted(self, promise: Promise) -> bool:
        """The dice fall once for each bargain, so that an invasion prepared is also made."""
        nature = self._situation.temperament
        faithlessness = nature.aggression + nature.intrigue - nature.diplomacy - SCRUPLES
        to_the_team = promise.to in self._situation.context.team_mates
        if to_the_team or self._situation.turn <= promise.struck + DECENCY:
            return False
        dice = Dice("faith", self._us, promise.to, promise.offered)
        return dice.chance(TEMPTATION * faithlessness)


def scorned_us(situation: Situation, court: KingdomCode) -> bool:
    """Whether it has lately refused a demand that came with a threat, and made no amends."""
    dealings = situation.view.dealings
    record = dealings.record(court)
    threatened = record.we_said.get(RemarkKind.THREAT, 0)
    if not threatened or situation.turn - threatened > WRATH or record.they_refused < threatened:
        return False
    return not any(each.by == court and each.struck >= threatened for each in dealings.promises)
